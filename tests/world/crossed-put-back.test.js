// Records that are put back, or archived a second time, never take the place of a change that has been made meanwhile.
import { expect, test, vi } from "vitest";
import { keyOf, MODULE, plain } from "./table.js";
import { archiveOf, openTown } from "./town.js";

const WORLD_JOURNAL = "npcAffinityWorld";

const isJournalUpdate = ({ action, address }) => action === "update" && address.type === "JournalEntry";

/** Gives the status of each change to an NPC, by its id. */
const statuses = async ({ api }, npc) =>
  Object.fromEntries(plain(await api.log({ npc })).map(({ id, status }) => [id, status]));

/** Opens a town in which Silas has been made Hostile and then deleted. */
async function withSilasArchived() {
  const town = await openTown();
  const id = await town.gm.api.set(town.gm.silas, town.gm.aria, "hostile");
  const { uuid } = await town.gm.silas.delete();
  await town.settled();
  return { ...town, id, uuid, key: uuid.replace(".", "_") };
}

/** Has the world journal replaced by a blank one while a GM's `work` on the archived Silas is on its way. */
async function crossBlankJournal(work) {
  const { gm: first, join, settled, id, uuid, key } = await withSilasArchived();
  first.leave();
  const gm = await join("Gamemaster", { holds: isJournalUpdate });
  const assistant = await join("Assistant");
  const working = work(gm, gm.inside.archivedAt(key), id);
  await gm.held;
  await assistant.JournalEntry.create({ _id: WORLD_JOURNAL, name: "Blank" }, { keepId: true });
  await vi.waitFor(() => expect(gm.game.journal.getName("Blank")).toBeDefined());
  gm.release();
  const result = await working;
  await settled();
  return { id, result, after: await statuses(gm, uuid) };
}

test("putting back the world journal keeps a change to someone in its archive that was on its way", async () => {
  const { id, result, after } = await crossBlankJournal(({ inside, aria }, silas) =>
    inside.commit(silas, [{ type: "set", subject: keyOf(aria), degree: "devoted" }]),
  );
  expect(after).toEqual({ [id]: "stands", [result.id]: "stands" });
});

test("putting back the world journal keeps an Undo that was on its way", async () => {
  const { id, after } = await crossBlankJournal(({ api }, _silas, id) => api.undoChange(id));
  expect(after).toEqual({ [id]: "undone" });
});

test("putting back the world journal keeps someone who has left its archive once, and is in it again", async () => {
  const { gm, settled, key } = await withSilasArchived();
  const journal = gm.game.journal.get(WORLD_JOURNAL);
  const { archive } = plain(journal.flags[MODULE]);
  await gm.inside.removeForGood(key);
  await gm.api.set(gm.brannoc, gm.aria, "friendly");
  await gm.brannoc.delete();
  await settled();
  await gm.JournalEntry.create({ ...journal.toObject(), flags: { [MODULE]: { archive } } }, { keepId: true });
  await settled();
  expect(archiveOf(gm)).toEqual(["Old Brannoc: deleted", "Silas the Fence: deleted"]);
});

/** Has an assistant's change to the door guard arrive after his actor has been deleted, and after `meanwhile`. */
async function crossDeletionOfActor({ before, meanwhile }) {
  const { gm, join, settled } = await openTown();
  const { uuid } = gm.token("Door Guard");
  const first = await gm.api.set(gm.doorGuard, gm.aria, "hostile");
  const assistant = await join("Assistant", { holds: ({ action }) => action === "delta" });
  const change = assistant.api.set(assistant.doorGuard, assistant.aria, "devoted");
  await assistant.held;
  const second = await before?.(gm);
  await gm.guard.delete();
  await vi.waitFor(() => expect(archiveOf(gm)).toEqual(["Door Guard: deleted"]));
  await meanwhile?.(gm, first);
  assistant.release();
  const late = await change;
  await settled();
  gm.leave();
  const next = await join();
  await settled();
  return { first, second, late, after: await statuses(next, uuid) };
}

test("a late write to a token whose actor is deleted takes no change away from the archive", async () => {
  const before = (gm) => gm.api.set(gm.doorGuard, gm.aria, "friendly");
  const { first, second, late, after } = await crossDeletionOfActor({ before });
  expect(after).toEqual({ [first]: "stands", [second]: "stands", [late]: "overwritten" });
});

test("a late write to a token whose actor is deleted does not bring back what was undone in the archive", async () => {
  const { first, late, after } = await crossDeletionOfActor({ meanwhile: (gm, id) => gm.api.undoChange(id) });
  expect(after).toEqual({ [first]: "undone", [late]: "overwritten" });
});

test("a late write to a token whose actor is deleted is archived, if nothing is in its way", async () => {
  const { first, late, after } = await crossDeletionOfActor({});
  expect(after).toEqual({ [first]: "stands", [late]: "stands" });
});

test("a late write to a token whose actor is deleted is archived without waiting for a reload", async () => {
  const { gm, join, settled } = await openTown();
  const { uuid } = gm.token("Door Guard");
  const first = await gm.api.set(gm.doorGuard, gm.aria, "hostile");
  gm.leave();
  const active = await join("Gamemaster", { holds: isJournalUpdate });
  const assistant = await join("Assistant", { holds: ({ action }) => action === "delta" });
  const change = assistant.api.set(assistant.doorGuard, assistant.aria, "devoted");
  await assistant.held;
  await active.guard.delete();
  await active.held;
  assistant.release();
  const late = await change;
  active.release();
  await settled();
  expect(await statuses(active, uuid)).toEqual({ [first]: "stands", [late]: "stands" });
});
