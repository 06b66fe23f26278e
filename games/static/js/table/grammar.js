/** Small parts of sentences. */

/** A guest's seat and profile say that they are one. Every sentence need not. */
export const shortName = (view, seat) => view.players[seat].name.replace(/ \(guest\)$/, "");

export const nameOf = (view, seat) => (seat === view.seat ? "you" : shortName(view, seat));
export const whose = (view, seat) => (seat === view.seat ? "your" : `${shortName(view, seat)}’s`);
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** "You strike", or "Rusty strikes". */
export function does(view, seat, verb) {
  if (seat === view.seat) return `You ${verb}`;
  return `${shortName(view, seat)} ${verb}${verb.endsWith("s") ? "es" : "s"}`;
}

/** The endings that no game's rules know of. */
export function endedEarly(view) {
  const { ending, winners } = view.result;
  if (ending === "aborted") return `${whyCalledOff(view)}The match does not count.`;
  if (ending === "organizer") return "The organizer has ended the match.";
  if (ending === "no-show") return didNotCome(view);
  if (view.players.length > 2) return "Everybody has left the table.";
  const loser = 1 - winners[0];
  if (ending === "clock") return `${does(view, loser, "run")} out of time.`;
  if (ending === "idle") return `${does(view, loser, "stay")} away too long.`;
  return `${does(view, loser, "give")} up.`;
}

function whyCalledOff(view) {
  if (!("may_abort" in view)) return ""; // A replay does not say for whom a bot played on.
  const seat = view.players.findIndex(({ bot, departure }) => departure && !bot);
  if (seat < 0) return "";
  const who = seat === view.seat ? "You" : shortName(view, seat);
  return `${who} ${view.players[seat].departure === "resignation" ? "left before making a move" : "made no move in time"}. `;
}

function didNotCome({ result: { winners }, players, seat }) {
  if (!winners.length) return "Nobody came to the table.";
  if (players.length > 2) return "The others did not come.";
  const absent = 1 - winners[0];
  return `${absent === seat ? "You" : players[absent].name} did not come in time.`;
}

/** The verdict on a match that nobody has won. */
export const calledOff = (view) => ["Called off", endedEarly(view)];

/** Rock, paper, scissors: "you rock, Rusty rock; then you paper, Rusty rock". */
export function retellRounds(view, rounds) {
  const retell = (round) => round.map(({ seat, sign }) => `${nameOf(view, seat)} ${sign}`).join(", ");
  return rounds.map(retell).join("; then ");
}
