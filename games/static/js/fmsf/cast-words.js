/** What the table says about Characters. */

import { cardName, lineName } from "./card.js";
import { count, does, nameOf, retellRounds, whose } from "../table/grammar.js";
import { onlookerHint } from "../table/words.js";

const nameOfCard = (view, slug) => view.cast.cards[slug].name;

export const abilityText = ({ wording, printed_text }) => wording || (printed_text ? "No effect online." : "No ability.");

export function retellPick(view, move) {
  if (move.do === "decline") return `${does(view, move.seat, "pass")} on picking.`;
  return `${does(view, move.seat, "pick")} ${nameOfCard(view, move.character)}.`;
}

/** The throws in a move, and the abilities that it set off. */
export function retellCast(view, move) {
  const fired = view.cast?.fired.filter(({ seq }) => seq === move.seq) ?? [];
  const told = fired.map((firing) => retellFiring(view, firing));
  return move.rounds ? [`Equal claims! The throws: ${retellRounds(view, move.rounds)}.`, ...told] : told;
}

export function retellFiring(view, firing) {
  const { name, ability } = view.cast.cards[firing.character];
  const farewell = ability.limit === "discard" ? ` ${name} is discarded.` : "";
  return `${name}: ${deed(view, firing)}${farewell}`;
}

function deed(view, { seat, effect, target, detail }) {
  const did = (verb) => does(view, seat, verb);
  switch (effect) {
    case "bonus":
      return `${did("score")} an extra point!`;
    case "rob":
      return `${does(view, target, "lose")} a point!`;
    case "lead":
      return `${did("take")} the lead.`;
    case "heavy":
      return "This strike takes two blocks!";
    case "steady":
      return "One block stops this Press.";
    case "pin":
      return "This strike cannot be Grappled.";
    case "draw":
      return `${did("draw")} ${count(detail, "card")}.`;
    case "peek":
      return `${did("see")} ${whose(view, target)} hand for this fight.`;
    case "swap":
      return `${did("swap")} ${count(detail, "card")} with the deck.`;
    case "fetch":
      return detail ? `${did("find")} a ${lineName(detail)} in the deck.` : `${did("find")} none left in the deck.`;
    case "steal":
      return `${did("steal")} ${detail ? `a ${lineName(detail)}` : "nothing"} from ${nameOf(view, target)}.`;
    case "banish":
      return `${did("discard")} ${nameOfCard(view, detail)}!`;
    case "salvage":
      return `${did("take")} a card from the Fight Stack (${cardName(detail)}).`;
    case "deflect":
      return `${did("turn")} the strike on ${nameOf(view, target)}!`;
    case "bend":
      return `${did("move")} the strike to ${lineName(detail)}.`;
    case "wrestle":
      return `${did("Grapple")} with another card!`;
    case "truce":
      return `${did("call")} a truce. Nobody scores.`;
  }
}

/** Whose move it is and a hint, while Characters are being picked or one is being used. */
export function castPrompt(view, selection) {
  if (view.phase === "pick") return pickPrompt(view, selection);
  if (!selection.character) return null;
  const { name, ability } = view.cast.cards[selection.character];
  return [name, nextStep(view, ability, selection)];
}

function nextStep(view, { number = 1 }, { moves, lines }) {
  if (!moves.length) return number > 1 ? `Tap up to ${number} of your cards.` : "Tap a card to give up.";
  if (lines.length > 1) return "Choose the new line.";
  return moves.length > 1 ? "Choose with a button below." : `Now tap “${useLabel(view, moves[0], {})}”.`;
}

function pickPrompt(view, { character, moves }) {
  const { cards, choices } = view.cast;
  if (view.awaited[0] !== view.seat) {
    const hint = choices.length ? "Look through your own while you wait." : "";
    return [`${nameOf(view, view.awaited[0])} is picking`, view.seat === null ? onlookerHint(view) : hint];
  }
  const kinds = new Set(choices.map((slug) => cards[slug].kind));
  const title = `Your pick: a ${kinds.size === 1 ? lineName([...kinds][0]) : "Character"}`;
  const hint = kinds.size > 1 && view.cast.each > 1 ? "You get a Fighter and a Support. Swipe, and tap one." : "Look through them, and tap one.";
  if (!character) return [title, hint];
  return [title, moves.length ? `Now tap “Pick ${cards[character].name}”.` : "Another player needs that one."];
}

/** The words on the button that uses an ability. */
export function useLabel(view, move, { amongMany }) {
  if (move.victim) return `Discard ${nameOfCard(view, move.victim)}`;
  if (amongMany && !move.take) return nameOf(view, move.target);
  const { effect, prize } = view.cast.cards[move.character].ability;
  switch (effect) {
    case "draw":
      return "Draw";
    case "peek":
      return `See ${whose(view, move.target)} hand`;
    case "swap":
      return `Swap ${count(move.cards.length, "card")}`;
    case "fetch":
      return `Swap it for a ${lineName(prize)}`;
    case "steal":
      return `Swap it with ${nameOf(view, move.target)}`;
    case "salvage":
      return "Take";
    case "deflect":
      return `Turn it on ${nameOf(view, move.target)}`;
    case "bend":
      return `Move it to ${lineName(move.line)}`;
    case "wrestle":
      return "Grapple with it";
    case "truce":
      return "Call a truce";
  }
}

export function usesLeft({ discarded, uses_left }) {
  if (discarded) return "Discarded";
  if (uses_left === null) return "";
  return uses_left ? `${count(uses_left, "use")} left` : "Used";
}
