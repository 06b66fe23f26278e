// `node server.js [POSTGRES_URL]` serves the game on loopback, and prints its port.

const { PostgresStore } = require("bgio-postgres");
const { Origins, Server } = require("boardgame.io/server");

async function serve(url) {
  const db = url && new PostgresStore(url, { logging: false });
  const server = Server({ games: [require("./game")], origins: [Origins.LOCALHOST], db });
  // run() takes a port alone, and would listen on every address.
  const listen = server.app.listen.bind(server.app);
  server.app.listen = (port, ready) => listen(port, "127.0.0.1", ready);
  const { appServer } = await server.run(0);
  console.log(`running at http://127.0.0.1:${appServer.address().port}/`);
}

serve(process.argv[2]);
