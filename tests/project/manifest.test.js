import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { stampManifest } from "../../scripts/lib/manifest.js";

const SOURCE = JSON.parse(readFileSync("module.json", "utf8"));
const repository = "https://example.com/owner/name";
const stamp = (options) => stampManifest({ ...SOURCE, version: "2.1.0" }, options);

test("by itself, the manifest has no address and claims no verified version", () => {
  expect(stampManifest(SOURCE, {})).toEqual(SOURCE);
  expect(JSON.stringify(SOURCE)).not.toMatch(/https?:|"verified"/);
});

test("it lists each language file", () => {
  expect(SOURCE.languages.map(({ path }) => path).sort()).toEqual(readdirSync("lang").map((file) => `lang/${file}`));
});

test.each([repository, `${repository}/`, `${repository}.git`, "https://user:password@example.com/owner/name.git"])(
  "the repository %s gives every address",
  (repository) => {
    expect(stamp({ repository })).toEqual({
      ...stamp({}),
      url: "https://example.com/owner/name",
      bugs: "https://example.com/owner/name/issues",
      readme: "https://example.com/owner/name/blob/v2.1.0/README.md",
      changelog: "https://example.com/owner/name/blob/v2.1.0/CHANGELOG.md",
      manifest: "https://example.com/owner/name/releases/latest/download/module.json",
      download: "https://example.com/owner/name/releases/download/v2.1.0/npc-affinity.zip",
    });
  },
);

test("files that are hosted elsewhere have their own addresses, with or without a repository", () => {
  const url = "https://example.org/v2/";
  const hosted = { manifest: `${url}module.json`, download: `${url}npc-affinity.zip` };
  expect(stamp({ url })).toEqual({ ...stamp({}), ...hosted });
  expect(stamp({ repository, url })).toEqual({ ...stamp({ repository }), ...hosted });
  const manifest = "https://example.org/latest.json";
  expect(stamp({ url, "manifest-url": manifest })).toMatchObject({ ...hosted, manifest });
});

test.each(["13", "13.351", "14.371", " 14.371 "])("it is verified in %j when that is given", (verified) => {
  expect(stamp({ verified }).compatibility).toEqual({ minimum: "13", verified: verified.trim() });
});

test.each(["", " "])("the workflow's field, left as %j, claims nothing", (verified) => {
  expect(stamp({ repository, verified }).compatibility).toEqual({ minimum: "13" });
});

test.each([
  [{ verified: "yes" }, "not a version of Foundry"],
  [{ verified: "2.1.0" }, "not a version of Foundry"],
  [{ verified: "12.331" }, "needs Foundry 13"],
  [{ verified: "9" }, "needs Foundry 13"],
  [{ repository: "owner/name" }, "not an http or https address"],
  [{ repository: "git@example.com:owner/name.git" }, "not an http or https address"],
  [{ url: "" }, "not an http or https address"],
  [{ "manifest-url": "https://[" }, "not an http or https address"],
])("%j is refused", (options, message) => {
  expect(() => stamp(options)).toThrow(message);
});
