import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { run } from "./shell.js";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const APPLICATIONS = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  join(process.env.PROGRAMFILES ?? "", "Google/Chrome/Application/chrome.exe"),
];

/** @returns {string | undefined} */
function findBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((dir) => COMMANDS.map((name) => join(dir, name)));
  return process.env.CHROME_BIN || [...onPath, ...APPLICATIONS, chromium.executablePath()].find(existsSync);
}

/** Gets a browser if there is none: Debian's where we may install packages, and otherwise Playwright's. */
export function ensureBrowser() {
  if (findBrowser()) return;
  if (existsSync("/etc/debian_version") && process.getuid?.() === 0) {
    run("apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium");
  } else run("npx playwright install chromium");
}

/** @returns {import("@playwright/test").LaunchOptions} */
export const launchOptions = () => ({ executablePath: findBrowser() });
