// How the load generator speaks to each server. A dialect opens one seat's socket, calls `onView`
// with each view and its number, and gives back a function that sends a move. A socket that closes
// stops the run, unless there is an `onClose`.

const WebSocket = require("ws");

function open(url, headers, onClose = (code) => fail(`a socket was closed with code ${code}`)) {
  const socket = new WebSocket(url, { headers, perMessageDeflate: false });
  socket.on("error", () => {}); // The close follows.
  socket.on("close", onClose);
  return socket;
}

function fail(reason) {
  console.error(`The load generator stops: ${reason}.`);
  process.exit(1);
}

const counts = { held: 0 };

const site = {
  // Its matches are in the plan already.
  arrange: async (_, { seated }) => seated,

  sit(port, match, seat, onView, onClose) {
    const headers = { Authorization: `Token ${match.keys[seat]}` };
    const socket = open(`ws://127.0.0.1:${port}/ws/matches/${match.id}/`, headers, onClose);
    socket.on("message", (text) => {
      const message = JSON.parse(text);
      if (message.type === "view") onView(message.seq, message);
      if (message.type === "held") counts.held += 1;
      // A move that is sent again on a new socket may have been stored after all.
      if (message.type === "refused" && !(onClose && /moved on/.test(message.reason))) fail(message.reason);
    });
    return (seq, move) => {
      if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify({ type: "move", seq, move }));
    };
  },
};

const peer = {
  async arrange(port, { matches }) {
    const post = async (path, body) => {
      const headers = { "Content-Type": "application/json" };
      const request = { method: "POST", headers, body: JSON.stringify(body) };
      return (await fetch(`http://127.0.0.1:${port}/games/fmsf/${path}`, request)).json();
    };
    return inLanes(Array(matches).fill(), 8, async () => {
      const { matchID: id } = await post("create", { numPlayers: 2 });
      const join = async (playerID) => (await post(`${id}/join`, { playerID, playerName: "Fan" })).playerCredentials;
      return { id, keys: [await join("0"), await join("1")] };
    });
  },

  // Socket.IO's framing by hand, so that both servers face an equally light client.
  sit(port, match, seat, onView) {
    const socket = open(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`);
    const emit = (...event) => socket.send(`42/fmsf,${JSON.stringify(event)}`);
    const [playerID, credentials] = [String(seat), match.keys[seat]];
    socket.on("message", (data) => {
      const text = data.toString();
      if (text === "2") socket.send("3");
      else if (text.startsWith("0")) socket.send("40/fmsf,");
      else if (text.startsWith("40")) emit("sync", match.id, playerID, credentials, 2);
      else if (text.startsWith("42")) {
        const [event, , body] = JSON.parse(text.slice("42/fmsf,".length));
        const state = { sync: body.state, update: body }[event];
        if (state) onView(state._stateID, state.G);
      }
    });
    return (seq, move) => {
      const payload = { type: move.do, args: [move], playerID, credentials };
      emit("update", { type: "MAKE_MOVE", payload }, seq, match.id, playerID);
    };
  },
};

/** Do the work for every item, with so many under way at once. */
async function inLanes(items, lanes, work) {
  const results = [];
  const waiting = items.entries();
  const lane = async () => {
    for (const [index, item] of waiting) results[index] = await work(item, index);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
  return results;
}

module.exports = { DIALECTS: { site, peer }, counts, inLanes };
