// Nothing is lost when the GM deletes someone, a scene or the module's own journal entries, or restores a backup.
import { readFile } from "node:fs/promises";
import { fireDeed, journalEntry, openJournal, preparedDeed, writeJournal } from "./journal.js";
import { expect, openSheet, reload, settled, test } from "./table.js";
import {
  advance,
  answer,
  api,
  button,
  card,
  chronicleLine,
  closeWindow,
  deleteActor,
  deleteJournalEntry,
  deleteJournalFolder,
  deleteScene,
  expectStanding,
  known,
  MARTA,
  openBoard,
  openPeople,
  openPerson,
  openImport,
  openTab,
  pick,
  question,
  told,
  windowOf,
} from "./ui.js";

const [SILAS, BRANNOC] = ["Silas the Fence", "Old Brannoc"];
const GUILD = { faction: "Guild" };

const archived = (board, name) => board.getByRole("group", { name, exact: true });

/** Records a deed of the party's that the players may know of. */
const sharedDeed = (gm, text, name, steps) =>
  gm.evaluate(
    ([text, name, steps]) => {
      const who = game.actors.getName(name) ?? canvas.scene.tokens.getName(name);
      return game.modules.get("npc-affinity").api.recordDeed({ text, shared: true, effects: [{ who, steps }] });
    },
    [text, name, steps],
  );

/** Reads the recap since the beginning, for the GM and then for the players. */
async function recaps(gm) {
  await button(await openTab(gm, "Chronicle"), /^Recap$/).click();
  const recap = windowOf(gm, "recap");
  await recap.getByLabel("Covers").selectOption("The whole campaign");
  const texts = [];
  for (const [audience, note] of [
    ["The GM", "Only GMs can open"],
    ["All players", "The players can open"],
  ]) {
    await recap.getByRole("combobox", { name: "For" }).selectOption(audience);
    await expect(recap).toContainText(note);
    texts.push(await recap.locator(".aff-recap").innerText());
  }
  await closeWindow(recap);
  return texts;
}

test("a dead NPC and a deleted scene keep their story, until the GM removes it for good", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  for (const npc of [BRANNOC, "Door Guard"]) await api(gm, "introduce", npc);
  await sharedDeed(gm, "Sat with him at the end", BRANNOC, 2);
  await sharedDeed(gm, "Bribed the doorman", "Door Guard", 1);
  const sheet = await openSheet(gm, BRANNOC);
  const window = await openPerson(sheet, "Details");
  await window.getByLabel("Dead or departed", { exact: true }).check();
  await window.getByRole("button", { name: "Players", exact: true }).click();
  await button(window, "Tell the players they are dead or departed").click();
  for (const each of [window, sheet]) await closeWindow(each);
  const board = await openBoard(gm);
  await expect(button(board, "Archive")).toHaveCount(0);

  await deleteActor(gm, BRANNOC);
  await expect(button(board, "Archive")).toBeVisible();
  await closeWindow(board);
  await deleteScene(gm, "The Gilded Goose");
  await openTab(gm, "Chronicle");
  await expect(chronicleLine(board, "Sat with him at the end")).toContainText(BRANNOC);
  await expect(chronicleLine(board, "Bribed the doorman")).toContainText("Door Guard");
  for (const recap of await recaps(gm))
    for (const text of [BRANNOC, "Sat with him at the end", "Door Guard", "Bribed the doorman"])
      expect(recap).toContain(text);
  const people = await openPeople(player);
  await expect(known(people, "Door Guard")).toContainText("Bribed the doorman");
  await people.getByLabel(/dead (or|and) departed/i).check();
  await expect(known(people, BRANNOC)).toContainText("Sat with him at the end");

  await reload(gm);
  await openTab(gm, "Archive");
  await expect(archived(board, "Door Guard")).toContainText("NPC · The Gilded Goose · Deleted");
  await button(archived(board, BRANNOC), "Story").click();
  await expect(chronicleLine(archived(board, BRANNOC), "Sat with him at the end")).toBeVisible();
  await expect(archived(board, BRANNOC).locator(".aff-visit", { hasText: BRANNOC }).first()).toBeVisible();
  await expect(archived(board, BRANNOC).locator("button.aff-visit")).toHaveCount(0);
  await expect(chronicleLine(board, "Bribed the doorman")).toHaveCount(0);

  await button(board, `Remove ${BRANNOC} permanently`).click();
  await expect(question(gm)).toContainText("It cannot be undone.");
  await answer(gm, "Cancel");
  await button(board, `Remove ${BRANNOC} permanently`).click();
  await answer(gm, "Remove permanently");
  await expect(archived(board, BRANNOC)).toHaveCount(0);
  await openTab(gm, "Chronicle");
  await expect(chronicleLine(board, "Bribed the doorman")).toBeVisible();
  await expect(chronicleLine(board, "Sat with him at the end")).toHaveCount(0);
  await expect(people).not.toContainText("Sat with him at the end");
});

