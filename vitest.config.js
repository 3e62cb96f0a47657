import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { templates } from "./scripts/lib/templates.js";
import { typedWords } from "./scripts/lib/typed-words.js";

const testsIn = (folder) => `tests/${folder}/**/*.test.js`;

/** The tests of a group with a lower `order` finish before the next group starts. */
const group = (name, order, files) => ({ extends: true, test: { name, sequence: { groupOrder: order }, ...files } });

export default defineConfig({
  plugins: [templates(), typedWords()],
  test: {
    testTimeout: 60_000,
    maxWorkers: "100%",
    // Each client in a test has a realm of its own, so test files can share a process and the scripts compiled in it.
    isolate: false,
    globalSetup: "tests/share-bundles.js",
    // The world's tests reach these files through a bundle, where the watch mode cannot follow their imports.
    forceRerunTriggers: ["{src,sandbox,templates,lang}/**", "module.json", "tests/world/inside.js"].map((pattern) =>
      fileURLToPath(new URL(".", import.meta.url))
        .replaceAll("\\", "/")
        .concat(pattern),
    ),
    projects: [
      group("rules", 1, { include: [testsIn("rules")] }),
      group("world", 2, { include: [testsIn("world")] }),
      group("other", 2, { include: [testsIn("*")], exclude: [testsIn("rules"), testsIn("world")] }),
    ],
  },
});
