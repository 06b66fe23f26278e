/** Which cards fly where, between one view and the next. */

import { element } from "../dom.js";
import { Flights, HandBefore, cardBack, movesToShow, placeOf, seatPlace, several } from "../table/flights.js";
import { cardsOf } from "./selection.js";

const MOST_OF_A_STACK = 4;

const face = (card) => element("fight-card", { card });
const find = (selector) => document.querySelector(selector);

/** Call this while the table still shows `before`, and what it returns once `view` is drawn. */
export function watchCards(view, before) {
  const moves = movesToShow(view, before);
  if (!moves.length) return null;
  const hand = new HandBefore(before.hand);
  const held = [...before.hand_sizes];
  const stacked = [...before.fight_stack];

  function leave(seat, card) {
    held[seat] -= 1;
    return (seat === view.seat && hand.take(card)) || seatPlace(seat);
  }

  function flightsOf(move) {
    const [stack, deck] = [placeOf(find(".stack")), placeOf(find("#deck"))];
    if (move.do === "discard") {
      return several(move.count, () => ({ face: cardBack(), from: leave(move.seat), to: deck }));
    }
    if (move.do === "yield") {
      const won = stacked.splice(0).slice(-MOST_OF_A_STACK);
      return won.map((card) => ({ face: face(card), from: stack, to: seatPlace(move.scorer) }));
    }
    const top = move === moves.at(-1) ? find(".stack fight-card:last-child") : null;
    stacked.push(...cardsOf(move));
    return cardsOf(move).map((card) => ({ face: face(card), from: leave(move.seat, card), to: stack, on: top }));
  }

  function draws() {
    const from = placeOf(find(moves.some((move) => move.do === "deal") ? ".stack" : "#deck"));
    return view.hand_sizes.flatMap((size, seat) =>
      seat === view.seat
        ? hand.arrivals(view.hand).map(({ card, node }) => ({ face: face(card), from, on: node }))
        : several(size - held[seat], () => ({ face: cardBack(), from, to: seatPlace(seat) })),
    );
  }

  return () => {
    const flights = new Flights();
    for (const move of moves) flights.send(flightsOf(move));
    flights.send(draws());
  };
}
