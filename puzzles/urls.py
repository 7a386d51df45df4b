from django.urls import path

from puzzles import views

urlpatterns = [
    path("puzzles/", views.overview, name="puzzles"),
    path("puzzles/daily/", views.daily, name="daily_puzzle"),
    path("puzzles/next/", views.training, name="next_puzzle"),
    path("puzzles/<slug:code>/", views.puzzle, name="puzzle"),
    path("puzzles/<slug:code>/record.json", views.record, name="puzzle_record"),
    path("puzzles/<slug:code>/move/", views.move, name="puzzle_move"),
    path("puzzles/<slug:code>/give-up/", views.give_up, name="give_up"),
    path("leaderboard/puzzles/", views.leaderboard, name="puzzle_leaderboard"),
]
