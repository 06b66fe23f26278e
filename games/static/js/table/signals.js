/**
 * Sound, vibration and the tab's title, for a player who is looking elsewhere.
 *
 * They go by whom the table awaits, and never by the player's cards: a chime that came only with
 * an answer in hand would give that away to an opponent on the same bench.
 */

import { play, wakeSpeaker } from "./sounds.js";
import { isOn, whenSwitched } from "./switches.js";

const BUZZES = { turn: [80], hurry: [120, 80, 120], end: [250] };

let plainTitle;
let isMyTurn = false;
let isHurried = false;

export function setUpSignals() {
  plainTitle = document.title;
  // A browser lets a page make its first sound only from a tap or a key.
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, () => isOn("sound") && wakeSpeaker());
  whenSwitched("sound", () => sound("turn"));
  whenSwitched("vibration", () => buzz("turn"));
  whenSwitched("title", retitle);
}

export function followTurn(view, before) {
  const wasMyTurn = isMyTurn;
  isMyTurn = view.awaited.includes(view.seat);
  retitle();
  if (isMyTurn && !isHurried && (!wasMyTurn || hasComeRound(view, before))) signal("turn");
  if (view.result && view.seat !== null && before && !before.result) signal("end");
}

/** The player's move and the answer to it can arrive as one view. */
function hasComeRound({ recent, seat }, before) {
  const movers = recent.filter((move) => move.seq >= before.seq && "seat" in move).map((move) => move.seat);
  return movers.includes(seat) && movers.at(-1) !== seat;
}

export function hurry(isShortOfTime) {
  isHurried = isShortOfTime;
  retitle();
  if (isHurried) signal("hurry");
}

function signal(name) {
  sound(name);
  buzz(name);
}

function sound(name) {
  if (isOn("sound")) play(name);
}

function buzz(name) {
  if (isOn("vibration")) navigator.vibrate?.(BUZZES[name]);
}

function retitle() {
  const call = isHurried ? "Hurry!" : "Your turn!";
  document.title = isMyTurn && isOn("title") ? `${call} ${plainTitle}` : plainTitle;
}
