// Runs every check, after installing whatever is missing, a browser included.
import { installMissing, run } from "./lib/shell.js";

installMissing();
const { ensureBrowser } = await import("./lib/browser.js");
ensureBrowser();

for (const command of ["npm run lint", "npm run types", "npm run build", "npx vitest run", "npx playwright test"])
  run(command);
