/** The table's page: views come in from the socket, and taps go out as moves. */

import { show } from "../dom.js";
import { MatchSocket } from "../socket.js";
import { fight, seats, storyLines } from "./board.js";
import { actions, hand, promptBox } from "./controls.js";
import { Selection } from "./selection.js";

const TROUBLE_SHOWN_MS = 4000;
const PAUSE_MS = 500;

const region = (id) => document.getElementById(id);
const selection = new Selection();
const status = {
  /** "sent" or "held", from sending a move until the next view or a refusal. */
  waiting: null,
  /** A Press to send as soon as the next turn opens. */
  armed: null,
  paused: false,
};
let view = null;
let troubleTimer;

const socket = new MatchSocket(region("table").dataset.match, {
  view(next) {
    const isNewTurn = next.seq !== view?.seq;
    const [hadMoved, wasChoosing] = [Boolean(status.waiting), selection.picked.length > 0];
    const leaver = next.players.find((player, seat) => player.bot && view && !view.players[seat].bot);
    view = next;
    // A held move outlasts a reconnection. One that was only sent may never have arrived.
    if (isNewTurn || status.waiting === "sent" || view.result) status.waiting = null;
    selection.follow(view);
    if (hadMoved || (wasChoosing && !selection.picked.length)) pauseButtons();
    if (region("trouble").dataset.lasting) report(null);
    if (leaver) report(`${leaver.name} has left. A bot plays on in that seat.`);
    if (isNewTurn) {
      drainWindow();
      fireArmedPress();
    }
    render();
  },
  held({ seq }) {
    if (seq === view.seq) status.waiting = "held";
    render();
  },
  refused({ reason }) {
    status.waiting = null;
    report(reason);
    render();
  },
  offline() {
    report("The connection is lost. Your match is safe. Trying again…", { lasting: true });
  },
});

region("table").addEventListener("click", (event) => {
  const button = event.target.closest("button")?.dataset;
  if (!button) return;
  if (button.pick) selection.toggle(Number(button.pick));
  if (button.line) selection.line = button.line;
  if (button.arm) selection.arming = !selection.arming;
  if ("disarm" in button) status.armed = null;
  if (button.move) confirmMove(selection.moves[button.move]);
  render();
  // At a full table on a small phone, the targets may lie below the screen's edge.
  if (button.pick) region("actions").scrollIntoView({ block: "nearest" });
});

region("stay")?.addEventListener("click", () => (region("leave").open = false));

/** A second tap, or one that was on its way, must not land on the button that comes next. */
function pauseButtons() {
  status.paused = true;
  setTimeout(() => {
    status.paused = false;
    render();
  }, PAUSE_MS);
}

function confirmMove(move) {
  if (selection.arming) {
    status.armed = move;
    selection.clear();
  } else {
    send(move);
  }
}

function send(move) {
  if (socket.send({ type: "move", seq: view.seq, move })) status.waiting = "sent";
  else report("The connection is not back yet. Try again in a moment.");
}

function fireArmedPress() {
  const { armed } = status;
  if (!armed) return;
  const isLegal = view.moves.some((move) => move.card === armed.card && move.target === armed.target);
  if (isLegal) send(armed);
  if (isLegal || view.result || !view.hand.includes(armed.card)) status.armed = null;
}

function drainWindow() {
  const gauge = region("window");
  const bar = gauge.querySelector("i");
  bar.getAnimations().forEach((animation) => animation.cancel());
  gauge.hidden = !view.window_left;
  if (gauge.hidden) return;
  const widths = [`scaleX(${view.window_left / view.press_window})`, "scaleX(0)"];
  bar.animate({ transform: widths }, view.window_left * 1000).onfinish = () => (gauge.hidden = true);
}

function report(trouble, { lasting = false } = {}) {
  const notice = region("trouble");
  notice.textContent = trouble;
  notice.hidden = !trouble;
  notice.dataset.lasting = lasting ? "yes" : "";
  clearTimeout(troubleTimer);
  if (trouble && !lasting) troubleTimer = setTimeout(() => report(null), TROUBLE_SHOWN_MS);
}

function render() {
  show(region("seats"), seats(view));
  show(region("fight"), fight(view));
  show(region("story"), storyLines(view));
  show(region("prompt"), promptBox(view, selection, status));
  show(region("hand"), hand(view, selection));
  show(region("actions"), actions(view, selection, status));
  region("afterwards").hidden = !view.result || Boolean(view.result.sudden_death);
  if (view.result) region("leave")?.remove();
  region("table").dataset.seq = view.seq;
}
