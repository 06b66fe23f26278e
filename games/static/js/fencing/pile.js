/** The Play Pile, as a thread: each card hangs from the one that it was laid on. */

import { element, unseen } from "../dom.js";
import { drawing } from "./card.js";
import { ownerOf } from "./words.js";

/** Up to this many cards, a phone has room for their texts. */
const SHORT = 3;
const LONG = 7;
const VERY_LONG = 11;

/** `ruling` is what came of the pile, or would. `targets` can be tapped, and `on` has been. */
export function thread(view, pile, ruling, { targets = [], on } = {}) {
  const branch = (under) => {
    const places = [...pile.keys()].filter((place) => pile[place].on === under);
    return places.length > 0 && element("ol", {}, places.map((place) => element("li", {}, row(place), branch(place))));
  };

  function row(place) {
    const { seat, card, stands, on: under } = pile[place];
    const face = view.faces[card];
    const isTarget = targets.includes(place);
    const states = { cancelled: !stands, latest: place === pile.length - 1, target: isTarget, chosen: isTarget && place === on };
    const classes = Object.keys(states).filter((state) => states[state]);
    return element(
      "button",
      {
        id: `laid-${place}`,
        class: ["laid", `side-${seat}`, ...classes].join(" "),
        "data-tap": isTarget && !states.chosen ? "target" : "read",
        "data-place": place,
        "data-card": card,
      },
      element("b", { class: "place" }, `${place + 1}`),
      drawing(face),
      element(
        "span",
        { class: "what" },
        element("b", {}, face.name),
        element("small", {}, ownerOf(view, seat)),
        under !== null && unseen(`on card ${under + 1}`),
        element("span", { class: "text" }, face.text),
      ),
      isTarget ? tag("here", states.chosen ? "goes here" : "or here") : fate(pile[place], place, ruling),
    );
  }

  const lengths = [pile.length <= SHORT && "short", pile.length >= LONG && "long", pile.length >= VERY_LONG && "very-long"];
  return element("div", { class: ["pile", ...lengths].filter(Boolean).join(" ") }, branch(null));
}

const tag = (kind, words) => element("span", { class: `fate ${kind}` }, words);

function fate({ seat, stands, cancelled_by }, place, { right_of_way, events }) {
  if (!stands) return tag("struck", `cancelled by ${cancelled_by + 1}`);
  if (place !== right_of_way) return tag("stands", "stands");
  const scores = events.some((event) => event.what === "touch" && event.seat === seat);
  return scores ? tag("scores", "scores") : tag("stands", "stands, no touch");
}
