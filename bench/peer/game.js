// The basic game for two, written as boardgame.io's docs advise for a game with secrets.
// Its view only hides them. It lists no legal moves and no recent ones, as this site's does,
// since its clients have the rules and the log.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { BLOCKS, DECK, PRESSES, STRIKES } = require("./cards");

const HAND_SIZE = 5;
const POINTS_TO_WIN = 5;

const missing = (G) => 2 * HAND_SIZE - G.hands[0].length - G.hands[1].length;
const isAimedAt = (G, seat) => G.live?.target === seat;

function take(G, seat, cards) {
  return cards.every((card) => {
    const index = G.hands[seat].indexOf(card);
    return index >= 0 && G.hands[seat].splice(index, 1);
  });
}

function makeLive(G, seat, cards, line, blocksNeeded) {
  if (!take(G, seat, cards)) return false;
  G.fight_stack.push(...cards);
  G.live = { owner: seat, target: 1 - seat, line, blocks_needed: blocksNeeded };
  G.phase = "answer";
  G.awaited = [1 - seat];
  return true;
}

function fillAndLead(G, pile) {
  for (const seat of [G.leader, 1 - G.leader]) {
    G.hands[seat].push(...pile.splice(0, HAND_SIZE - G.hands[seat].length));
  }
  G.phase = "lead";
  G.awaited = [G.leader];
}

function end(G) {
  G.phase = "over";
  G.awaited = [];
}

// Each says whether the move was legal.
const RULES = {
  strike: (G, seat, { card, line }) =>
    G.phase === "lead" &&
    seat === G.leader &&
    STRIKES[card]?.includes(line) &&
    makeLive(G, seat, [card], line, 1),

  block: (G, seat, { cards, line }) =>
    isAimedAt(G, seat) &&
    cards.length === G.live.blocks_needed &&
    cards.every((card) => BLOCKS[card]?.includes(G.live.line)) &&
    cards.some((card) => STRIKES[card].includes(line)) &&
    makeLive(G, seat, cards, line, 1),

  press: (G, seat, { card }) =>
    ["lead", "answer"].includes(G.phase) && card in PRESSES && makeLive(G, seat, [card], PRESSES[card], 2),

  grapple(G, seat, _, random) {
    if (!isAimedAt(G, seat) || !take(G, seat, ["grapple"])) return false;
    G.live = null;
    G.leader = seat;
    if (G.deck.length) fillAndLead(G, random.Shuffle([...G.fight_stack.splice(0), G.deck.shift()]));
    else end(G);
    return true;
  },

  yield(G, seat) {
    if (!isAimedAt(G, seat)) return false;
    G.leader = 1 - seat;
    G.scores[G.leader] += 1;
    G.fight_stack = [];
    G.live = null;
    G.phase = "discard";
    if (G.scores[G.leader] === POINTS_TO_WIN || missing(G) > G.deck.length) end(G);
    return true;
  },

  discard(G, seat, { cards }) {
    if (G.phase !== "discard" || seat === G.leader || !take(G, seat, cards)) return false;
    if (missing(G) > G.deck.length) end(G);
    else fillAndLead(G, G.deck);
    return true;
  },
};

const onTheServer = (rule) => ({
  client: false,
  redact: rule === RULES.discard,
  move: ({ G, playerID, random }, move) => (rule(G, Number(playerID), move, random) ? undefined : INVALID_MOVE),
});

module.exports = {
  name: "fmsf",
  disableUndo: true,
  setup({ random }) {
    const deck = random.Shuffle(DECK);
    const G = { deck, hands: [[], []], scores: [0, 0], leader: 0, fight_stack: [], live: null };
    fillAndLead(G, deck);
    return G;
  },
  turn: { activePlayers: ActivePlayers.ALL }, // Either seat may Press.
  moves: Object.fromEntries(Object.entries(RULES).map(([name, rule]) => [name, onTheServer(rule)])),
  endIf: ({ G }) => (G.phase === "over" ? { scores: G.scores } : undefined),
  playerView: ({ G: { deck, hands, ...open }, playerID }) => ({
    ...open,
    hand: hands[playerID] ?? [],
    hand_sizes: hands.map((hand) => hand.length),
    deck_size: deck.length,
  }),
};
