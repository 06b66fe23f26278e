from django.urls import include, path

from games.lessons import api as lessons_api
from games.lessons import views as lessons
from games.lobby import api as lobby_api
from games.lobby import views as lobby
from games.matches import api as matches_api
from games.matches import views as matches
from games.profiles import api as profiles_api
from games.profiles import views as profiles
from games.replays import api as replays_api
from games.replays import views as replays

app_name = "games"

match_pages = [
    path("", matches.table, name="table"),
    path("characters/", matches.character_cards, name="character-cards"),
    path("join/", matches.join, name="join"),
    path("rematch/", matches.rematch, name="rematch"),
    path("decline/", matches.decline, name="decline"),
    path("bots/", matches.add_bots, name="add-bots"),
    path("leave/", matches.leave, name="leave"),
    path("abort/", matches.abort, name="abort"),
    path("come-back/", matches.come_back, name="come-back"),
    path("replay/", replays.replay, name="replay"),
]

match_api = [
    path("", matches_api.MatchView.as_view(), name="api-match"),
    path("join/", matches_api.JoinView.as_view(), name="api-join"),
    path("rematch/", matches_api.RematchView.as_view(), name="api-rematch"),
    path("decline/", matches_api.DeclineRematchView.as_view(), name="api-decline"),
    path("bots/", matches_api.AddBotsView.as_view(), name="api-bots"),
    path("leave/", matches_api.LeaveView.as_view(), name="api-leave"),
    path("abort/", matches_api.AbortView.as_view(), name="api-abort"),
    path("come-back/", matches_api.ComeBackView.as_view(), name="api-come-back"),
    path("record/", matches_api.RecordView.as_view(), name="api-record"),
    path("replay/", replays_api.ReplayView.as_view(), name="api-replay"),
]

player_api = [
    path("", profiles_api.ProfileView.as_view(), name="api-profile"),
    path("matches/", profiles_api.MatchHistoryView.as_view(), name="api-history"),
    path("opponents/", profiles_api.OpponentListView.as_view(), name="api-opponents"),
]

urlpatterns = [
    path("rules/", lobby.rules, name="rules"),
    path("learn/", lessons.lesson, name="lesson"),
    path("play/", lobby.lobby, name="lobby"),
    path("play/lists/", lobby.lobby_lists, name="lobby-lists"),
    path("play/quick/", lobby.quick, name="quick"),
    path("play/bot/", lobby.play_bot, name="play-bot"),
    path("matches/<slug:match_id>/", include(match_pages)),
    path("players/<int:user_id>/", profiles.profile, name="profile"),
    path("api/v1/matches/", lobby_api.TableListView.as_view(), name="api-matches"),
    path("api/v1/matches/quick/", lobby_api.QuickMatchView.as_view(), name="api-quick"),
    path("api/v1/lessons/", lessons_api.LessonView.as_view(), name="api-lessons"),
    path("api/v1/matches/<slug:match_id>/", include(match_api)),
    path("api/v1/players/<int:user_id>/", include(player_api)),
]
