/** What the table says: about the past, and about what the player should do now. */

import { cardName, lineName } from "./card.js";
import { castPrompt, retellCast, retellPick, useLabel } from "./cast-words.js";
import { calledOff, count, does, endedEarly, nameOf, retellRounds } from "../table/grammar.js";
import { onlookerHint } from "../table/words.js";

const allOf = new Intl.ListFormat("en-GB");
const oneOf = new Intl.ListFormat("en-GB", { type: "disjunction" });

function retell(view, move) {
  const did = (verb) => does(view, move.seat, verb);
  const at = () => `at ${nameOf(view, move.target)}.`;
  switch (move.do) {
    case "strike":
      return `${did("strike")} ${lineName(move.line)} ${at()}`;
    case "block":
      return `${did("block")} and ${move.seat === view.seat ? "strike" : "strikes"} ${lineName(move.line)} ${at()}`;
    case "press":
      return `${did("Press")} ${lineName(move.card.slice(6))} ${at()}`;
    case "grapple":
      return `${did("Grapple")}! Nobody scores.`;
    case "deal":
      return "The Fight Stack is shuffled and dealt out.";
    case "yield":
      return `${did("yield")}. ${does(view, move.scorer, "score")}!`;
    case "discard":
      return move.count ? `${did("discard")} ${count(move.count, "card")}.` : null;
    case "pick":
    case "decline":
      return retellPick(view, move);
  }
}

const FIRST_LEADS = {
  faire: "most recently at a faire",
  show: "last at a show",
  throws: "won rock, paper, scissors",
  lots: "drawn by lot",
  rules: "it is a lesson",
};

/** The latest first, each with the `seq` of its move. */
export function story(view) {
  const lines = [];
  if (view.recent.length === view.seq) {
    const { seat, by } = view.first_lead;
    lines.push({ text: `${does(view, seat, "lead")} first: ${FIRST_LEADS[by]}.` });
    if (view.cast?.each === 0) lines.push({ text: "Not everybody has a Character, so nobody plays one.", notable: true });
  }
  for (const move of view.recent) {
    const { seq } = move;
    if (view.throws?.seq === seq) lines.push({ seq, text: `Presses clash! ${retellRounds(view, view.throws.rounds)}.`, notable: true });
    lines.push({ seq, text: retell(view, move), notable: move.do === "yield" });
    lines.push(...retellCast(view, move).map((text) => ({ seq, text, notable: true })));
  }
  return lines.filter((line) => line.text).reverse();
}

/** The whole position, for somebody who cannot see it. */
export function summary(view) {
  const scores = view.scores.map((score, seat) => `${nameOf(view, seat)} ${score}`);
  const hand = view.hand.map((card, index) => `${index + 1}: ${cardName(card)}`);
  return [situation(view).join(" "), `Points: ${scores.join(", ")}`, hand.length > 0 && `Your hand. ${hand.join(". ")}`];
}

/** The heading and the line beside the Fight Stack. */
export function situation(view) {
  if (view.result) return verdict(view);
  // Only a replay stops before chance has moved.
  if (view.phase === "deal") return ["Grapple!", "The Fight Stack is about to be dealt out."];
  if (view.phase === "throws") return ["Equal claims!", "Rock, paper, scissors will decide."];
  if (view.live) {
    const { owner, target, line, card } = view.live;
    const title = `${lineName(line)} ${card.startsWith("press-") ? "Press" : "strike"}`;
    return [title, `from ${nameOf(view, owner)} at ${nameOf(view, target)}`];
  }
  const fired = (move) => view.cast?.fired.find(({ seq }) => seq === move.seq)?.effect;
  const last = view.recent.findLast((move) => ["yield", "deal"].includes(move.do) || fired(move) === "truce");
  if (!last) return ["En garde!", `First to ${count(view.points_to_win, "point")} wins.`];
  if (last.do === "deal") return ["Grapple!", `${does(view, view.awaited[0], "start")} the fight afresh.`];
  if (last.do === "use") return ["Truce!", "Nobody scores."];
  return [`${does(view, last.scorer, "score")}!`, `The strike at ${nameOf(view, last.seat)} got through.`];
}

function howItEnded(view) {
  const [best, next] = [...view.scores].sort((a, b) => b - a);
  switch (view.result.ending) {
    case "points":
      return `${count(best, "point")} to ${next}. Well fought!`;
    case "deck":
      return `The deck ran out, at ${count(best, "point")} to ${next}.`;
    default:
      return endedEarly(view);
  }
}

