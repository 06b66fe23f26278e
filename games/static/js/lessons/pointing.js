/** What to tap next, at either game's table, on the way to the one move that a lesson offers. */

import { region } from "../table/parts.js";

const cardsOf = (move) => move.cards ?? (move.card ? [move.card] : move.do === "grapple" ? ["grapple"] : []);

/** The fencing table goes on showing the last exchange until the player has carried on. */
export const isHearingTheCall = ({ pile, result }) =>
  Boolean(region("piste")?.querySelector(".call")) && pile.length > 0 && !result;

/** The `button`, and a `hint` that says so. Null while there is nothing to do. */
export function nextTap(view) {
  if (isHearingTheCall(view)) return press(region("carry-on"), "Tap");
  const { hand, moves: [move] } = view;
  if (!move) return null;

  const wanted = [...cardsOf(move)];
  const places = [...hand.keys()].filter((place) => region(`card-${place}`));
  const picked = places.filter((place) => region(`card-${place}`).ariaPressed === "true");
  for (const place of picked) {
    if (!wanted.includes(hand[place])) return card(place, "Not that one. Tap it again to put it back.");
    wanted.splice(wanted.indexOf(hand[place]), 1);
  }
  if (wanted.length) {
    const place = places.find((place) => hand[place] === wanted[0] && !picked.includes(place));
    return card(place, "Tap the card under the arrow.");
  }
  return press(region("move-0") ?? region("move"), picked.length ? "Now tap" : "Tap");
}

const card = (place, hint) => ({ button: region(`card-${place}`), hint });

const press = (button, tap) => button && { button, hint: `${tap} “${button.textContent}”.` };
