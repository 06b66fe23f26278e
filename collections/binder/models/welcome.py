"""The event and card of the welcome code. A new site makes them, so they are not the troupe's."""

WELCOME_EVENT_SLUG = "welcome"
WELCOME_CARD_SLUG = "eager-squire"
