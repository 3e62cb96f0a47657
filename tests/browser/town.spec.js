// From an empty world to the duke's door, by real clicks.
import { fireDeed, openJournal, writeJournal } from "./journal.js";
import { drag, entry, expect, test } from "./table.js";
import { addCharacters, button, editor, webNode, edgeLabel, openBoard, openRoom, pick, step, windowOf } from "./ui.js";

const TOWN = `Name, Role, Faction, Attitude
Duke Orsen, Duke, Court, neutral
Lady Ysolde, Chancellor, Court, negative
Piers, Herald, Court, dislike
Avice, Lady in waiting, Court, neutral
Captain Hale, Captain, Town Watch, neutral
Dob, Watchman, Town Watch, negative
Wat, Watchman, Town Watch, hostile
Hugh, Gaoler, Town Watch, dislike
Edda, Guild mistress, Dyers' Guild, positive
Col, Dyer, Dyers' Guild, positive
Maud, Dyer, Dyers' Guild, neutral
Tam, Apprentice, Dyers' Guild, friendly
Agnes, Weaver, Dyers' Guild, neutral
Rafe, Fence, Black Lantern (secret), negative
Sib, Cutpurse, Black Lantern (secret), dislike
Giles, Smuggler, Black Lantern, neutral
Odo, Innkeeper, , neutral
Nan, Herbalist, , positive
Pip, Ferryman, , neutral
Emmot, Beggar, , neutral`;

for (const [system, core] of [
  ["generic", 13],
  ["dnd5e", 14],
]) {
  test(`a town is pasted, tied, moved by a deed and asked, and leads to the duke, in ${system}`, async ({ table }) => {
    const gm = await table.empty().join("Gamemaster", { system, core });
    // What a GM makes in Foundry's own windows, which the sandbox lacks.
    await addCharacters(gm, ["Aria", "Borin"]);
    await gm.evaluate(async () => (await Scene.create({ name: "The market", active: true })).view());
    await writeJournal(gm, "Prep", { Fire: "<p>@Deed[Dyers' Guild +2, Wat -1]{Put out the fire}</p>" });
    const close = (window) => button(window, "Close window").click();

    let board = await openBoard(gm);
    await button(board, "Add people").click();
    await windowOf(gm, "add-people").getByLabel("A name, or a list").fill(TOWN);
    await windowOf(gm, "add-people").getByRole("button", { name: "Add", exact: true }).click();
    await expect(board.locator(".aff-last")).toContainText("20 NPCs added");
    await expect(board.getByText("20 NPCs", { exact: true })).toBeVisible();

    await button(board, "Web").click();
    for (const faction of ["Court", "Town Watch", "Dyers' Guild"]) await webNode(board, faction).click();
    for (const [name, subject, degree] of [
      ["Duke Orsen", "Captain Hale", "Helpful"],
      ["Captain Hale", "Edda", "Friendly"],
      ["Duke Orsen", "Piers", "Devoted"],
    ]) {
      await drag(gm, webNode(board, name), webNode(board, subject));
      await step(editor(gm), degree).click();
      await expect(edgeLabel(board, name, subject)).toHaveAttribute("aria-label", new RegExp(`is ${degree}`));
      await button(editor(gm), "Close").click();
    }
    await close(board);

    const journal = await openJournal(gm, "Prep");
    await fireDeed(journal, "Put out the fire");
    await close(journal);

    const map = await gm.locator("#background").boundingBox();
    for (const [at, name] of ["Edda", "Odo", "Wat"].entries())
      await drag(gm, entry(gm, name), { x: map.x + (map.width * (at + 1)) / 4, y: map.y + map.height / 2 });
    const room = await openRoom(gm);
    await button(room, "Ask the room").click();
    await expect(room.locator(".aff-answers")).toHaveText([
      /Offers it\s+Edda\s+Helpful/,
      /For pay\s+Odo\s+Neutral/,
      /Refuses\s+Wat\s+Enraged/,
    ]);
    await close(room);

    board = await openBoard(gm);
    await button(board, "Web").click();
    await button(board, "Who can introduce us?").click();
    await pick(gm, "Duke Orsen");
    await expect(board.locator(".aff-chain")).toHaveText(
      /^\s*Aria\s+Helpful\s+Edda\s+Friendly\s+Captain Hale\s+Helpful\s+Duke Orsen\s*$/,
    );
  });
}
