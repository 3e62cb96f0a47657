// Faults that the simulation has found, each in as few steps as show it.
import { expect, test, vi } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable, plain } from "./table.js";

const code = await bundle("tests/world/inside.js", "iife");

/** Restores a GM's backup into another world with the same people, and gives that world's GM. */
async function restored(gm) {
  const other = await openTable().join();
  await other.api.importData(await gm.api.exportData("json"));
  return other;
}

const rowsOf = async ({ api }) =>
  plain(await api.log())
    .map((row) => JSON.stringify(row))
    .sort();

test("a restore keeps a merged person's part in a deed that also reached their heir", async () => {
  const gm = await openTable().join();
  const effects = [gm.marta, gm.silas].map((who) => ({ who, steps: 1 }));
  await gm.api.recordDeed({ doers: [gm.aria], text: "Saved the ferry", effects });
  await gm.api.samePerson(gm.marta, gm.silas);
  expect(await rowsOf(await restored(gm))).toEqual(await rowsOf(gm));
});

const isIntent = ({ address }) => address?.type === "User";

test("a merge does not adopt a record that has been changed since it was planned", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: isIntent });
  const other = await table.join("Assistant");
  await gm.api.set(gm.marta, gm.aria, "hostile");
  const merged = gm.api.samePerson(gm.marta, gm.silas);
  await gm.held;
  const id = await other.api.set(other.silas, other.aria, "devoted");
  gm.release();
  await merged;
  expect(gm.api.get(gm.silas, gm.aria).degree).toBe("devoted");
  expect((await gm.api.log()).find((row) => row.id === id).status).toBe("stands");
});

test("a backup from before a merge gives the heir their own relations, and the other's where they had none", async () => {
  const table = openTable();
  const gm = await table.join();
  await gm.api.set(gm.marta, gm.aria, "friendly");
  await gm.api.set(gm.silas, gm.aria, "hostile");
  await gm.api.set(gm.silas, gm.borin, "dislike");
  const backup = await gm.api.exportData("json");
  const { uuid } = gm.silas;
  await gm.silas.delete();
  await table.settled();
  await gm.api.samePerson(uuid, gm.marta);
  for (const subject of [gm.aria, gm.borin]) await gm.api.set(gm.marta, subject, "devoted");
  await gm.api.importData(backup);
  expect([gm.aria, gm.borin].map((subject) => gm.api.get(gm.marta, subject).degree)).toEqual(["friendly", "dislike"]);
});

test("a deed whose NPC is replaced while it waits moves them from where they then stand", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: isIntent });
  const other = await table.join("Assistant");
  const effects = [gm.marta, gm.silas].map((who) => ({ who, steps: 1 }));
  const recorded = gm.api.recordDeed({ doers: [gm.aria], text: "Saved the ferry", effects });
  await gm.held;
  await other.Actor.create(other.marta.toObject(), { keepId: true });
  await other.api.set(other.marta, other.aria, "hostile");
  gm.release();
  await recorded;
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("dislike");
});

test("a deed that a GM's second tab finishes while the first is still at it moves nobody twice", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: ({ action }) => action === "delta" });
  const second = await table.join("Gamemaster", { code });
  await gm.api.set(gm.marta, gm.aria, "neutral");
  const effects = [gm.doorGuard, gm.marta].map((who) => ({ who, steps: 1 }));
  const recorded = gm.api.recordDeed({ doers: [gm.aria], text: "Saved the ferry", effects });
  await gm.held;
  await second.sandbox.settled();
  await second.inside.finishChange(second.inside.unfinishedChanges()[0].id);
  gm.release();
  await recorded;
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
});

test("a journal entry that two tabs make again keeps what was stored between the two", async () => {
  const table = openTable();
  const first = await table.join("Gamemaster", { code });
  const id = await first.inside.addFaction("Choir").then(() => first.inside.factions()[0].id);
  const slow = await table.join("Gamemaster", { holds: ({ action }) => action === "create" });
  await first.game.journal.get(id).delete({ noHook: true });
  await slow.held;
  await vi.waitFor(() => first.api.set({ faction: "Choir" }, first.aria, "devoted"));
  first.leave();
  slow.release();
  await table.settled();
  expect(slow.api.get({ faction: "Choir" }, slow.aria).degree).toBe("devoted");
});

