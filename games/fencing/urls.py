from django.urls import path

from games.fencing import api, views

app_name = "fencing"

urlpatterns = [
    path("fencing/cards/", views.gallery, name="gallery"),
    path("fencing/decks/", views.decks, name="decks"),
    path("fencing/decks/new/", views.new_deck, name="new-deck"),
    path("fencing/decks/paste/", views.paste, name="paste"),
    path("fencing/decks/<slug:key>/", views.deck, name="deck"),
    path("fencing/decks/<slug:key>/build/", views.build, name="build"),
    path("fencing/decks/<slug:key>/copy/", views.copy, name="copy"),
    path("fencing/decks/<slug:key>/share/", views.share, name="share"),
    path("fencing/decks/<slug:key>/delete/", views.delete, name="delete"),
    path("fencing/decks/<slug:key>/cards.pdf", views.deck_pdf, name="pdf"),
    path("api/v1/fencing/cards/", api.CardListView.as_view()),
    path("api/v1/fencing/decks/", api.DeckListView.as_view()),
    path("api/v1/fencing/decks/<slug:key>/", api.DeckView.as_view()),
]