function verdict(view) {
  const { winners } = view.result;
  if (!winners.length) return calledOff(view);
  if (winners.length === 1) return [`${does(view, winners[0], "win")}!`, howItEnded(view)];
  const names = allOf.format(winners.map((seat) => nameOf(view, seat)));
  return ["A tie!", `The deck has run out, with ${names} level.`];
}

/** Whose move it is, and a hint. */
export function prompt(view, selection, { waiting }) {
  if (view.result?.sudden_death) return ["Sudden death", "A fresh game to one point will decide it."];
  if (view.result) return ["The match is over", verdict(view)[0]];
  if (waiting === "held") return ["Your move is in", "It waits until the Press window closes."];

  const aboutCharacters = castPrompt(view, selection);
  if (aboutCharacters) return aboutCharacters;

  const isMine = view.awaited.includes(view.seat);
  const title = isMine ? myTask(view, selection) : othersTask(view);
  if (selection.picked.length && !selection.isDiscarding) return [title, nextStep(view, selection)];
  if (view.armed) return [title, `Your Press at ${nameOf(view, view.armed.target)} is armed.`];
  if (isMine) return [title, myOptions(view)];
  if (view.seat === null) return [title, onlookerHint(view)];
  return [title, view.moves.length ? "You hold a Press, so you may cut in." : ""];
}

function othersTask(view) {
  if (view.phase === "discard") {
    const who = view.awaited.length > 1 ? "the others" : nameOf(view, view.awaited[0]);
    return `Waiting for ${who}`;
  }
  return `${nameOf(view, view.awaited[0])}’s ${view.live ? "move" : "lead"}`;
}

function myTask({ phase, live, moves }, selection) {
  if (phase === "discard") return "Your move: swap cards?";
  const chosen = selection.moves[0]?.do;
  if (chosen === "press") return "Your move: Press!";
  if (chosen === "grapple") return "Your move: Grapple!";
  if (!live) return "Your move: strike!";
  if (!moves.some((move) => move.do === "block")) return "Your move: you cannot block";
  return `Your move: block ${lineName(live.line)}${live.blocks_needed > 1 ? " twice" : ""}`;
}

function myOptions({ phase, live, moves }) {
  const can = (action) => moves.some((move) => move.do === action);
  if (phase === "discard") return "Tap any that you do not want.";
  if (!live) return can("strike") ? "Tap a card. Its red half attacks." : "You have no strike, so Press.";
  const line = lineName(live.line);
  const needsTwo = live.blocks_needed > 1;
  if (can("block")) return `Tap ${needsTwo ? "two cards" : "a card"} with a ${line} shield.`;
  const ways = [can("use") && "use a Character", can("grapple") && "Grapple", can("press") && "Press", "yield"].filter(Boolean);
  return `${needsTwo ? `It takes two ${line} shields` : `No ${line} shield`}, so ${oneOf.format(ways)}.`;
}

function nextStep(view, { moves, lines, arming }) {
  if (!moves.length) return "Now tap a second shield.";
  if (arming) return "It will go off by itself on the next turn.";
  if (moves.length === 1) return lines.length > 1 ? "Choose a line, then strike." : `Now tap “${label(view, moves[0], { arming })}”.`;
  if (lines.length > 1) return "Choose a line, then whom to strike.";
  return lines.length ? `Whom do you strike ${lineName(lines[0])}?` : "Whom do you Press?";
}

/** What a button among many would say if it had the room. */
export function fullLabel(view, move, { arming }) {
  const words = label(view, move, { amongMany: false, arming });
  if (move.take) return `${words} ${cardName(move.take)}`;
  return move.do === "use" ? words : `${words} at ${nameOf(view, move.target)}`;
}

/** The words on the button that makes a move. Among many targets, a name is enough. */
export function label(view, move, { amongMany, arming }) {
  if (move.do === "use") return useLabel(view, move, { amongMany });
  if (amongMany) return nameOf(view, move.target);
  switch (move.do) {
    case "strike":
      return `Strike ${lineName(move.line)}`;
    case "block":
      return `Block, and strike ${lineName(move.line)}`;
    case "press":
      return arming ? "Arm the Press" : "Press now";
    case "grapple":
      return "Grapple";
    case "pick":
      return `Pick ${view.cast.cards[move.character].name}`;
    case "decline":
      return view.cast.picked.some(({ seat }) => seat === view.seat) ? "One is enough" : "Play without";
    case "yield":
      return "Yield the point";
    case "discard":
      return move.cards.length ? `Discard ${count(move.cards.length, "card")}` : "Keep my cards";
  }
}
