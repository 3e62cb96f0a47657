// Runs before anything is installed, so it imports nothing but Node's own modules.
import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";

/**
 * Runs a command, and ends this process if it fails.
 *
 * @param {string} command
 */
export function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} path */
const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

export function installMissing() {
  if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json"))
    run("npm ci --include=dev --ignore-scripts");
}
