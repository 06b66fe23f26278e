/** What every table says about its people and their time. */

import { count, does, nameOf, shortName } from "./grammar.js";

const DEPARTURES = { resignation: "given up", clock: "run out of time", idle: "been away too long", "no-show": "not come" };

/** Who has been replaced by a bot since the view before, and who is back. */
export function departures(view, before) {
  return view.players.flatMap(({ bot, departure }, seat) => {
    const name = shortName(view, seat);
    if (Boolean(bot) === Boolean(before.players[seat].bot)) return [];
    if (!bot) return seat === view.seat ? "You are back in your seat." : `${name} is back.`;
    const who = seat === before.seat ? "You have" : `${name} has`;
    return `${who} ${DEPARTURES[departure] ?? "left"}.${view.result ? "" : " A bot plays on in that seat."}`;
  });
}

/** The small line under the table's title. */
export function occasion(view, presence) {
  const watching = presence?.watching && `${presence.watching} watching`;
  return [view.rated && "Rated", view.repeat && "Not rated", watching].filter(Boolean).join(" · ");
}

export const onlookerHint = (view) => (view.may_return ? "A bot is playing for you." : "You are watching.");

/** "1:05". */
export const digits = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** "1 minute 5 seconds". */
export function duration(seconds) {
  const minutes = Math.floor(seconds / 60);
  const parts = [minutes && count(minutes, "minute"), (seconds % 60 || !minutes) && count(seconds % 60, "second")];
  return parts.filter(Boolean).join(" ");
}

/** At a tournament's table. `time` is what they have left, in words or in digits. */
export function waitingFor(view, time) {
  const [first, ...others] = view.expected.seats.map((seat) => nameOf(view, seat));
  return `Waiting for ${first}${others.length ? ` and ${count(others.length, "other")}` : ""} to come, ${time} left.`;
}

export function clockStopped({ paused, seat }) {
  return `${paused.includes(seat) ? "Your" : "The"} clock is stopped while nobody else is connected.`;
}

export function idleWarning(view, seconds) {
  const time = count(seconds, "second");
  if (view.awaited.includes(view.seat)) return `Still there? Move within ${time}, or ${idleOutcome(view)}.`;
  const people = view.awaited.filter((seat) => !view.players[seat].bot);
  if (people.length === 1) return `${nameOf(view, people[0])} has ${time} left to move.`;
  return `The others have ${time} left to move.`;
}

function idleOutcome({ players, may_abort }) {
  if (may_abort) return "the match is called off";
  return othersPlayOn(players) ? "a bot takes your seat" : "you lose";
}

const othersPlayOn = (players) => players.length > 2 && players.filter(({ bot }) => !bot).length > 1;

/** What comes of giving up, once that no longer calls the match off. */
export function priceOfGivingUp({ players }) {
  if (players.length === 2) return "If you give up, your opponent wins.";
  return `If you give up, ${othersPlayOn(players) ? "a bot takes your seat for good" : "you lose, and the match ends"}.`;
}

export const quote = (view, seat, text) => `${does(view, seat, "say")}: ${text}`;
