// Past each limit there is a refusal that names it, and whatever the module exports it can import.
import { expect, test } from "vitest";
import { MODULE, openTable, plain, refusal } from "./table.js";

const MEGABYTE = 1024 * 1024;
const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");
const filled = (megabytes, line) => line.repeat(Math.ceil((megabytes * MEGABYTE) / line.length));
const createNpcs = ({ Actor }, count, name = "Villager") =>
  Actor.createDocuments(Array.from({ length: count }, (_, index) => ({ name: `${name} ${index}`, type: "npc" })));

test.each([
  ["10 MB of a table", () => `Name,Role\n${filled(10, "Odo,smith\n")}`, /5 MB/],
  ["50 MB of a list", () => filled(50, "Odo\n"), /5 MB/],
  ["50 MB that only start as the export does", () => `NPC,Aria\r\n${filled(50, "Odo,friendly\r\n")}`, /5 MB/],
  ["10 MB in one open quotation", () => `NPC,Aria\r\n"${filled(10, "Odo ")}`, /5 MB/],
  ["6 MB in 3 million letters", () => filled(3, "é"), /5 MB/],
  ["a million short rows", () => filled(4, "Odo\n"), /5,000 rows/],
  ["a list of 5,001", () => lines(5001, (index) => `Odo ${index}`), /5,000 rows/],
  ["a list of 5,001 under the export's heading", () => `NPC\n${lines(5001, (index) => `Odo ${index}`)}`, /5,000 rows/],
  ["a table of 5,001", () => `Name,Role\n${lines(5001, (index) => `Odo ${index},smith`)}`, /5,000 rows/],
  ["JSON past 200 MB", () => `{"module":"${filled(200, "x")}"}`, /200 MB/],
])("an import of %s is refused with its limit", async (_name, make, limit) => {
  const { api, sandbox } = await openTable().join();
  const text = make();
  sandbox.resetStats();

  const error = await refusal(() => api.importData(text, { create: true, skipBadRows: true }));

  expect([error.code, error.message, sandbox.stats.writes]).toEqual(["badImport", expect.stringMatching(limit), 0]);
});

test("5,000 rows are read, however many lines their title, header, gaps and notes take", async () => {
  const { api } = await openTable().join();
  const text = `My town\nName,Notes\n${lines(5000, (index) => `Odo ${index},"Rows\nand swims"\n`)}`;
  expect((await api.importData(text, { skipBadRows: true })).skipped).toHaveLength(5000);
});

test("a backup may be larger than a table", async () => {
  const { api } = await openTable().join();
  const text = (await api.exportData("json")) + filled(6, " ");
  expect(plain((await api.importData(text)).skipped)).toEqual([]);
});

test.each([
  ["with a party", true],
  ["with no party", false],
])("the module's own grid %s imports past both limits of a table", { timeout: 60_000 }, async (_name, demo) => {
  const gm = await openTable({ demo }).join();
  await createNpcs(gm, 5100, `"Lucky", ${"o".repeat(1050)}`);
  const text = await gm.api.exportData("csv");
  expect(text.length).toBeGreaterThan(5 * MEGABYTE);
  expect(plain(await gm.api.importData(`\uFEFF${text}`))).toEqual({ changed: 0, skipped: [], failed: [] });
});

async function targetCrowd(gm, count) {
  const npcs = await createNpcs(gm, count);
  const data = npcs.map(({ id, name }) => ({ name, actorId: id, actorLink: true }));
  const tokens = await gm.canvas.scene.createEmbeddedDocuments("Token", data);
  gm.token("Aria").object.control();
  for (const token of tokens) token.object.setTarget(true, { releaseOthers: false });
  return tokens;
}

test.each(["unbound", "pf2e", "dnd2024"])("a speech to 201 NPCs is refused under %s", async (ruleSet) => {
  const gm = await openTable().join();
  await gm.set("ruleSet", ruleSet);
  await targetCrowd(gm, 201);
  await gm.sandbox.settled();
  gm.sandbox.resetStats();
  await gm.say("/social diplomacy");
  await gm.sandbox.settled();
  expect(gm.told()).toMatch(/1 to 200, and not 201/);
  expect(gm.sandbox.stats.writes).toBe(0);
});

test("a speech to 200 NPCs applies", async () => {
  const gm = await openTable().join();
  const tokens = await targetCrowd(gm, 200);
  gm.sandbox.dice([10, 10]);
  await gm.say("/social diplomacy");
  await expect
    .poll(() => tokens.map(({ actor }) => gm.result(actor)?.status), { timeout: 20_000 })
    .toEqual(tokens.map(() => "applied"));
});

test("a roll from a sheet with 201 targets is posted against nobody, and says why", async () => {
  const gm = await openTable({ system: "dnd5e" }).join();
  await gm.set("autoApply", true);
  await targetCrowd(gm, 201);
  await gm.aria.rollSkill({ skill: "per" }, { configure: false });
  await gm.sandbox.settled();
  expect(gm.told()).toMatch(/1 to 200, and not 201/);
  expect(plain(gm.game.messages.contents.at(-1).flags[MODULE].check[0])).toMatchObject({ npcs: [], auto: false });
});
