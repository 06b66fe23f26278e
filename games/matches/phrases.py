"""The fixed phrases of table chat. Children play here, so none of them can hurt."""

PHRASES = {
    "hello": "Hello!",
    "good-luck": "Good luck!",
    "en-garde": "En garde!",
    "well-played": "Well played!",
    "touche": "Touché!",
    "oops": "Oops!",
    "one-moment": "One moment, please.",
    "thanks": "Thank you!",
    "good-game": "Good game!",
    "goodbye": "I have to go. Farewell!",
}
