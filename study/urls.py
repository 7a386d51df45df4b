from django.urls import path

from study.views import deal, lesson, past

urlpatterns = [
    path("learn/", lesson.learn, name="learn"),
    path("check/", deal.check_record, name="check_record"),
    path("t/<slug:code>/deal/", deal.deal, name="deal"),
    path("t/<slug:code>/replay/", past.replay, name="replay"),
    path("t/<slug:code>/review/", past.review, name="review"),
    path("t/<slug:code>/retry/", past.retry, name="retry"),
    path("puzzles/mine/", past.own_mistakes, name="own_mistakes"),
]
