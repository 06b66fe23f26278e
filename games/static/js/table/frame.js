/** What every game's table does alike. The game draws its own cards, and this does the rest. */

import { isolated } from "../bidi.js";
import { show } from "../dom.js";
import { Clocks } from "./clocks.js";
import { keepFocus, listenToKeys } from "./keyboard.js";
import { Line } from "./line.js";
import { setUpMenus, showWaysOut } from "./menus.js";
import { narrate, say } from "./narrator.js";
import { tell } from "./notices.js";
import { promptBox, region, storyLines } from "./parts.js";
import { followTurn, setUpSignals } from "./signals.js";
import { hear, hushed, setUpTalk } from "./talk.js";
import { departures, occasion } from "./words.js";

export { report } from "./notices.js";
export { onToSuddenDeath, options, promptBox, region, storyLines } from "./parts.js";

const PAUSE_MS = 500;

export class Table {
  view = null;
  #game;
  #line;
  #clocks = new Clocks();
  /** Null while nobody has told us, or the line is down. */
  #presence = null;
  #isPaused = false;

  /**
   * `game` has these:
   * - `follow(view, before)` takes in a new view. It may return something to do once that is drawn.
   * - `draw(view)` draws the board and the player's controls.
   * - `prompt(view)`, `story(view)` and `summary(view)` put it into words.
   */
  constructor(game) {
    this.#game = game;
    this.#line = new Line(region("table").dataset.match, {
      view: (view, { hasMoved }) => this.#follow(view, hasMoved),
      time: ({ type, ...times }) => this.view && this.#retime(times),
      changed: () => this.render(),
      presence: (presence) => this.#seeCompany(presence),
      offline: () => this.#seeCompany(null),
      said: (phrase) => this.view && hear(this.view, phrase),
      hushed,
    });
    setUpMenus();
    setUpSignals();
    setUpTalk((phrase) => this.#line.say(phrase));
    listenToKeys({ describe: () => this.view && this.#describe() });
  }

  /** `waiting` is "sent" or "held" until the player's move has been played or refused. */
  get status() {
    return { waiting: this.#line.waiting, paused: this.#isPaused };
  }

  /** What only a live table knows of its seats. */
  get live() {
    return { connected: this.#presence?.connected, isTimed: Boolean(this.view.clock) };
  }

  play(move) {
    this.#line.play(this.view.seq, move);
  }

  arm(move) {
    this.#line.arm(this.view.seq, move);
  }

  /** A second tap, or one that was on its way, must not land on the button that comes next. */
  pause() {
    this.#isPaused = true;
    setTimeout(() => {
      this.#isPaused = false;
      this.render();
    }, PAUSE_MS);
  }

  render() {
    const { view } = this;
    if (!view) return;
    const isMine = view.awaited.includes(view.seat) && !this.status.waiting;
    const [prompt, story] = [this.#prompt(), this.#game.story(view)];
    keepFocus(() => {
      show(region("prompt"), promptBox(prompt, { isMine }));
      show(region("story"), storyLines(story));
      showWaysOut(view);
      this.#game.draw(view);
    });
    region("occasion").textContent = isolated(occasion(view, this.#presence));
    this.#clocks.draw();
    narrate(view, { story, prompt, isMine });
  }

  #follow(view, hasMoved) {
    const before = this.view;
    this.view = view;
    if (hasMoved) this.pause();
    const afterwards = this.#game.follow(view, before);
    this.#clocks.follow(view);
    this.render();
    afterwards?.();
    followTurn(view, before);
    if (before) departures(view, before).forEach(tell);
    if (!before && view.repeat && !view.result) tell("Not rated: only three results in seven days count between the same two players.");
    region("table").dataset.seq = view.seq;
    region("table").dispatchEvent(new CustomEvent("table:view", { detail: view, bubbles: true }));
  }

  /** Time has stopped or started, and nothing else has changed. */
  #retime(times) {
    Object.assign(this.view, times);
    this.#clocks.follow(this.view);
    this.#clocks.draw();
  }

  #seeCompany(presence) {
    this.#presence = presence;
    if (!presence) this.#clocks.loseTouch();
    this.render();
  }

  /** A lesson offers only some of the legal moves, so the game's own words would mislead. */
  #prompt() {
    return this.view.lesson ? [this.view.lesson.say] : this.#game.prompt(this.view);
  }

  #describe() {
    say(...this.#prompt(), ...this.#game.summary(this.view), this.#clocks.inWords());
  }
}
