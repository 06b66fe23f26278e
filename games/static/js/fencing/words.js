/** What the table says. The rulings themselves come from the server, in the Director's words. */

import { calledOff, count, does, endedEarly, nameOf, shortName, whose } from "../table/grammar.js";
import { onlookerHint } from "../table/words.js";

export const SIDES = ["Left", "Right"];

export const titleOf = (view, seat) => (seat === view.seat ? "You" : view.players[seat].name);

/** For a row of the pile. */
export function ownerOf(view, seat) {
  if (view.seat === null) return shortName(view, seat);
  return seat === view.seat ? "yours" : "theirs";
}

const SIDE_IN_A_RULING = /\b(for|to|saves) (Left|Right)\b|\b(Left|Right)(?='s)/g;

/** To those who watch, the Director calls the fencers Left and Right. The table gives their names. */
export function withNames(view, words) {
  if (view.seat !== null) return words;
  const isCard = (at) => Object.values(view.faces).some(({ name }) => words.startsWith(name, at));
  return words.replace(SIDE_IN_A_RULING, (phrase, _, object, owner, at) => {
    const side = object ?? owner;
    const lead = phrase.slice(0, -side.length);
    return isCard(at + lead.length) ? phrase : lead + shortName(view, SIDES.indexOf(side));
  });
}

export function penaltyWords(number) {
  if (number === 0) return "No penalties";
  return number === 1 ? "One penalty" : `${number} penalties`;
}

export function whyFirst(view) {
  const { seat, shown } = view.first;
  const [first, second] = [seat, 1 - seat].map((each) => view.faces[shown.at(-1)?.[each]]?.name);
  const start = does(view, seat, "start");
  if (first === second) return `${start}: the decks matched card for card.`;
  const card = shown.length === 1 ? "bottom card" : `card ${shown.length} from the bottom`;
  const ties = shown.length === 1 ? "" : " The cards below were the same.";
  return `${start}: ${whose(view, seat)} ${card}, ${first}, comes before ${whose(view, 1 - seat)} ${second} in the alphabet.${ties}`;
}

/** A ruling in a few words. */
export function headline(view, { touches, events }) {
  const scorers = [...touches.keys()].filter((seat) => touches[seat]);
  const penalty = events.findLast(({ what }) => ["yellow", "red", "black"].includes(what));
  if (penalty?.what === "black") return `Black card for ${nameOf(view, penalty.seat)}`;
  if (scorers.length > 1) return "Both score";
  if (scorers.length === 0) return penalty ? `Yellow card for ${nameOf(view, penalty.seat)}` : "No touch";
  const [seat] = scorers;
  return `${touches[seat] === 1 ? "Touch" : `${touches[seat]} touches`} for ${nameOf(view, seat)}`;
}

export function verdict(view) {
  const { winners, sudden_death } = view.result;
  if (!winners.length) return calledOff(view);
  const how = view.ending ? withNames(view, view.ending.sentence) : endedEarly(view);
  if (winners.length === 1) return [`${does(view, winners[0], "win")}!`, how];
  return [sudden_death ? "All level!" : "A draw!", how];
}

function retell(view, move) {
  const did = (verb) => does(view, move.seat, verb);
  if (move.do === "pass") return `${did("pass")}.`;
  if (move.do === "discard") return `${did("discard")} ${move.count ? count(move.count, "card") : "nothing"}.`;
  const { name, type } = view.faces[move.card];
  if (type === "relic") return `${did("put")} ${name} into play.`;
  return Number.isInteger(move.on) ? `${did("lay")} ${name} on card ${move.on + 1}.` : `${did("open")} with ${name}.`;
}

/** The latest first, each with the `seq` of its move. */
export function story(view) {
  const lines = view.recent.length === view.seq ? [{ text: whyFirst(view) }] : [];
  for (const move of view.recent) {
    const { seq } = move;
    lines.push({ seq, text: retell(view, move) });
    if (seq === view.call?.seq) lines.push({ seq, text: withNames(view, [view.call.sentence, ...view.call.notes].join(" ")), notable: true });
  }
  return lines.reverse();
}

/** The whole position, for somebody who cannot see it. */
export function summary(view) {
  const name = (card) => view.faces[card].name;
  const scores = view.scores.map((score, seat) => `${nameOf(view, seat)} ${score}`);
  const pile = view.pile.map(({ seat, card, stands }, place) => `${place + 1}: ${whose(view, seat)} ${name(card)}${stands ? "" : ", cancelled"}`);
  const hand = view.hand.map((card, index) => `${index + 1}: ${name(card)}`);
  return [
    `Touches: ${scores.join(", ")}`,
    pile.length > 0 && `The pile. ${pile.join(". ")}. If both pass now: ${headline(view, view.if_passed)}`,
    hand.length > 0 && `Your hand. ${hand.join(". ")}`,
  ];
}

/** Whose go it is, and a hint. */
export function prompt(view, choice, { isBehind }) {
  if (view.result?.sudden_death) return ["Sudden death", "The decks are shuffled again, and the first touch wins."];
  if (view.result) return ["The bout is over", verdict(view)[0]];
  const news = latest(view);
  if (isBehind) return view.call ? ["Hear the call", "The next exchange is waiting."] : ["Meet the Director", "The first exchange is waiting."];
  if (!view.awaited.includes(view.seat)) {
    const title = `${nameOf(view, view.awaited[0])}’s ${view.pile.length ? "go" : "turn"}`;
    return [title, `${news} ${view.seat === null ? onlookerHint(view) : "Tap any card to read it."}`];
  }
  if (choice.isDiscarding) return discarding(view, choice);
  if (choice.card) return [view.faces[choice.card].name, view.faces[choice.card].text];

  const canPlay = view.moves.length > 1;
  if (!view.pile.length) return ["Your turn", `${news} ${canPlay ? "Tap a lit card to play it." : "No card of yours can open, so discard."}`];
  return ["Your go", `${news} ${canPlay ? "Tap a lit card, or pass." : "No card of yours fits, so pass."}`];
}

/** What the other side has just done, unless the piste already tells of it. */
function latest(view) {
  const move = view.recent.at(-1);
  return move && move.seat !== view.seat && move.seq !== view.call?.seq ? retell(view, move) : "";
}

function discarding(view, choice) {
  const hint = choice.isFull ? "That is as many as you may." : "Tap the cards to swap. It takes your turn.";
  return [`Discard up to ${view.most_discards}`, view.discard_warning || hint];
}

/** The words on the button that makes the move. */
export function label(view, { move }) {
  if (move.do === "pass") return view.pass_ends ? "Pass, and hear the call" : "Pass";
  if (move.do === "discard") return `Discard ${move.cards.length ? count(move.cards.length, "card") : "nothing"}`;
  const { name, type } = view.faces[move.card];
  if (type === "relic") return `Put ${name} into play`;
  return view.pile.length ? `Lay it on ${view.faces[view.pile[move.on].card].name}` : `Open with ${name}`;
}
