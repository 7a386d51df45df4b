from django.urls import include, path

from clubs.views import clubs, events, outputs, pads, roster

at_club = [
    path("", clubs.club, name="club"),
    path("members/", clubs.members, name="club_members"),
    path("edit/", clubs.edit, name="edit_club"),
    path("join/", clubs.join, name="join_club"),
    path("leave/", clubs.leave, name="leave_club"),
    path("delete/", clubs.delete, name="delete_club"),
    path("remove/", clubs.remove_member, name="remove_member"),
    path("director/", clubs.set_director, name="set_director"),
    path("invitation/", clubs.replace_invitation, name="replace_invitation"),
    path("results.xlsx", outputs.club_results, name="club_results"),
    path("events/new/", events.new_event, name="new_event"),
]
at_event = [
    path("", events.event, name="event"),
    path("edit/", events.edit, name="edit_event"),
    path("correct/", events.correct, name="correct"),
    path("join/", events.enter, name="enter"),
    path("withdraw/", events.withdraw, name="withdraw"),
    path("roster/", roster.roster, name="roster"),
    path("entry/", events.set_entry, name="set_entry"),
    path("rename/", events.rename, name="rename_entry"),
    path("changes/", outputs.changes, name="event_changes"),
    path("pair/", events.pair, name="pair"),
    path("undo/", events.undo, name="undo"),
    path("result/", events.result, name="result"),
    path("take-back/", events.take_back, name="take_back"),
    path("again/", events.play_again, name="play_again"),
    path("timer/", events.timer, name="timer"),
    path("link/", events.new_link, name="new_link"),
    path("finish/", events.finish, name="finish"),
    path("delete/", events.delete, name="delete_event"),
    path("projector/", outputs.projector, name="projector"),
    path("slips/", outputs.slips, name="slips"),
    path("event.json", outputs.as_json, name="event_json"),
    path("standings.csv", outputs.as_csv, name="event_csv"),
    path("standings.xlsx", outputs.as_xlsx, name="event_xlsx"),
    path("event.ics", outputs.as_calendar, name="event_calendar"),
]

urlpatterns = [
    path("clubs/", clubs.overview, name="clubs"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/<slug:slug>/", include(at_club)),
    path("e/<slug:code>/", include(at_event)),
    path("pad/", pads.kitchen, name="pad"),
    path("pad/<slug:code>/", pads.of_match, name="match_pad"),
]
