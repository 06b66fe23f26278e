from django.urls import path

from games.fencing import api, views
from games.fencing.decorators import while_offered

app_name = "fencing"

urlpatterns = [
    path("fencing/cards/", while_offered(views.gallery), name="gallery"),
    path("fencing/decks/", while_offered(views.decks), name="decks"),
    path("fencing/decks/new/", while_offered(views.new_deck), name="new-deck"),
    path("fencing/decks/paste/", while_offered(views.paste), name="paste"),
    path("fencing/decks/<slug:key>/", while_offered(views.deck), name="deck"),
    path("fencing/decks/<slug:key>/build/", while_offered(views.build), name="build"),
    path("fencing/decks/<slug:key>/copy/", while_offered(views.copy), name="copy"),
    path("fencing/decks/<slug:key>/share/", while_offered(views.share), name="share"),
    path("fencing/decks/<slug:key>/delete/", while_offered(views.delete), name="delete"),
    path("fencing/decks/<slug:key>/cards.pdf", while_offered(views.deck_pdf), name="pdf"),
    path("api/v1/fencing/cards/", api.CardListView.as_view()),
    path("api/v1/fencing/decks/", api.DeckListView.as_view()),
    path("api/v1/fencing/decks/<slug:key>/", api.DeckView.as_view()),
]
