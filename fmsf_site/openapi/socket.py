"""The socket's messages. OpenAPI has no place for them, so they are listed among its schemas."""

from fmsf_site.openapi.matches import MOVE, SEATS, TIMES, VIEW
from fmsf_site.openapi.shapes import TEXT, WHOLE, Shape, either, one_of, thing, word
from games.matches.phrases import PHRASES

_PHRASE = one_of(PHRASES)


def _message(kind: str, **fields: Shape) -> Shape:
    return thing(type=word(kind), **fields).named(f"Socket{kind.title()}")


FROM_SERVER = {
    "view": VIEW("Sent on connecting, and after every change. You need only the latest."),
    "held": _message("held", seq=WHOLE)("Your move waits for the Press window to close."),
    "refused": _message("refused", reason=TEXT)("Your move was not played. The socket stays open."),
    "presence": _message("presence", connected=SEATS, watching=WHOLE)(
        "The people who have a socket open. Sent after the first view, and on a change."
    ),
    "time": _message("time", **TIMES)(
        "Somebody's time has stopped or started again. These replace the latest view's fields."
    ),
    "said": _message("said", seat=WHOLE, phrase=_PHRASE, text=TEXT)("A player's phrase."),
    "hushed": _message("hushed", reason=TEXT)("Your phrase was not passed on."),
    "pong": _message("pong")("The answer to a ping."),
}

FROM_CLIENT = {
    "move": _message("move", seq=WHOLE("Of the view acted on."), move=MOVE)("Plays a move."),
    "say": _message("say", phrase=_PHRASE)("Says one of the set phrases. For players."),
    "ping": _message("ping")("Tests the line."),
}

either(*FROM_SERVER.values()).named("SocketFromServer")
either(*FROM_CLIENT.values()).named("SocketFromClient")


def list_of_messages() -> str:
    lines = []
    for sender, messages in {"The server sends": FROM_SERVER, "You send": FROM_CLIENT}.items():
        lines += ["", f"{sender} these types:", ""]
        for kind, message in messages.items():
            name = message.schema["$ref"].rpartition("/")[2]
            lines.append(f"- `{kind}` ({name}). {message.schema['description']}")
    return "\n".join(lines)
