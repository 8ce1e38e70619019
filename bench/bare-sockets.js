// The baseline: `ws` alone, which sends the body of any POST to every client.
import { createServer } from "node:http";
import process from "node:process";
import { text } from "node:stream/consumers";
import { WebSocketServer } from "ws";

const server = createServer(async (request, response) => {
  const hint = await text(request);
  response.end();
  for (const client of sockets.clients) client.send(hint);
});
const sockets = new WebSocketServer({ server });
sockets.on("connection", (client) =>
  client.on("message", () => client.send('{"type":"subscribed"}')),
);
server.listen(Number(process.env.PORT), "127.0.0.1", () => process.stdout.write("ready\n"));
