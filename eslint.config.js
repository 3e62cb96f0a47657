import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

const FOUNDRY = ["game", "ui", "canvas", "foundry", "CONFIG", "CONST", "Hooks", "Handlebars", "Roll"];
const DOCUMENTS = [
  "Actor",
  "Adventure",
  "ChatMessage",
  "Folder",
  "JournalEntry",
  "Scene",
  "TokenDocument",
  "fromUuid",
  "fromUuidSync",
];

export default defineConfig(
  { ignores: ["dist", "lib", "release", "test-results"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["src/**/*.ts", "sandbox/**/*.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  {
    files: ["tests/**", "scripts/bench/**", "scripts/screenshots.js"],
    languageOptions: {
      globals: {
        ...globals.browser,
        ...Object.fromEntries([...FOUNDRY, ...DOCUMENTS, "sandbox"].map((name) => [name, false])),
      },
    },
  },
  {
    files: ["src/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      // Each of these packs several steps into one expression.
      "no-nested-ternary": "error",
      "no-sequences": ["error", { allowInParentheses: false }],
      "no-restricted-syntax": [
        "error",
        {
          selector: "VariableDeclarator[id.type='ArrayPattern'][init.type='ArrayExpression']",
          message: "Declare each variable by itself.",
        },
        { selector: "CallExpression > ConditionalExpression.callee", message: "Choose the function with an if." },
      ],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/return-await": ["error", "error-handling-correctness-only"],
      "@typescript-eslint/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
    },
  },
  {
    files: ["src/rules/**", "src/words/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ regex: "^(?!\\.|dequal$|virtual:)", message: "The rules depend on no package but dequal." }] },
      ],
      "no-restricted-globals": [
        "error",
        ...FOUNDRY,
        ...DOCUMENTS,
        ...Object.keys(globals.browser),
        "Date",
        "globalThis",
      ],
      "no-restricted-properties": ["error", { object: "Math", property: "random", message: "Dice are handed in." }],
    },
  },
);
