import { dice, drag, expect, openSheet, ready, reload, settled, target, test, token } from "./table.js";
import {
  api,
  button,
  card,
  edit,
  expectNothingHidden,
  expectStanding,
  fromMenu,
  MARTA,
  rollButton,
  shown,
  step,
  strip,
  windowOf,
} from "./ui.js";

/** Each sheet, the key of its Diplomacy, and faces that succeed by a wide margin. */
const SHEETS = [
  ["the generic", {}, "diplomacy", [10, 10]],
  ["dnd5e's", { system: "dnd5e" }, "per", [20]],
  ["pf2e's", { system: "pf2e" }, "diplomacy", [20]],
  ["Tidy's", { system: "dnd5e", sheet: "tidy" }, "per", [20]],
];

for (const core of [13, 14]) {
  for (const [name, options, diplomacy, winning] of SHEETS) {
    test(`the whole loop plays on ${name} sheet, as v${core}`, async ({ table }) => {
      const gm = await table.join("Gamemaster", { ...options, core, prefix: true });
      const player = await table.join("Player1", { ...options, core, prefix: true });
      let sheet = await openSheet(gm, MARTA);

      await test.step("two clicks set a degree", async () => {
        await step(await edit(sheet, "Cass"), "Dislike").click();
        await expect(shown(sheet, "Cass")).toHaveText("Dislike");
      });

      await test.step("a degree dragged onto one guard leaves the other unchanged", async () => {
        const beforeDrop = async () => {
          await expect(gm.locator(".npc-affinity-hint")).toHaveText("Door Guard is Negative toward the party.");
          await expect(gm.locator(".npc-affinity-ring[data-affinity-drop=yes]")).toBeVisible();
        };
        await drag(gm, step(await edit(sheet, "Cass"), "Negative"), token(gm, "Door Guard"), { beforeDrop });
        await expectStanding(gm, "Door Guard", "Cass", { degree: "negative" });
        for (const npc of ["Bar Guard", "Guard"]) await expectStanding(gm, npc, "Cass", { degree: "neutral" });
        await expect(shown(sheet, "Cass")).toHaveText("Dislike");
      });

      await test.step("Chemistry sets a first impression", async () => {
        await button(await edit(sheet, "Aria"), "Chemistry").click();
        await expect(windowOf(gm, "chemistry").getByRole("row", { name: /Neutral/ })).toContainText("27.34%");
        await dice(gm, [6, 5, 4, 4, 4, 1, 2, 3]);
        await button(windowOf(gm, "chemistry"), /Roll$/).click();
        await expect(card(gm)).toContainText(/Like \(5\).*Neutral.*Positive/s);
        await expect(shown(sheet, "Aria")).toHaveText("Positive");
      });

      await test.step("a player's check from their own sheet shifts it, and shows the player no degree", async () => {
        await target(player, MARTA);
        await dice(player, winning);
        await rollButton(await openSheet(player, "Aria"), diplomacy).click();
        await settled(player, gm);
        if (!options.system) await fromMenu(gm, "Use as a social check");
        if (options.system) await expect(card(gm)).toContainText(/Would succeed.*Positive.*Friendly.*23 against/s);
        await button(card(gm), options.system ? "Apply" : "Go by the total: 23 against").click();
        await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+5:00/);
        await expect(card(player)).toContainText("Success");
        await openSheet(player, MARTA);
        await expectNothingHidden(player);
      });

      await test.step("it counts down, and lapses", async () => {
        await button(gm, "+1 min").click();
        await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+4:00/);
        await button(gm.locator("#scene-controls"), "Five minutes pass").click();
        await expect(shown(sheet, "Aria")).toHaveText("Positive");
      });

      await test.step("a threat costs a permanent step once out of sight, and Undo gives it back", async () => {
        await button(await edit(sheet, "Borin"), "Check").click();
        await windowOf(gm, "check").getByLabel("Skill").selectOption("Intimidation");
        await dice(gm, winning);
        await button(windowOf(gm, "check"), /Roll$/).click();
        await expect(windowOf(gm, "check")).toHaveCount(0);
        const borin = await edit(sheet, "Borin");
        await expect(borin).toContainText(/Helpful.*Permanently Neutral.*Resents a threat/s);
        await button(borin, "Out of sight").click();
        await expect(borin).toContainText(/Helpful.*Permanently Negative/s);
        await button(borin, "Undo: Resentment").click();
        await expect(borin).toContainText(/Helpful.*Permanently Neutral.*Resents a threat/s);
      });

      await test.step("a reload loses nothing", async () => {
        const text = () =>
          Promise.all([sheet.locator(".aff-strip"), gm.locator(".chat-log")].map((part) => part.innerText()));
        await settled(gm);
        const before = await text();
        const requests = [];
        gm.on("request", (request) => requests.push(new URL(request.url()).pathname));
        await reload(gm);
        sheet = await openSheet(gm, MARTA);
        await expect.poll(text).toEqual(before);
        expect((await api(gm, "get", "Door Guard", "Aria")).degree).toBe("negative");
        expect(requests.filter((path) => !path.startsWith("/prefix/"))).toEqual([]);
      });
    });
  }
}

test("with no query, the sandbox opens the demo as the GM, with a sheet and its macros", async ({ page }) => {
  await page.goto("/");
  await ready(page);
  await expect(strip(page)).toBeVisible();
  await button(page.locator("#hotbar"), "Social check").click();
  await expect(windowOf(page, "check")).toBeVisible();
});

test("at 1280 by 800 the demo's first sheet covers none of its tips", async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("/");
  await ready(page);
  const [sheet, tips] = await Promise.all([".sheet", "#desk dl"].map((part) => page.locator(part).boundingBox()));
  expect(sheet.y + sheet.height).toBeLessThanOrEqual(tips.y);
});