test("deleting a faction's journal entry offers the removal that can be undone", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "set", GUILD, "Aria", "hostile");
  await deleteJournalEntry(gm, "Guild");
  await expect(question(gm)).toContainText("This journal entry holds the faction Guild.");
  await answer(gm, "Cancel");
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile" });

  await deleteJournalEntry(gm, "Guild");
  await answer(gm, "Delete the faction");
  await told(gm, "open the Archive tab");
  await expectStanding(gm, MARTA, "Aria", { degree: "neutral" });
  await deleteJournalEntry(gm, "Guild");
  await expect(journalEntry(gm, "Guild")).toHaveCount(1);

  const board = await openTab(gm, "Archive");
  await button(archived(board, "Guild"), "Story").click();
  await button(chronicleLine(board, "Deleted"), /^Undo/).click();
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile" });
  await expect(archived(board, "Guild")).toHaveCount(0);
  await closeWindow(board);

  await deleteJournalEntry(gm, "Guild");
  await answer(gm, "Delete the faction");
  await button(await openTab(gm, "Archive"), "Remove Guild permanently").click();
  await answer(gm, "Remove permanently");
  await settled(gm);
  await expect(journalEntry(gm, "Guild")).toHaveCount(0);
});

test("the module's folder and its own journal entry cannot be deleted in the sidebar", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await api(gm, "set", GUILD, "Aria", "hostile");
  await api(gm, "set", SILAS, "Aria", "friendly");
  await deleteActor(gm, SILAS);
  const journals = () => gm.evaluate(() => game.journal.map(({ name, folder }) => ({ name, folder: folder?.name })));
  const before = await journals();
  const own = before.find(({ name }) => name !== "Guild");

  await deleteJournalFolder(gm, own.folder);
  await told(gm, "cannot be deleted with its contents");
  await deleteJournalEntry(gm, own.name);
  await told(gm, "cannot be deleted here");
  await expect(question(gm)).toHaveCount(0);
  expect(await journals()).toEqual(before);
  await expectStanding(gm, MARTA, "Aria", { degree: "hostile" });
});

test("Same person shows a clash on its card, and asks about it in the archive", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "set", BRANNOC, "Borin", "devoted");
  await deleteActor(gm, "Borin");
  await createCharacter(gm, "Borin", "Player2");
  await expect(card(gm)).toContainText("Is this the Borin who was deleted?");
  await api(gm, "set", BRANNOC, "Borin", "dislike");
  const clash = /Old Brannoc.*Dislike stays, and Devoted is dropped/;
  await expect(card(gm)).toContainText(clash);

  const board = await openTab(gm, "Archive");
  for (const choice of ["Cancel", "Same person"]) {
    await button(archived(board, "Borin"), "Same person as").click();
    await pick(gm, "Borin");
    await expect(question(gm)).toContainText(clash);
    await answer(gm, choice);
  }
  await expect(board).toContainText("All that was held to and from the earlier Borin is now with Borin.");
  await expect(archived(board, "Borin")).toHaveCount(0);
  await expectStanding(gm, BRANNOC, "Borin", { degree: "dislike" });
  await expect(button(card(gm), "Same person")).toHaveCount(0);
});

const PREP = { Plans: "<p>@Deed[Guild -2; shared]{Burned the dye works}</p>" };

test("a page that is made again says that its deed was recorded before", async ({ table }) => {
  const gm = await table.join();
  await api(gm, "joinFaction", MARTA, "Guild");
  await writeJournal(gm, "Prep", PREP);
  const sheet = await openJournal(gm, "Prep");
  await fireDeed(sheet, "Burned the dye works");
  await closeWindow(sheet);
  await deleteJournalEntry(gm, "Prep");

  await writeJournal(gm, "Prep", PREP);
  const deed = preparedDeed(await openJournal(gm, "Prep"), "Burned the dye works");
  await expect(deed).toContainText("The same deed was recorded before");
  await expect(button(deed, "Record again")).toBeEnabled();
  await button(card(gm), "Undo the deed").click();
  await expect(deed).not.toContainText("recorded before");
  await expect(button(deed, /^Record$/)).toBeEnabled();
});

