// `node load.js PLAN` plays matches against a server on loopback. See bench/live/load.py.
// It prints a line when its sockets are open, plays when it reads a line, and prints its figures.

const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { BLOCKS, PRESSES, STRIKES } = require("./cards");
const { DIALECTS, counts, inLanes } = require("./dialects");

const PREFERENCE = ["pick", "use", "discard", "strike", "block", "press", "grapple", "yield", "decline"];

/** Characters change what is legal, so choose among the view's moves. */
function chooseListed({ moves }) {
  const kind = PREFERENCE.find((kind) => moves.some((move) => move.do === kind));
  const best = moves.filter((move) => move.do === kind);
  return best[Math.floor(Math.random() * best.length)];
}

/** The same plain play on both servers: block if possible, else Press, Grapple or yield. */
function choose({ phase, hand, live }, seat) {
  const target = 1 - seat;
  if (phase === "discard") return { seat, do: "discard", cards: [] };
  if (phase === "lead") {
    const card = hand.find((card) => STRIKES[card].length);
    if (card) return { seat, do: "strike", card, line: STRIKES[card][0], target };
  } else {
    const cards = hand.filter((card) => BLOCKS[card].includes(live.line)).slice(0, live.blocks_needed);
    if (cards.length === live.blocks_needed) return { seat, do: "block", cards, line: STRIKES[cards[0]][0], target };
  }
  const press = hand.find((card) => card in PRESSES);
  if (press) return { seat, do: "press", card: press, target };
  return { seat, do: hand.includes("grapple") ? "grapple" : "yield" };
}

/** As in the site's own page. */
const RETRY_MS = 250;

/** A move that is meant to miss the window is sent at least this long after it. */
const AFTER_WINDOW_MS = 10;

/** For each socket that closed, the milliseconds until it had a view again. */
const absences = [];

class Table {
  #dialect;
  #match;
  #spare;

  /** A seat whose socket closes goes to the `spare` port, if there is one. */
  constructor({ dialect, ports, spare }, match) {
    [this.#dialect, this.#match, this.#spare] = [DIALECTS[dialect], match, spare];
    this.seqs = match.keys.map(() => -1);
    this.views = [];
    this.senders = [];
    for (const seat of match.keys.keys()) this.#sit(seat, ports[seat]);
  }

  #sit(seat, port, lostAt) {
    const onView = (seq, view) => {
      this.senders[seat] = send;
      if (lostAt) {
        absences.push(performance.now() - lostAt);
        lostAt = undefined;
        if (this.sent?.seat === seat && this.sent.seq === seq) this.#send(); // It was never stored.
      }
      if (seq > Math.max(...this.seqs)) this.closesAt = view.window_left ? performance.now() + view.window_left * 1000 : 0;
      this.seqs[seat] = seq;
      this.views[seat] = view;
      if (Math.min(...this.seqs) > this.shown) this.onShown();
    };
    const onClose = () => {
      this.senders[seat] = () => {};
      const since = lostAt ?? performance.now();
      setTimeout(() => this.#sit(seat, this.#spare, since), RETRY_MS);
    };
    const send = this.#dialect.sit(port, this.#match, seat, onView, this.#spare ? onClose : undefined);
  }

  #send() {
    const { seat, seq, move } = this.sent;
    this.senders[seat](seq, move);
  }

  get isOver() {
    return this.views[0].phase === "over";
  }

  get awaitsBot() {
    return this.views[0].awaited[0] >= this.views.length;
  }

  /** Until both seats have a newer view. */
  nextViews() {
    this.shown = Math.min(...this.seqs);
    return new Promise((resolve) => (this.onShown = resolve));
  }

  /** Milliseconds from the move, or from the close of the window that holds it, to its views. */
  async move() {
    const [seat] = this.views[0].awaited;
    const view = this.views[seat];
    const began = Math.max(performance.now(), this.closesAt);
    this.sent = { seat, seq: this.seqs[seat], move: view.cast ? chooseListed(view) : choose(view, seat) };
    this.#send();
    await this.nextViews();
    return performance.now() - began;
  }
}

/** Each lane plays one match after another, and sends every second move inside a window if it has any. */
async function play(tables, { at_once: atOnce, pace, seconds, kind }) {
  const waits = [];
  let botMoves = 0;
  const began = performance.now();
  const waiting = tables.values();
  // A late move and a held one make a cycle, over which the lanes are spread.
  const cycle = kind === "bare" ? pace * 1000 : Math.max(pace, 1) * 2000;
  const lane = async (_, index) => {
    let due = began + (index / atOnce) * cycle;
    let owed = 0; // Late moves less held ones.
    for (const table of waiting) {
      for (; !table.isOver; due += pace * 1000) {
        if (table.awaitsBot) {
          await table.nextViews();
          botMoves += 1;
          continue;
        }
        const now = performance.now();
        const isInside = owed > 0 && table.closesAt > now;
        const at = isInside ? now + (table.closesAt - now) / 4 : Math.max(due, now, table.closesAt + AFTER_WINDOW_MS);
        if (!isInside && at >= began + seconds * 1000) return;
        if (at > now) await sleep(Math.ceil(at - now));
        owed += isInside ? -1 : 1;
        waits.push(await table.move());
      }
    }
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  waits.sort((a, b) => a - b);
  absences.sort((a, b) => a - b);
  return {
    moves: waits.length + botMoves,
    held_share: counts.held / waits.length,
    finished: tables.filter((table) => table.isOver).length,
    seconds: (performance.now() - began) / 1000,
    median: waits[Math.floor(waits.length / 2)],
    p99: waits[Math.floor(waits.length * 0.99)],
    longest: waits.at(-1),
    absences,
  };
}

async function main(plan) {
  setTimeout(() => process.exit(1), plan.patience * 1000);
  const dialect = DIALECTS[plan.dialect];
  const tables = await inLanes(await dialect.arrange(plan.ports[0], plan), 8, async (match) => {
    const table = new Table(plan, match);
    await table.nextViews();
    return table;
  });
  console.log("open");
  await once(process.stdin, "data");
  console.log(JSON.stringify(await play(tables, plan)));
  await once(process.stdin, "end");
  process.exit(0);
}

main(JSON.parse(readFileSync(process.argv[2])));
