// scripts/announce.js, run as the workflow runs it, against a mock of the package list.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { afterEach, beforeEach, expect, test } from "vitest";
import { stampManifest } from "../../scripts/lib/manifest.js";
import { servePackageList } from "./package-list-mock.js";

const SOURCE = JSON.parse(readFileSync("module.json", "utf8"));
const SECRET = "made-up-for-this-test";
const TOKEN = `fvttp_${SECRET}`;
const REPOSITORY = "https://example.com/owner/name";
const RELEASE = {
  version: "2.1.0",
  manifest: `${REPOSITORY}/releases/download/v2.1.0/module.json`,
  notes: `${REPOSITORY}/blob/v2.1.0/CHANGELOG.md`,
  compatibility: { minimum: "13", verified: "14.371" },
};
let folder, list;

function packageWith(options, version = "2.1.0") {
  const stamped = stampManifest({ ...SOURCE, version }, { repository: REPOSITORY, verified: "14.371", ...options });
  writeFileSync(join(folder, "release/module.json"), JSON.stringify(stamped));
}

beforeEach(async () => {
  folder = mkdtempSync(join(tmpdir(), "npc-affinity-"));
  mkdirSync(join(folder, "release"));
  packageWith({});
  list = await servePackageList({ id: "npc-affinity", token: TOKEN });
});

afterEach(async () => {
  await list.close();
  rmSync(folder, { recursive: true });
});

/** Whatever becomes of a run, it must not print the token. */
async function announce({ token = TOKEN, args = [] } = {}) {
  const child = spawn(process.execPath, [resolve("scripts/announce.js"), "--api", list.api, ...args], {
    cwd: folder,
    env: { FOUNDRY_RELEASE_TOKEN: token },
  });
  const [out, err, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  expect(out + err).not.toContain(SECRET);
  return { status, said: out + err };
}

const succeeds = (words) => ({ status: 0, said: expect.stringContaining(words) });
const fails = (words) => ({ status: 1, said: expect.stringContaining(words) });

test("the list is told of the version, with that version's own manifest", async () => {
  expect(await announce({ token: `${TOKEN}\n` })).toEqual(succeeds("now has version 2.1.0"));
  expect(list.requests).toEqual([{ id: "npc-affinity", release: RELEASE }]);
  expect(list.releases).toEqual([RELEASE]);
});

test("a dry run is checked, and saves nothing", async () => {
  expect(await announce({ args: ["--dry-run"] })).toEqual(succeeds("would accept version 2.1.0"));
  expect(list.requests).toEqual([{ id: "npc-affinity", "dry-run": true, release: RELEASE }]);
  expect(list.releases).toEqual([]);
});

test("a mistyped dry run sends nothing", async () => {
  expect(await announce({ args: ["--dryrun"] })).toEqual(fails("--dryrun"));
  expect(list.requests).toEqual([]);
});

test("without a token, or without a verified version, it sends nothing and says why", async () => {
  expect(await announce({ token: "" })).toEqual(succeeds("not told, because FOUNDRY_RELEASE_TOKEN is not set"));
  packageWith({ verified: "" });
  expect(await announce()).toEqual(succeeds("not told, because it requires a verified version"));
  expect(list.requests).toEqual([]);
});

test("a release that is hosted elsewhere needs one address for this version and another for the latest", async () => {
  const url = "https://example.org/2.1.0";
  for (const options of [{ repository: undefined }, { url }]) {
    packageWith(options);
    expect(await announce()).toEqual(fails("belongs to this version alone"));
  }
  packageWith({ url, "manifest-url": "https://example.org/module.json" });
  await announce();
  expect(list.requests).toMatchObject([{ release: { manifest: `${url}/module.json` } }]);
});

test("it asks for the package to be made first", async () => {
  rmSync(join(folder, "release"), { recursive: true });
  expect(await announce()).toEqual(fails("npm run package"));
});

test("a bad token is named as the reason", async () => {
  expect(await announce({ token: `${TOKEN}-revoked` })).toEqual(fails("refused the token"));
});

test("each field that the list refuses is named", async () => {
  packageWith({ repository: "https://intranet/owner/name" });
  expect(await announce()).toEqual(fails("manifest: Enter a valid URL.\nnotes: Enter a valid URL."));
});

test("a version that the list has already is refused, in a dry run too", async () => {
  await announce();
  list.seconds += 60;
  for (const args of [[], ["--dry-run"]]) expect(await announce({ args })).toEqual(fails("has this version already"));
});

test("a second release within a minute is told how long to wait", async () => {
  await announce();
  packageWith({}, "2.1.1");
  list.seconds += 18;
  expect(await announce()).toEqual(fails("Try again in 42 seconds"));
  list.seconds += 42;
  expect(await announce()).toEqual(succeeds("now has version 2.1.1"));
});

test.each([
  { status: 200, body: "<h1>Down for maintenance</h1>" },
  { status: 200, body: { status: "error" } },
  { status: 502 },
  { status: 307, headers: { Location: "/login" } },
])("the answer %j is no success", async (answer) => {
  list.answer = answer;
  expect(await announce()).toEqual(fails(`unexpected answer (HTTP ${answer.status})`));
  expect(list.requests).toHaveLength(1);
});

test("a list that is out of reach is reported", async () => {
  await list.close();
  expect(await announce()).toEqual(fails("did not answer"));
});

test("the token stays hidden when the server quotes it, or when it cannot be sent", async () => {
  list.answer = { status: 400, body: { errors: { __all__: [{ message: `${TOKEN} has expired.`, code: "invalid" }] } } };
  expect(await announce()).toEqual(fails("*** has expired."));
  expect(await announce({ token: `${TOKEN}\nand a second line` })).toEqual(fails("***"));
});
