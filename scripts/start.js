// Serves the sandbox: npm start [-- --port N] [--module DIR]
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { installMissing, run } from "./lib/shell.js";

try {
  const { values } = parseArgs({ options: { port: { type: "string", default: "30001" }, module: { type: "string" } } });
  const port = Number(values.port);
  if (!/^\d+$/.test(values.port) || port > 65535) throw new Error("--port takes a number from 0 to 65535.");
  // npm runs scripts from the project's folder, and keeps the one that the user was in.
  const moduleDir = values.module && resolve(process.env.INIT_CWD ?? ".", values.module);

  installMissing();
  if (!moduleDir) run("node scripts/build.js");
  const { serve } = await import("./lib/serve.js");
  const { url } = await serve({ port, moduleDir });
  console.log(`The sandbox is at ${url}`);
} catch (error) {
  const { code, message } = /** @type {NodeJS.ErrnoException} */ (error);
  console.error(code === "EADDRINUSE" ? "That port is taken. Choose another: npm start -- --port N" : message);
  process.exit(1);
}
