// `node load.js PLAN` plays matches against a server on loopback. See bench/live/load.py.
// It prints a line when its sockets are open, plays when it reads a line, and prints its figures.

const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { setTimeout: sleep } = require("node:timers/promises");
const { BLOCKS, PRESSES, STRIKES } = require("./cards");
const { DIALECTS, inLanes } = require("./dialects");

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

/** For each socket that closed, the milliseconds until it had a view again. */
const absences = [];

class Table {
  #dialect;
  #match;
  #spare;

  /** A seat whose socket closes goes to the `spare` port, if there is one. */
  constructor({ dialect, ports, spare }, match) {
    [this.#dialect, this.#match, this.#spare] = [DIALECTS[dialect], match, spare];
    this.seqs = [-1, -1];
    this.views = [];
    this.senders = [];
    for (const seat of [0, 1]) this.#sit(seat, ports[seat]);
  }

  #sit(seat, port, lostAt) {
    const onView = (seq, view) => {
      this.senders[seat] = send;
      if (lostAt) {
        absences.push(performance.now() - lostAt);
        lostAt = undefined;
        if (this.sent?.seat === seat && this.sent.seq === seq) this.#send(); // It was never stored.
      }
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

  /** Until both seats have a newer view. */
  nextViews() {
    this.shown = Math.min(...this.seqs);
    return new Promise((resolve) => (this.onShown = resolve));
  }

  /** Milliseconds from the move to its views. */
  async move() {
    const [seat] = this.views[0].awaited;
    const began = performance.now();
    this.sent = { seat, seq: this.seqs[seat], move: choose(this.views[seat], seat) };
    this.#send();
    await this.nextViews();
    return performance.now() - began;
  }
}

async function play(tables, { at_once: atOnce, pace, seconds }) {
  const waits = [];
  const began = performance.now();
  const isTime = (moment) => moment < began + seconds * 1000;
  await inLanes(tables, atOnce, async (table, index) => {
    let due = began + (index / tables.length) * pace * 1000;
    for (; !table.isOver && isTime(Math.max(due, performance.now())); due += pace * 1000) {
      if (pace) await sleep(Math.max(due - performance.now(), 0));
      waits.push(await table.move());
    }
  });
  waits.sort((a, b) => a - b);
  absences.sort((a, b) => a - b);
  return {
    moves: waits.length,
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