test("an assistant archives a deleted NPC, though a GM who never saw them has joined since", async () => {
  const table = openTable();
  const timers = new Set();
  let now = Date.now();
  const clock = {
    now: () => now,
    setTimeout: (run) => timers.add(run) && run,
    clearTimeout: (run) => timers.delete(run),
  };
  const assistant = await table.join("Assistant", { clock });
  const { uuid } = assistant.marta;
  await assistant.api.set(uuid, assistant.aria, "hostile");
  assistant.sandbox.rejectWrites({ type: "JournalEntry" });
  await assistant.marta.delete();
  await table.settled();
  const gm = await table.join();
  await table.settled();
  now += 60_000;
  for (const run of [...timers]) run();
  await table.settled();
  expect(await gm.api.log({ npc: uuid })).toHaveLength(1);
});

test("records that are put back leave a new change alone, though its GM's clock is behind", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: ({ address }) => address?.type === "JournalEntry" });
  const other = await table.join("Assistant", { clock: { setTimeout, clearTimeout, now: () => Date.now() - 5000 } });
  const data = other.marta.toObject();
  await other.api.set(other.marta, other.aria, "hostile");
  await other.Actor.create(data, { keepId: true });
  await gm.held;
  await other.api.set(other.marta, other.aria, "devoted");
  gm.release();
  await table.settled();
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("devoted");
});

test("undoing a restore leaves the entries that another brought while it waited", async () => {
  const source = await openTable().join();
  await source.api.set(source.marta, source.aria, "hostile", { reason: "Broke a jug" });
  await source.api.set(source.silas, source.aria, "friendly");
  const backup = await source.api.exportData("json");
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: isIntent });
  const other = await table.join("Assistant");
  const imported = gm.api.importData(backup);
  await gm.held;
  await other.api.importData(backup);
  gm.release();
  const { id } = await imported;
  if (id) await gm.api.undoChange(id);
  expect(await rowsOf(gm)).toEqual(await rowsOf(source));
});

test("a merge that two GMs make at once can be undone", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: isIntent });
  const slow = await table.join("Assistant", { holds: ({ address }) => address?.type === "Actor" });
  const before = gm.api.get(gm.silas, gm.aria).degree;
  await gm.api.set(gm.marta, gm.aria, "enraged");
  await table.settled();
  const first = gm.api.samePerson(gm.marta, gm.silas);
  await gm.held;
  const second = slow.api.samePerson(slow.marta, slow.silas);
  await slow.held;
  gm.release();
  await first;
  slow.release();
  await second;
  await table.settled();
  for (const id of [first, second]) expect(plain(await gm.api.undoChange(await id)).left).toEqual([]);
  expect(gm.api.get(gm.silas, gm.aria).degree).toBe(before);
});

test("a change that reaches an actor just before Undo deletes it is in the archive", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", { holds: ({ action }) => action === "delete" });
  const other = await table.join("Assistant");
  const { id } = await gm.api.importData("Name,Aria\nWat,friendly", { create: true });
  const { uuid } = gm.game.actors.getName("Wat");
  const undone = gm.api.undoChange(id);
  await gm.held;
  const late = await other.api.set(uuid, other.borin, "hostile");
  gm.release();
  await undone;
  expect((await gm.api.log({ npc: uuid })).map((row) => row.id)).toContain(late);
});

test("a restore keeps the names of two factions that share one", async () => {
  const gm = await openTable().join("Gamemaster", { code });
  for (const name of ["Choir", "Ferrymen"]) await gm.inside.addFaction(name);
  await gm.game.journal.getName("Ferrymen").update({ name: "Choir" });
  const { game } = await restored(gm);
  expect(game.journal.filter(({ name }) => name === "Choir")).toHaveLength(2);
});

test("a restore that was cut short can be finished, though the archive has its people already", async () => {
  const source = await openTable().join();
  const { id: paste } = await source.api.importData("Name,Aria\nOdo,hostile", { create: true });
  await source.api.undoChange(paste);
  await source.api.set(source.marta, source.aria, "devoted");
  const gm = await openTable().join("Gamemaster", { code });
  gm.sandbox.rejectWrites({ type: "Actor" });
  const { id } = await gm.api.importData(await source.api.exportData("json"));
  expect(gm.inside.unfinishedChanges()).toHaveLength(1);
  await gm.inside.finishChange(id);
  expect(gm.inside.unfinishedChanges()).toHaveLength(0);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("devoted");
});
