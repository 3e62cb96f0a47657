// People we know, as the page that players read between games.
import { expectNoViolations } from "./axe.js";
import { writeJournal } from "./journal.js";
import { expect, settled, test } from "./table.js";
import { advance, api, button, known, markup, MARTA, openPeople, setting, webNode, windowOf } from "./ui.js";

const [LADY, GUILD] = ["Lady Rosznar", { faction: "Dyers' Guild" }];
const DAY = 86_400;
const FINGER = 44;

const section = (people, name) => people.getByRole("region", { name, exact: true });
const goingAs = (people, name) => button(people.getByRole("group", { name: "Going as" }), name);
const tell = async (gm, who, fact) => api(gm, "revealFact", await api(gm, "addFact", who, fact));

/** Plays an evening in which Aria, as the lady, meets Marta, learns a secret and makes a promise. */
async function playEvening(gm) {
  await setting(gm, "playersSee", "degree");
  await api(gm, "joinFaction", MARTA, GUILD.faction);
  await api(gm, "set", MARTA, "Aria", "hostile");
  await api(gm, "wearAlias", "Aria", LADY);
  await api(gm, "introduce", MARTA);
  await gm.evaluate(
    async ([name, alias, faction, wait]) => {
      const { api } = game.modules.get("npc-affinity");
      const [marta, aria] = [game.actors.getName(name), game.actors.getName("Aria")];
      const due = game.time.worldTime + wait;
      await api.set(marta, { alias, of: aria }, "friendly");
      await api.addPromise({ from: aria, to: marta, text: "Find her brother", due, shared: true });
      await api.addPromise({ from: faction, to: "party", text: "A barge", shared: true });
      await api.addPromise({ from: marta, to: "party", text: "A knife in the dark" });
    },
    [MARTA, LADY, GUILD, 10 * DAY],
  );
  await api(gm, "addFact", MARTA, { label: "Secret", text: "Poisoned her husband" });
  await tell(gm, MARTA, { label: "Secret", text: "Waters the <b>ale</b>" });
  await tell(gm, GUILD, { label: "Meets", text: "In the drying loft" });
}

test("the page has the last session, what is owed and what was learnt, and follows the clock", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const people = await openPeople(player);
  await expect(people).toContainText("Aria has not met anyone yet");
  await playEvening(gm);

  await expect(section(people, "Last session")).toContainText("Secret: Waters the <b>ale</b>");
  await expect(section(people, "What we owe")).toContainText(/Find her brother.*Due in 10 days/s);
  await expect(section(people, "What we are owed")).toContainText("Dyers' Guild owes the party");
  await expect(known(people, MARTA)).toContainText(/Waters the <b>ale<\/b>.*Hostile.*Friendly\s*As Lady Rosznar/s);
  await expect(section(people, "Factions")).toContainText("In the drying loft");
  await advance(gm, 21 * DAY);
  await expect(section(people, "What we owe")).toContainText("Overdue by 11 days");
  expect(await markup(player)).not.toMatch(/Poisoned|knife/);

  await people.getByRole("searchbox").fill("loft");
  await expect(people.getByRole("region")).toHaveText([/Dyers' Guild/]);
  await people.getByRole("searchbox").fill("poisoned");
  await expect(people.getByRole("region")).toHaveText([/Nobody/]);

  await button(people, "Show as a web").click();
  await expect(webNode(player.locator(".npc-affinity-window"), `Aria as ${LADY}`)).toBeVisible();
});

test("one click puts an alias on or takes it off, and a double click does the same", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const people = await openPeople(player);
  await expect(people.getByRole("group", { name: "Going as" })).toHaveCount(0);
  await api(gm, "wearAlias", "Aria", LADY);
  await expect(goingAs(people, LADY)).toHaveAttribute("aria-pressed", "true");
  const place = await goingAs(people, LADY).boundingBox();

  await goingAs(people, "Aria").click();
  await expect(goingAs(people, "Aria")).toHaveAttribute("aria-pressed", "true");
  expect(await goingAs(people, LADY).boundingBox()).toEqual(place);
  await goingAs(people, LADY).dblclick();
  await settled(player, gm);
  await expect(people.locator("[aria-pressed=true]")).toHaveText(new RegExp(LADY));
});

test("a link is followed only where Foundry allows it, and is otherwise just its label", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  const map = await writeJournal(gm, "Harbour map", { Quay: "<p>Three piers.</p>" }, { default: 2 });
  const plot = await writeJournal(gm, "The murder plot", { Plan: "<p>At midnight.</p>" });
  await api(gm, "introduce", MARTA);
  await tell(gm, MARTA, { text: `Lives by @UUID[${map}]{the docks}, and hides @UUID[${plot}]{a letter}` });
  const marta = known(await openPeople(player), MARTA);
  await expect(marta).toContainText("Lives by the docks, and hides a letter");
  await expect(marta.locator(".aff-text-link")).toHaveText(["the docks"]);
  expect(await markup(player)).not.toMatch(new RegExp(`murder|${plot}`));

  await gm.evaluate((uuid) => fromUuidSync(uuid).update({ "ownership.default": 2 }), plot);
  await expect(marta.locator(".aff-text-link")).toHaveText(["the docks", "a letter"]);
  await button(marta, "the docks").click();
  await expect(player.getByRole("form", { name: "Harbour map", exact: true })).toContainText("Three piers.");
});

for (const [theme, viewport] of [
  ["light", { width: 768, height: 1024 }],
  ["dark", { width: 1024, height: 768 }],
]) {
  test.describe(`on a tablet that is ${viewport.width} wide, in the ${theme} theme`, () => {
    test.use({ viewport, hasTouch: true });

    test("the page fits when it is turned too, a finger can use it, and axe finds no violation", async ({ table }) => {
      const [gm, player] = [await table.join(), await table.join("Player1", { theme })];
      await playEvening(gm);
      await tell(gm, MARTA, { label: "Password", text: "Long".repeat(40) });
      await advance(gm, 21 * DAY);
      await settled(gm, player);
      const people = await openPeople(player);
      await expect(known(people, MARTA)).toContainText("Overdue");
      await expect(people.getByRole("searchbox")).not.toBeFocused();
      await goingAs(people, "Aria").tap();
      await expect(goingAs(people, "Aria")).toHaveAttribute("aria-pressed", "true");

      const tooSmall = await people
        .locator("button, input, select, textarea")
        .evaluateAll(
          (all, least) =>
            all
              .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < least)
              .map(({ outerHTML }) => outerHTML),
          FINGER,
        );
      expect(tooSmall).toEqual([]);
      await expectNoViolations(player);

      for (const size of [viewport, { width: viewport.height, height: viewport.width }]) {
        await player.setViewportSize(size);
        await expect(windowOf(player, "people")).toBeInViewport({ ratio: 1 });
        const spills = await people
          .locator(".aff-people-list, section, li")
          .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length);
        expect(spills).toBe(0);
      }
    });
  });
}
