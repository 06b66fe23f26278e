/**
 * The table's socket, and the player's move on its way through it.
 *
 * A move is kept until a view shows it played, or the player has been told why not. One that a
 * broken line may have swallowed is sent again with its first `seq`, so it is played once at most.
 */

import { MatchSocket } from "../socket.js";
import { report, withdraw } from "./notices.js";

const LOST = "The connection is lost. Trying again…";
const LOST_WITH_MOVE = "The connection is lost. Your move goes as soon as it is back.";
const LOST_WITH_PRESS = "The connection is lost. Arm or disarm your Press when it is back.";
const TOO_LATE = "The game moved on while the connection was lost, so your move was not played.";

const isPlayed = ({ seq, move }, { recent }) => recent.some((seen) => seen.seq >= seq && seen.seat === move.seat);
const isOutOfMind = ({ seq }, { recent }) => recent[0]?.seq > seq;

/** Discards after the same point do not outdate each other. */
function isStillGood({ seq, move }, view) {
  const since = view.recent.filter((seen) => seen.seq >= seq);
  return [move, ...since].every((each) => each.do === "discard") || view.seq === seq;
}

export class Line {
  #socket;
  #handlers;
  #isDown = false;
  #isFresh = true;
  /** `{seq, move, state, isUnheard}`. A move is unheard once the socket that would tell of it has gone. */
  #pending = null;
  /** A move that went twice may be refused as the copy that came second. */
  #doubted = null;

  constructor(matchId, handlers) {
    this.#handlers = handlers;
    this.#socket = new MatchSocket(matchId, {
      ...handlers,
      opened: () => (this.#isFresh = true),
      view: (view) => this.#view(view),
      held: (message) => this.#held(message),
      refused: (message) => this.#refused(message),
      offline: (reason) => this.#offline(reason),
    });
  }

  get waiting() {
    return this.#pending?.state ?? null;
  }

  play(seq, move) {
    this.#pending = { seq, move, state: "sent" };
    this.#doubted = null;
    if (this.#isDown) report(LOST_WITH_MOVE, { lasting: true });
    else this.#socket.send({ type: "move", seq, move });
  }

  /** Never sent again, since the first may have gone off. A view shows what the server holds. */
  arm(seq, move) {
    if (!this.#socket.send({ type: "arm", seq, move })) report(LOST_WITH_PRESS, { lasting: true });
  }

  /** Whether it went out. */
  say(phrase) {
    return this.#socket.send({ type: "say", phrase });
  }

  #view(view) {
    if (this.#isDown) withdraw();
    if (this.#doubted?.isRefused && isPlayed(this.#doubted, view)) {
      withdraw();
      this.#doubted = null;
    }
    const wasWaiting = Boolean(this.#pending);
    if (wasWaiting) this.#settle(this.#pending, view);
    this.#isDown = this.#isFresh = false;
    this.#handlers.view(view, { hasMoved: wasWaiting && !this.#pending });
  }

  #settle(pending, view) {
    pending.isUnheard ||= this.#isFresh;
    if (isPlayed(pending, view) || isOutOfMind(pending, view) || view.result) {
      this.#pending = null;
    } else if (pending.isUnheard && !isStillGood(pending, view)) {
      this.#pending = null;
      report(TOO_LATE);
    } else if (this.#isFresh && pending.state === "sent") {
      this.#doubted = pending;
      this.#socket.send({ type: "move", seq: pending.seq, move: pending.move });
    }
  }

  #held({ seq }) {
    if (seq === this.#pending?.seq) this.#pending.state = "held";
    this.#handlers.changed();
  }

  #refused({ reason }) {
    if (this.#doubted && !this.#pending) return;
    if (this.#doubted) this.#doubted.isRefused = true;
    // Before a socket's first view, a refusal is of the socket and not of the move.
    if (!this.#isFresh) this.#pending = null;
    report(reason);
    this.#handlers.changed();
  }

  #offline(reason) {
    this.#isDown = true;
    report(reason ?? (this.#pending ? LOST_WITH_MOVE : LOST), { lasting: true });
    this.#handlers.offline();
  }
}