function createCharacter(gm, name, user) {
  return gm.evaluate(
    async ([name, user]) => {
      const player = game.users.getName(user);
      const img = `sandbox/art/${name.toLowerCase()}.svg`;
      const { id } = await Actor.create({ name, type: "character", img, ownership: { [player.id]: 3 } });
      if (!player.character) await player.update({ character: id });
    },
    [name, user],
  );
}

const PARTY = { Aria: "Player1", Borin: "Player2", Cass: "Player2" };

/** What the GM and a player can read of the campaign. The restore's own lines are left out of the chronicle. */
async function story(gm, player) {
  await settled(gm, player);
  const board = await openTab(gm, "Chronicle");
  const lines = await board.locator(".aff-chronicle-item").allInnerTexts();
  const [, forPlayers] = await recaps(gm);
  const people = await (await openPeople(player)).locator(".aff-known").allInnerTexts();
  const relations = [MARTA, SILAS].flatMap((npc) => Object.keys(PARTY).map((name) => [npc, name]));
  return {
    lines: lines.filter((line) => !/^(Import|Same person)/.test(line)),
    forPlayers,
    people,
    degrees: await Promise.all(relations.map(async (pair) => (await api(gm, "get", ...pair)).degree)),
  };
}

for (const order of ["before", "after", "after, all at once"]) {
  test(`a backup restores the same story in an empty world, with the characters made ${order}`, async ({ table }) => {
    test.slow();
    const [gm, player] = [await table.join(), await table.join("Player1")];
    await api(gm, "joinFaction", MARTA, "Guild");
    for (const npc of [MARTA, SILAS, BRANNOC]) await api(gm, "introduce", npc);
    await api(gm, "shareReason", await api(gm, "set", SILAS, "Aria", "helpful", { reason: "Paid in gold" }));
    await sharedDeed(gm, "Sat with him at the end", BRANNOC, 2);
    await deleteActor(gm, BRANNOC);
    await advance(gm, 86_400);
    await writeJournal(gm, "Prep", PREP);
    const sheet = await openJournal(gm, "Prep");
    await fireDeed(sheet, "Burned the dye works");
    await closeWindow(sheet);
    const before = await story(gm, player);
    expect(before.people.join()).toMatch(/Paid in gold/);
    const exportButton = button(await openImport(gm), "Everything (JSON)");
    const [download] = await Promise.all([gm.waitForEvent("download"), exportButton.click()]);

    const [newGm, newPlayer] = [await table.empty().join(), await table.join("Player1")];
    await advance(newGm, await gm.evaluate(() => game.time.worldTime));
    if (order === "before") for (const [name, user] of Object.entries(PARTY)) await createCharacter(newGm, name, user);
    const board = await openImport(newGm);
    const file = { name: "backup.json", mimeType: "text/plain", buffer: await readFile(await download.path()) };
    await board.getByLabel("A JSON export").setInputFiles(file);
    await board.getByLabel("Make those that are missing").check();
    await button(board, /^Import$/).click();
    await expect(button(board, /^Undo/)).toBeEnabled();
    if (order === "after") {
      await openTab(newGm, "Archive");
      await expect(archived(board, "Aria")).toContainText("From a backup, and not in this world yet");
      await closeWindow(board);
      for (const [name, user] of Object.entries(PARTY)) {
        await createCharacter(newGm, name, user);
        const offer = newGm.locator("#chat .aff-card").filter({ hasText: name });
        await button(offer, "Same person").click();
        await expect(offer).toContainText(`${name} is the same person`);
      }
    }

    if (order === "after, all at once") {
      await closeWindow(board);
      const party = await gm.evaluate(() =>
        game.actors.filter(({ type }) => type === "character").map((actor) => actor.toObject()),
      );
      await newGm.evaluate(async (party) => {
        const [aria] = await Actor.createDocuments(party.map((data) => ({ ...data, flags: {} })));
        await game.users.getName("Player1").update({ character: aria.id });
      }, party);
      await expect(card(newGm)).toContainText("Aria, Borin, and Cass");
      await button(card(newGm), "Same person").click();
      await expect(card(newGm)).toContainText("These 3 are the same people");
    }

    expect(await story(newGm, newPlayer)).toEqual(before);
    await openTab(newGm, "Archive");
    await expect(board.locator(".aff-archived")).toHaveText([/Old Brannoc/]);
    await closeWindow(board);
    await writeJournal(newGm, "Prep", PREP);
    await expect(await openJournal(newGm, "Prep")).toContainText("The same deed was recorded before");
  });
}
