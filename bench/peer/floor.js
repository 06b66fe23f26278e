// `node floor.js POSTGRES_URL` is the least that a server can do if it stores a move before it shows it.
// It has no game: it commits one row with no index, and sends both seats a few bytes.

const { Pool } = require("pg");
const { WebSocketServer } = require("ws");

const view = (seq) => JSON.stringify({ type: "view", seq, phase: "discard", awaited: [seq % 2] });

async function serve(url) {
  const database = new Pool({ connectionString: url, idleTimeoutMillis: 0 });
  await database.query("CREATE TABLE moves (move text)");
  const tables = new Map();
  const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
  server.on("listening", () => console.log(`running at http://127.0.0.1:${server.address().port}/`));
  server.on("connection", (socket, { url: table }) => {
    tables.set(table, [...(tables.get(table) ?? []), socket]);
    socket.send(view(0));
    socket.on("message", async (text) => {
      await database.query({ name: "move", text: "INSERT INTO moves VALUES ($1)", values: [String(text)] });
      for (const seat of tables.get(table)) seat.send(view(JSON.parse(text).seq + 1));
    });
  });
}

serve(process.argv[2]);
