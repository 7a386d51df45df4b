from django.urls import path

from study.views import board, course, deal, past

urlpatterns = [
    path("learn/", course.course, name="learn"),
    path("learn/<slug:slug>/", course.lesson, name="lesson"),
    path("analysis/", board.board, name="analysis"),
    path("analysis/<slug:code>/", past.upload, name="upload"),
    path("analysis/<slug:code>/retry/", past.upload_retry, name="upload_retry"),
    path("check/", deal.check_record, name="check_record"),
    path("t/<slug:code>/deal/", deal.deal, name="deal"),
    path("t/<slug:code>/replay/", past.replay, name="replay"),
    path("t/<slug:code>/review/", past.review, name="review"),
    path("t/<slug:code>/retry/", past.retry, name="retry"),
    path("puzzles/mine/", course.own_mistakes, name="own_mistakes"),
]
