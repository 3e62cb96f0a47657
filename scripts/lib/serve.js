// The sandbox's server: its files, the module's files, and a socket to each world. Worlds last until it stops.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import sirv from "sirv";
import { WebSocketServer } from "ws";
import { bundle, importSource, importWorld } from "./bundle.js";
import { readModule } from "./module-folder.js";

/** Everything is also served below this, as Foundry is under a route prefix. */
const PREFIX = /^\/prefix(?=\/)/;

/**
 * @param {string} moduleDir
 * @returns {Promise<import("node:http").RequestListener>}
 */
async function files(moduleDir) {
  const module = await readModule(moduleDir);
  /** @type {Record<string, [type: string, body: string | undefined]>} */
  const pages = {
    "/": ["text/html", await readFile("sandbox/index.html", "utf8")],
    "/sandbox/browser.js": ["text/javascript", await bundle("sandbox/browser.ts", "iife")],
    "/sandbox/module": ["application/json", JSON.stringify(module)],
  };
  const folders = Object.entries({
    [`/modules/${module.manifest.id}`]: moduleDir,
    "/fonts/fontawesome": "node_modules/@fortawesome/fontawesome-free",
    "/fonts/signika": "node_modules/@fontsource/signika",
    "/fonts/amiri": "node_modules/@fontsource/amiri",
    "/icons/svg": "sandbox/art",
    "/sandbox/art": "sandbox/art",
    "/sandbox/styles": "sandbox/styles",
  }).map(([route, folder]) => ({ route, handle: sirv(folder, { dev: true }) }));

  return (request, response) => {
    const [path] = (request.url ?? "/").replace(PREFIX, "").split("?");
    const folder = folders.find(({ route }) => path.startsWith(`${route}/`));
    if (folder) return folder.handle(Object.assign(request, { url: path.slice(folder.route.length) }), response);
    const [type, body] = pages[path] ?? ["text/plain"];
    response.writeHead(body ? 200 : 404, { "Content-Type": `${type}; charset=utf-8` }).end(body ?? "Not found");
  };
}

/** @returns {Promise<(socket: import("ws").WebSocket, request: import("node:http").IncomingMessage) => void>} */
async function seats() {
  const { World } = await importWorld();
  /** @type {Map<string, InstanceType<typeof World>>} */
  const worlds = new Map();
  return (socket, { url = "", headers }) => {
    const { world: name = "", user = "", core, system } = Object.fromEntries(new URLSearchParams(url.split("?")[1]));
    socket.on("error", console.error);
    try {
      if (headers.origin !== `http://${headers.host}`) throw new Error("Only the sandbox's own pages may connect.");
      const platform = World.platform(core, system);
      const demo = name.startsWith("demo-");
      const seeds = {
        demo,
        skillPaths: demo && platform.system === "generic",
        ownGame: name === `demo-${platform.system}`,
        past: name === `demo-${platform.system}` || name.startsWith("demo-past"),
      };
      const world = worlds.get(name) ?? new World({ ...platform, ...seeds });
      worlds.set(name, world);
      const connection = world.connect(user, (text) => socket.send(text));
      socket.on("message", (data) => connection.receive(String(data)));
      socket.on("close", connection.close);
    } catch (error) {
      // A reason for closing holds 123 bytes.
      socket.close(
        1008,
        Buffer.from(/** @type {Error} */ (error).message)
          .subarray(0, 120)
          .toString(),
      );
    }
  };
}

/**
 * @param {{port?: number, moduleDir?: string}} options Port 0 takes any that is free.
 * @returns {Promise<{url: string, reloadPages(): void, close(): void}>}
 */
export async function serve({ port = 0, moduleDir = "dist" } = {}) {
  const [listener, seat] = await Promise.all([files(moduleDir), seats()]);
  const { RELOAD_CODE } = await importSource("sandbox/common/protocol.ts");
  const server = createServer(listener);
  await once(server.listen(port, "127.0.0.1"), "listening");
  const sockets = new WebSocketServer({ server, maxPayload: 0 }).on("connection", seat);
  return {
    url: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`,
    reloadPages() {
      for (const socket of sockets.clients) socket.close(RELOAD_CODE);
    },
    close() {
      for (const socket of sockets.clients) socket.terminate();
      server.close().closeAllConnections();
    },
  };
}
