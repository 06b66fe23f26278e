// The 54 cards, as games/rules/fmsf/cards.py has them.

const LINES = ["high", "side", "low", "diagonal"];

const copies = (card, count) => Array(count).fill(card);

const DECK = [
  ...LINES.flatMap((strike, row) =>
    LINES.flatMap((block, column) =>
      copies(`${strike}/${block}`, (row % 2 === 0) === column < 2 ? 3 : 2),
    ),
  ),
  ...LINES.flatMap((line) => copies(`press-${line}`, 2)),
  ...copies("grapple", 4),
  ...copies("wild", 2),
];

function halves(side) {
  const lines = (card) => (card === "wild" ? LINES : card.includes("/") ? [card.split("/")[side]] : []);
  return Object.fromEntries(DECK.map((card) => [card, lines(card)]));
}

const PRESSES = Object.fromEntries(LINES.map((line) => [`press-${line}`, line]));

module.exports = { DECK, PRESSES, STRIKES: halves(0), BLOCKS: halves(1) };
