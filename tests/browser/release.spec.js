// The release, made from a copy of the sources outside the checkout, as a user would get it.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { unzipSync } from "fflate";
import { readModule } from "../../scripts/lib/module-folder.js";
import { serve } from "../../scripts/lib/serve.js";
import { copyProject } from "../project-copy.js";
import { dice, expect, openSheet, say, test } from "./table.js";
import { edit, MARTA, shown, step } from "./ui.js";

test.describe.configure({ mode: "serial", timeout: 180_000 });

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
let scratch, source, unzipped;

test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), "npc-affinity-"));
  [source, unzipped] = [join(scratch, "source"), join(scratch, "Data/modules/npc-affinity")];
  copyProject(source);
});

test.afterAll(() => rmSync(scratch, { recursive: true }));

async function expectToPlay(table, moduleDir) {
  const server = await serve({ moduleDir });
  try {
    const [gm, player] = [
      await table.join("Gamemaster", { url: server.url }),
      await table.join("Player1", { url: server.url }),
    ];
    const sheet = await openSheet(gm, MARTA);
    await step(await edit(sheet, "Aria"), "Positive").click();
    await expect(shown(sheet, "Aria")).toHaveText("Positive");
    await dice(player, [6, 7]);
    await say(player, "/social diplomacy +3 vs Marta");
    await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+5:00/);
  } finally {
    server.close();
  }
}

test("a tag that is not the version, or an address that is none, is refused", () => {
  for (const [args, message] of [
    [["--tag", "v0.0.0"], `the version is ${version}`],
    [["--url", "example"], "not an http or https address"],
  ]) {
    const { status, stderr } = spawnSync("node", ["scripts/package.js", ...args], { cwd: source, encoding: "utf8" });
    expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(existsSync(join(source, "release"))).toBe(false);
});

test("the zip holds all that its stamped manifest names, and plays a check", async ({ table }) => {
  const addresses = ["--repository", "https://example.com/owner/name", "--url", "https://example.com/v1/"];
  run(source, "npm", "run", "package", "--", ...addresses, "--tag", `v${version}`, "--verified", "14.371");
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(source, "release/npc-affinity.zip"))))) {
    mkdirSync(dirname(join(unzipped, path)), { recursive: true });
    writeFileSync(join(unzipped, path), bytes);
  }
  const { manifest, packs } = await readModule(unzipped);
  expect(manifest).toEqual(JSON.parse(readFileSync(join(source, "release/module.json"), "utf8")));
  expect(manifest).toMatchObject({
    version,
    compatibility: { verified: "14.371" },
    bugs: "https://example.com/owner/name/issues",
    manifest: "https://example.com/v1/module.json",
    download: "https://example.com/v1/npc-affinity.zip",
  });
  const paths = [
    manifest.license,
    "THIRD-PARTY-NOTICES.md",
    ...manifest.esmodules,
    ...manifest.styles,
    ...[...manifest.languages, ...manifest.packs].map(({ path }) => path),
  ];
  expect(paths.filter((path) => !existsSync(join(unzipped, path)))).toEqual([]);
  expect(packs[0].documents).toHaveLength(readdirSync("packs/macros").length);

  await expectToPlay(table, unzipped);
});

/** Installs the package in a new project, which must then hold the same module as the zip, and play by its rules. */
async function expectToInstall(table, project, ...args) {
  const bot = join(scratch, project);
  mkdirSync(bot);
  writeFileSync(join(bot, "package.json"), '{"type": "module"}');
  run(bot, "npm", "install", "--no-audit", ...args);
  const installed = join(bot, "node_modules/npc-affinity/dist");
  expect(filesIn(installed)).toEqual(filesIn(unzipped));
  await expectToPlay(table, installed);

  const [basic, withSet] = [...readFileSync("docs/api.md", "utf8").matchAll(/```ts\n(import .*?)```/gs)].map(
    ([, code]) => code,
  );
  writeFileSync(
    join(bot, "bot.ts"),
    `${basic}\n// @ts-expect-error\nexport const wrong: number = standing(holder, "aria", moment).degree;\n`,
  );
  writeFileSync(join(bot, "odds.ts"), withSet);
  const strict = ["--strict", "--module", "nodenext", "--target", "es2023"];
  run(bot, "node", resolve("node_modules/typescript/bin/tsc"), ...strict, "bot.ts", "odds.ts");
  expect(run(bot, "node", "bot.js")).toBe("positive\nneutral\n");
  expect(stripVTControlCharacters(run(bot, "node", "odds.js"))).toBe("0.3\nneutral\n");
}

test("installed from a tarball, it plays a check, and its rules run in Node with types", async ({ table }) => {
  for (const built of ["dist", "lib"]) rmSync(join(source, built), { recursive: true });
  run(source, "npm", "pack", "--pack-destination", scratch);
  await expectToInstall(table, "from-tarball", "--offline", join(scratch, `npc-affinity-${version}.tgz`));
});

test("installed from a git URL, it builds itself and does the same", async ({ table }) => {
  rmSync(join(source, "node_modules"));
  cpSync("package-lock.json", join(source, "package-lock.json"));
  run(source, "git", "init");
  run(source, "git", "add", ".");
  run(source, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-m", "Release");
  await expectToInstall(table, "from-git", "--prefer-offline", `git+${pathToFileURL(source).href}`);
});
