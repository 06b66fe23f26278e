from django.urls import path

from games.lessons import api, views

urlpatterns = [
    path("learn/", views.lesson, name="lesson"),
    path("api/v1/lessons/", api.LessonView.as_view(), name="api-lessons"),
]
