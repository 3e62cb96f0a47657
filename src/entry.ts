// The file that Foundry loads. All of the module is in chunks, for the reason that vite.config.ts gives.
import "./main.ts";
