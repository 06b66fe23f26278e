/** From a replay's frames to whole views, like those that the table draws for a spectator. */

const isObject = (value) => value?.constructor === Object;

function merged(known, changes) {
  const whole = { ...known };
  for (const [name, value] of Object.entries(changes)) {
    whole[name] = isObject(value) && isObject(known[name]) ? merged(known[name], value) : value;
  }
  return whole;
}

export function viewsOf({ players, frames }) {
  let view = { players, seat: null, recent: [], hands: [] };
  return frames.map((changes) => {
    const next = merged(view, changes);
    view = { ...next, recent: [...view.recent, ...next.played], earlierHands: view.hands };
    return view;
  });
}

/** A seat's cards, each with whether the last move brought it. */
export function handOf({ hands, earlierHands }, seat) {
  const held = [...(earlierHands[seat] ?? hands[seat])];
  return hands[seat].map((card) => {
    const place = held.indexOf(card);
    if (place >= 0) held.splice(place, 1);
    return { card, isNew: place < 0 };
  });
}

/** The view with only its last move to tell of, for the table's `story`. */
export const lastMoveOnly = (view) => ({ ...view, recent: view.played, seq: null });
