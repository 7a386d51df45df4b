from django.urls import include, path

from games.views import (
    actions,
    deal,
    leaderboard,
    lesson,
    new_table,
    own_data,
    pages,
    past,
    players,
    quick_pair,
    table,
)

at_table = [
    path("", table.table, name="table"),
    path("record.json", table.record, name="record"),
    path("replay/", past.replay, name="replay"),
    path("review/", past.review, name="review"),
    path("retry/", past.retry, name="retry"),
    path("deal/", deal.deal, name="deal"),
    path("hint/", actions.hint, name="hint"),
    path("sit/", actions.sit, name="sit"),
    path("stand/", actions.stand_up, name="stand_up"),
    path("bot/", actions.add_bot, name="add_bot"),
    path("clear/", actions.clear_seat, name="clear_seat"),
    path("up/", actions.move_seat_up, name="move_seat_up"),
    path("start/", actions.start, name="start"),
    path("move/", actions.move, name="move"),
    path("continue/", actions.leave_summary, name="continue"),
    path("back/", actions.come_back, name="come_back"),
    path("stop-waiting/", actions.stop_waiting, name="stop_waiting"),
    path("resign/", actions.resign, name="resign"),
    path("rematch/", actions.rematch, name="rematch"),
    path("say/", actions.say, name="say"),
]

urlpatterns = [
    path("", pages.home, name="home"),
    path("rules/", pages.rules, name="rules"),
    path("learn/", lesson.learn, name="learn"),
    path("check/", deal.check_record, name="check_record"),
    path("tables/new/", new_table.new_table, name="new_table"),
    path("tables/practice/", new_table.practice, name="practice"),
    path("quick-pair/", quick_pair.seek, name="seek"),
    path("quick-pair/stop/", quick_pair.stop, name="stop_seeking"),
    path("t/<slug:code>/", include(at_table)),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/<slug:name>/", players.player, name="player"),
    path("accounts/export/", own_data.export, name="export"),
    path("accounts/delete/", own_data.delete, name="delete_account"),
]
