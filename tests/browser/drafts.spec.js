// Text that has been typed and not stored outlives its window and the page.
import { expect, reload, say, settled, test } from "./table.js";
import { api, button, markup, MARTA, openPeople, personWindow, told, windowOf } from "./ui.js";

const LONG = "x".repeat(2001);
const drafts = (page) => page.evaluate(() => game.settings.get("npc-affinity", "drafts"));
const openNote = async (player) => (await openPeople(player)).getByLabel(`Your notes on ${MARTA}`);

async function openDossier(gm, name = "Marta") {
  await say(gm, `/affinity ${name}`);
  await expect(personWindow(gm)).toBeVisible();
  return personWindow(gm);
}

/** Reloads as after a crash, so that the browser cannot save a field by taking the focus from it. */
async function reloadUnsaved(page) {
  await page.evaluate(() => sandbox.holdWrites());
  await reload(page);
}

async function expectUnsaved(field, text) {
  await expect(field).toHaveValue(text);
  await expect(field).toHaveAttribute("aria-invalid", "true");
  await expect(field.locator("..")).toHaveAttribute("data-refused", /^Not saved/);
}

async function save(field) {
  await field.click();
  await field.press("Tab");
  await expect(field).not.toHaveAttribute("aria-invalid");
  await expect.poll(() => drafts(field.page())).toEqual([]);
}

test("a player's note outlives a reload, stays with its person, and puts no key on the page", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "introduce", MARTA);
  await (await openNote(player)).pressSequentially("Ask about the cellar");
  await reloadUnsaved(player);
  // Someone newer now comes first in the list, and gets the handle that Marta had.
  await gm.evaluate(() => game.time.advance(60));
  await api(gm, "introduce", "Old Brannoc");
  await settled(gm, player);
  const note = await openNote(player);
  await expectUnsaved(note, "Ask about the cellar");
  await expect(player.getByLabel("Your notes on Old Brannoc")).toHaveValue("");
  const id = await gm.evaluate((name) => game.actors.getName(name).id, MARTA);
  expect(await markup(player)).not.toContain(`Actor_${id}`);
  expect(await windowOf(player, "people").innerHTML()).not.toContain(id);
  await save(note);
  await expect(await openNote(await table.join("Player1"))).toHaveValue("Ask about the cellar");
});

test("a dossier's note that is too long outlives its window and a reload, until it is put right", async ({ table }) => {
  const gm = await table.join();
  const dossier = await openDossier(gm);
  const notes = dossier.getByLabel("Notes");
  await notes.fill(LONG);
  await button(dossier, "Close window").click();
  await told(gm, "2000");
  await expect(dossier).toHaveCount(0);
  await openDossier(gm, "Silas");
  await expect(notes).toHaveValue("");
  await button(dossier, "Close window").click();
  await expect(dossier).toHaveCount(0);
  await openDossier(gm);
  await expectUnsaved(notes, LONG);
  await reload(gm);
  await openDossier(gm);
  await expectUnsaved(notes, LONG);
  await notes.fill("Shorter");
  await save(notes);
  expect(await api(gm, "exportData", "json")).toContain("Shorter");
});

test("typing in a dossier writes nothing to the world, and a failed write loses nothing", async ({ table }) => {
  const gm = await table.join();
  const role = (await openDossier(gm)).getByRole("textbox", { name: "Occupation" });
  await settled(gm);
  await gm.evaluate(() => sandbox.resetStats());
  await role.pressSequentially("Smuggler");
  expect(await gm.evaluate(() => sandbox.stats.writes)).toBe(0);
  await gm.evaluate(() => sandbox.rejectWrites());
  await role.press("Enter");
  await expectUnsaved(role, "Smuggler");
  await reloadUnsaved(gm);
  await openDossier(gm);
  await expectUnsaved(role, "Smuggler");
  await save(role);
});

test("a draft does not hide what another GM has saved since", async ({ table }) => {
  const [gm, assistant] = [await table.join(), await table.join("Assistant")];
  const wants = (await openDossier(gm)).getByRole("textbox", { name: "Wants" });
  await wants.fill("A new roof");
  await reloadUnsaved(gm);
  const theirs = (await openDossier(assistant)).getByRole("textbox", { name: "Wants" });
  await theirs.fill("Her son back");
  await save(theirs);
  await settled(assistant, gm);
  await openDossier(gm);
  await expectUnsaved(wants, "Her son back\nA new roof");
  await save(wants);
  await expect(theirs).toHaveValue("Her son back\nA new roof");
});

test("in a browser that they share, a draft is shown to no other user and in no other world", async ({ table }) => {
  const gm = await table.join();
  await (await openDossier(gm)).getByLabel("Notes").fill("Mine alone");
  // Each seat of the sandbox has client settings of its own, so they are copied to stand for one browser's.
  const kept = await drafts(gm);
  expect(kept).toHaveLength(1);
  for (const [user, world, shown] of [
    ["Assistant", "sandbox", ""],
    ["Gamemaster", "another", ""],
    ["Gamemaster", "sandbox", "Mine alone"],
  ]) {
    const page = await table.join(user);
    await page.evaluate((id) => void (game.world.id = id), world);
    await page.evaluate((kept) => game.settings.set("npc-affinity", "drafts", [null, "junk", ...kept]), kept);
    await expect((await openDossier(page)).getByLabel("Notes")).toHaveValue(shown);
  }
});
