"""All that one player can say to another. Children play here, so none of it can sting."""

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
