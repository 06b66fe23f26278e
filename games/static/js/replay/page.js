/** What every game's replay does alike: its buttons, slider and keys, its list and its link. */

import { element, show } from "../dom.js";
import { region } from "../table/parts.js";
import { Cursor } from "./cursor.js";
import { MoveList, sentences } from "./move-list.js";
import { viewsOf } from "./views.js";

/** Safari refuses to change the address many times a second, as a dragged slider would. */
const ADDRESS_DELAY_MS = 350;

const KEYS = { ArrowLeft: "back", ArrowRight: "next", Home: "first", End: "last" };
const KEYS_IN_THE_LIST = { ...KEYS, ArrowUp: "back", ArrowDown: "next" };

/**
 * `draw(view)` shows a position, `retell(view)` gives the lines that tell how it came about,
 * and `closeup(view, data)` opens what a tapped button of the board stands for.
 */
export function startReplay({ draw, retell, closeup }) {
  const views = viewsOf(JSON.parse(region("frames").textContent));
  const steps = views.map((view, index) => ({
    number: index === 0 ? "Start" : view.played.length ? `${view.seq}` : "End",
    lines: retell(view),
    score: scoreIfChanged(view, views[index - 1]),
  }));
  const captions = steps.map(({ lines }) => lines.map(({ text }) => text).join(" "));
  const cursor = new Cursor(captions, render);
  const list = new MoveList(region("moves"), steps, (step) => {
    cursor.goTo(step);
    region("stage").scrollIntoView({ block: "nearest" });
  });

  function render() {
    const { number, lines } = steps[cursor.at];
    const place = views[cursor.at].played.length ? `Move ${number} of ${views.at(-1).seq}` : number;
    draw(views[cursor.at]);
    show(region("caption"), [element("small", {}, `${place}: `), ...sentences(lines)]);
    region("caption").scrollTop = 0;
    showControls(cursor, place);
    showLink(cursor);
    list.mark(cursor.at);
  }

  listenToControls(cursor);
  region("board").addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    cursor.pause();
    closeup(views[cursor.at], button.dataset);
  });
  region("closeup").addEventListener("click", () => region("closeup").close());
  region("replay").hidden = false;
  cursor.goTo(Number.parseInt(new URLSearchParams(location.search).get("move"), 10) || 0);
}

/** At a larger table, a row of scores would not say whose each is. */
function scoreIfChanged({ scores }, before) {
  if (!before || scores.every((score, seat) => score === before.scores[seat])) return null;
  return scores.length === 2 ? scores.join("–") : "Point";
}

const targets = ({ at, last }) => ({ first: 0, back: at - 1, next: at + 1, last });

function listenToControls(cursor) {
  for (const name of Object.keys(targets(cursor))) {
    region(name).addEventListener("click", () => cursor.goTo(targets(cursor)[name]));
  }
  region("autoplay").addEventListener("click", () => cursor.togglePlaying());
  region("slider").addEventListener("input", ({ target }) => cursor.goTo(target.valueAsNumber));
  region("from-here").addEventListener("change", () => showLink(cursor));
  document.addEventListener("keydown", (event) => {
    const name = (event.target.closest("#moves") ? KEYS_IN_THE_LIST : KEYS)[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (!name || isTaken || event.target.closest("dialog, #link")) return;
    event.preventDefault();
    cursor.goTo(targets(cursor)[name]);
  });
}

function showControls({ at, last, isPlaying }, place) {
  // Not `disabled`, which would throw the keyboard's focus off the button.
  for (const name of ["first", "back"]) region(name).ariaDisabled = at === 0;
  for (const name of ["next", "last"]) region(name).ariaDisabled = at === last;
  region("autoplay").textContent = isPlaying ? "Pause" : "Play";
  Object.assign(region("slider"), { max: last, value: at, ariaValueText: place });
}

let addressTimer;

function showLink({ at }) {
  const query = at ? `?move=${at}` : "";
  region("link").value = region("link").defaultValue + (region("from-here").checked ? query : "");
  region("share").textContent = "Copy the link";
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", location.pathname + query), ADDRESS_DELAY_MS);
}

export function openCloseup(...parts) {
  region("closeup-cards").replaceChildren(...parts);
  region("closeup").showModal();
  region("closeup").scrollTop = 0;
}

/** A verdict as a line of the story. */
export const lastWord = ([title, detail]) => ({ text: `${title.replace(/\w$/, "$&.")} ${detail}`, notable: true });
