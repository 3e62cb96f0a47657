// Which source files may import which. tests/project/imports.test.js holds the source to these rules.

/** From the bottom up. Each layer may import itself and those before it. */
const LAYERS = ["words/", "rules/", "host/", "systems/", "store/", "world/", "ui/", "api", "(main|entry)\\.ts"];

const anyOf = (layers) => `^src/(${layers.join("|")})`;

export default {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: "imports-point-down",
      severity: "error",
      from: { path: anyOf([layer]) },
      to: { path: anyOf(LAYERS.slice(index + 1)) },
    })),
    {
      name: "only-layers-libraries-and-assets",
      severity: "error",
      from: { path: "^src/" },
      to: {
        pathNot: [anyOf(LAYERS), "(^|/)node_modules/", "^(templates|styles|lang)/", "^module\\.json$", "^virtual:"],
      },
    },
    {
      name: "interface-leaves-raw-flags-alone",
      severity: "error",
      from: { path: anyOf(["ui/", "api"]) },
      to: { path: "^src/store/(flags/(?!documents\\.ts)|migrations/|records/(read|write)\\.ts)" },
    },
    { name: "no-circular-files", severity: "error", from: {}, to: { circular: true } },
  ],
  options: {
    // Imports of types count too.
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules|^(templates|styles|lang)/" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "types", "default"] },
  },
};
