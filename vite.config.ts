import { defineConfig } from "vite";
import { NOTICES } from "./scripts/lib/notices.js";
import { templates } from "./scripts/lib/templates.js";
import { typedWords } from "./scripts/lib/typed-words.js";

export default defineConfig({
  plugins: [templates(), typedWords()],
  // Foundry may run under a route prefix, so chunks find each other by relative paths.
  base: "./",
  build: {
    sourcemap: true,
    license: { fileName: NOTICES },
    // For older browsers `light-dark()` is rewritten into variables that only our own `color-scheme` would set.
    cssTarget: ["chrome123", "firefox128", "safari17.5"],
    // Vite's list of files to preload would go above the banner below, which belongs on the first line.
    modulePreload: false,
    // The script has no size limit. The benchmark reports its size and its load time.
    chunkSizeWarningLimit: Infinity,
    rolldownOptions: {
      input: { "npc-affinity": "src/entry.ts", style: "styles/npc-affinity.css" },
      output: {
        entryFileNames: "scripts/[name].js",
        chunkFileNames: "scripts/[name]-[hash].js",
        // Asks Chromium to compile a chunk while it downloads, and not function by function on the main thread.
        postBanner: "//# allFunctionsCalledOnLoad",
        assetFileNames: "styles/npc-affinity[extname]",
        // Foundry may load the entry file with a query string. A lazy chunk that imported it would then run it
        // a second time, so everything that is needed at start lives in a chunk of its own.
        codeSplitting: {
          groups: [
            { name: "core", tags: ["$initial"], test: (id) => !/(src\/entry\.ts|\.css)$/.test(id) },
            // Every way into the import needs its parsers, so they all come in one request.
            { name: "import", test: /src\/world\/import-export\// },
          ],
        },
      },
    },
  },
});
