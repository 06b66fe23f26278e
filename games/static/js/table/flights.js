/**
 * Cards in the air. The table is drawn in its new state at once, and copies of the cards fly over
 * it, so a flight never holds up a tap.
 */

import { element } from "../dom.js";
import { region } from "./parts.js";

const FLIGHT_MS = 320;
const NEXT_CARD_MS = 50;
const NEXT_MOVE_MS = 220;
const LONGEST_WAIT_MS = 700;
/** After a longer gap, as when a phone wakes, only the present position matters. */
const MOST_MOVES = 9;

export const cardBack = () => element("div", { class: "card-back" });

export const several = (number, make) => Array.from({ length: number }, make);

export const placeOf = (node) => node?.getBoundingClientRect();

export const seatPlace = (seat) => placeOf(document.querySelector(`[data-seat="${seat}"]`));

/** The moves between two views, if they are to be seen moving. */
export function movesToShow(view, before) {
  const isStill = !before || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (isStill || view.seq - before.seq > MOST_MOVES) return [];
  return view.recent.filter(({ seq }) => seq >= before.seq);
}

/** The player's hand as it lies before a new view is drawn, to tell what leaves it and what arrives. */
export class HandBefore {
  #cards;

  constructor(hand) {
    this.#cards = drawnHand(hand).map((each) => ({ ...each, place: placeOf(each.node) }));
  }

  /** Where this card lay. A discard is not named, so it is any that the player had picked. */
  take(card) {
    const fits = this.#cards.filter((each) => (card ? each.card === card : each.isPicked));
    const taken = fits.find(({ isPicked }) => isPicked) ?? fits[0];
    this.#cards = this.#cards.filter((each) => each !== taken);
    return taken?.place;
  }

  /** The cards of the new hand that were not kept from this one. */
  arrivals(hand) {
    return drawnHand(hand).filter(({ card }) => !this.take(card));
  }
}

function drawnHand(hand) {
  return [...region("hand").children].map((button, index) => ({
    card: hand[index],
    node: button.firstChild,
    isPicked: button.getAttribute("aria-pressed") === "true",
  }));
}

/** One view's flights. Each group of cards leaves a little after the one before. */
export class Flights {
  #wait = 0;

  /** Each has a `face`, a place to fly `from`, and a place to fly `to` or the node to land `on`. */
  send(cards) {
    const stagger = Math.min(NEXT_CARD_MS, NEXT_MOVE_MS / cards.length);
    cards.forEach((card, index) => fly(card, this.#wait + index * stagger));
    if (cards.length) this.#wait = Math.min(this.#wait + NEXT_MOVE_MS, LONGEST_WAIT_MS);
  }
}

function fly({ face, from, on, to = placeOf(on) }, delay) {
  if (!from?.width || !to?.width) return;
  const flight = region("flights").appendChild(element("div", { class: "flight" }, face));
  const over = ({ left, top, width, height }) => ({
    translate: `calc(${left + width / 2}px - 50%) calc(${top + height / 2}px - 50%)`,
    scale: Math.min(Math.max(height / flight.offsetHeight, 0.5), 1.75),
  });
  const path = [{ ...over(from), opacity: 1 }, { opacity: 1, offset: 0.9 }, { ...over(to), opacity: on ? 1 : 0 }];
  const animation = flight.animate(path, { duration: FLIGHT_MS, delay, easing: "ease-in-out" });
  animation.onfinish = animation.oncancel = () => flight.remove();
  on?.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
}
