// Plays the main loop in Firefox, after installing whatever is missing: npm run test:firefox
import { installMissing, run } from "./lib/shell.js";

installMissing();
run("npm run build");
run("node --test tests/firefox/loop.js");
