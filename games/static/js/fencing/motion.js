/** Which cards fly where, between one view and the next. */

import { Flights, HandBefore, cardBack, movesToShow, placeOf, seatPlace, several } from "../table/flights.js";
import { region } from "../table/parts.js";
import { fencingCard } from "./card.js";

const deckPlace = (seat) => placeOf(region(`fencer-${seat}`).querySelector(".left"));

/** Call this while the table still shows `before`, and what it returns once `view` is drawn. */
export function watchCards(view, before) {
  const moves = movesToShow(view, before);
  if (!moves.length) return null;
  const face = (card) => fencingCard(view.faces[card]);
  const hand = new HandBefore(before.hand);
  const leave = (seat, card) => (seat === view.seat && hand.take(card)) || seatPlace(seat);
  const rowPlace = (row) => placeOf(row?.querySelector("svg"));

  function flightsOf({ seat, card, count, ...move }) {
    if (move.do === "discard") {
      return several(count, () => ({ face: cardBack(), from: leave(seat), to: deckPlace(seat) }));
    }
    if (move.do === "pass") return move.seq === view.call?.seq ? touch(view.call) : [];
    if (view.faces[card].type === "relic") return [{ face: face(card), from: leave(seat, card), to: deckPlace(seat) }];
    // The exchange may be waiting behind the last call.
    const row = document.querySelector(".pile:has(~ .forecast) .latest");
    return [{ face: face(card), from: leave(seat, card), to: rowPlace(row) }];
  }

  /** The attack that landed goes to its fencer's score. */
  function touch({ pile, right_of_way, touches }) {
    const attack = pile[right_of_way];
    if (!attack || !touches[attack.seat]) return [];
    const score = region(`fencer-${attack.seat}`).querySelector(".score");
    return [{ face: face(attack.card), from: rowPlace(region(`laid-${right_of_way}`)), to: placeOf(score) }];
  }

  function draws() {
    return view.deck_sizes.flatMap((size, seat) => {
      const from = deckPlace(seat);
      return seat === view.seat
        ? hand.arrivals(view.hand).map(({ card, node }) => ({ face: face(card), from, on: node }))
        : several(before.deck_sizes[seat] - size, () => ({ face: cardBack(), from, to: seatPlace(seat) }));
    });
  }

  return () => {
    const flights = new Flights();
    for (const move of moves) flights.send(flightsOf(move));
    flights.send(draws());
  };
}
