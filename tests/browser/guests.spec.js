// What the windows and the cards of an influence encounter show as its guests change.
import { openFromHeader } from "./sheet-header.js";
import { expect, openSheet, settled, test } from "./table.js";
import { card, openRoom, personWindow, windowOf } from "./ui.js";

const theirRoom = (player) => windowOf(player, "players-room");

/** Opens the dialog for the guests, lets `edit` change them, and saves it. */
async function editGuests(gm, edit) {
  await windowOf(gm, "room").locator("[data-affinity=encounter]").click();
  const setup = windowOf(gm, "encounter-setup");
  await edit(setup);
  await setup.locator("[data-affinity=start]").click();
  await expect(setup).toHaveCount(0);
}

async function openBanquet(table) {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await gm.evaluate(async () => {
    const { id } = await Actor.create({ name: "Duke Varro", type: "npc" });
    const token = { name: "Beggar", actorId: id, actorLink: true, displayName: 30, x: 300, y: 700 };
    await canvas.scene.createEmbeddedDocuments("Token", [token]);
  });
  await openRoom(gm);
  await editGuests(gm, async (setup) => {
    for (const name of ["Old Brannoc", "Duke Varro"])
      await setup.getByRole("group", { name }).getByRole("checkbox").check();
  });
  const beggar = theirRoom(player).getByRole("group", { name: "Beggar" });
  await expect(beggar).toBeVisible();
  return { gm, player, beggar };
}

test("an attempt's card does not take the name under which its guest comes back", async ({ table }) => {
  const { gm, player, beggar } = await openBanquet(table);
  await beggar.getByRole("textbox").fill("Crafting");
  await beggar.locator("[data-affinity=rollAny][value=influence]").click();
  await expect(card(player)).toContainText("Beggar, round 1");
  const duke = (setup) => setup.getByRole("group", { name: "Duke Varro" }).getByRole("checkbox");
  await editGuests(gm, (setup) => duke(setup).uncheck());
  await gm.evaluate(() =>
    canvas.scene.tokens
      .getName("Beggar")
      .update({ name: "Duke Varro" })
      .then(() => null),
  );
  await editGuests(gm, (setup) => duke(setup).check());
  await expect(theirRoom(player)).toContainText("Duke Varro");
  await settled(gm, player);
  await expect(card(player)).not.toContainText("Duke");
});

for (const name of ["Old Brannoc", "Duke Varro"])
  test(`each guest keeps one row of buttons when something is learnt of ${name}`, async ({ table }) => {
    const { gm, player } = await openBanquet(table);
    await gm.evaluate(async (name) => {
      const { api } = game.modules.get("npc-affinity");
      await api.revealFact(await api.addFact(game.actors.getName(name), { text: "Likes soup" }));
    }, name);
    await expect(theirRoom(player)).toContainText("Likes soup");
    const rows = await theirRoom(player)
      .locator(".aff-players-guest")
      .evaluateAll((all) => all.map((guest) => guest.querySelectorAll(".aff-any-skill").length));
    expect(rows).toEqual([1, 1]);
  });

test("in the GM's room each guest keeps their own points and profile", async ({ table }) => {
  const { gm } = await openBanquet(table);
  const room = windowOf(gm, "room");
  const guests = ["Old Brannoc", "Duke Varro"].map((name) => room.getByRole("group", { name, exact: true }));
  const counts = (selector) => Promise.all(guests.map((guest) => guest.locator(selector).count()));
  for (const [turn, index] of [0, 1, 0, 1].entries()) {
    await guests[index].locator("[data-affinity=unfoldGuest]").click();
    await guests[index].locator("[data-affinity=correctInfluence][value='1']").click();
    await expect(guests[index].locator(".aff-guest-points > b")).toHaveText(turn < 2 ? "1" : "2");
    expect([await counts(".aff-guest"), await counts("[data-affinity=editProfile]")]).toEqual([
      [1, 1],
      [
        [1, 0],
        [1, 1],
        [0, 1],
        [0, 0],
      ][turn],
    ]);
  }
});

test("Chemistry toward a hidden NPC is not shown once they are deleted", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await gm.evaluate(async () => {
    const spy = await Actor.create({ name: "Spy", type: "npc" });
    await canvas.scene.createEmbeddedDocuments("Token", [{ actorId: spy.id, actorLink: true, hidden: true }]);
    await game.modules.get("npc-affinity").api.rollChemistry(game.actors.getName("Aria"), spy);
    await spy.delete();
  });
  await settled(gm, player);
  await openFromHeader(await openSheet(player, "Aria"));
  await expect(personWindow(player)).toBeVisible();
  await expect(personWindow(player)).not.toContainText("deleted");
});
