import { dice, drag, expect, openSheet, ready, reload, say, select, settled, target, test, token } from "./table.js";
import { advance, api, button, card, expectNothingHidden, MARTA, row, shown, step, windowOf } from "./widget.js";

for (const core of [13, 14]) {
  test(`the whole loop plays on v${core}`, async ({ table }) => {
    const gm = await table.join("Gamemaster", { core, prefix: true });
    const player = await table.join("Player1", { core, prefix: true });
    let sheet = await openSheet(gm, MARTA);

    await test.step("a degree dragged onto one guard leaves the other unchanged", async () => {
      const beforeDrop = async () => {
        await expect(gm.locator(".npc-affinity-hint")).toHaveText("Door Guard is Negative toward the party.");
        await expect(gm.locator(".npc-affinity-ring[data-affinity-drop=yes]")).toBeVisible();
      };
      await drag(gm, step(row(sheet, "Default"), "Negative"), token(gm, "Door Guard"), { beforeDrop });
      await settled(gm);
      for (const [npc, degree] of [
        ["Door Guard", "negative"],
        ["Bar Guard", "neutral"],
        ["Guard", "neutral"],
        [MARTA, "neutral"],
      ]) {
        expect((await api(gm, "get", npc, "Cass")).degree).toBe(degree);
      }
    });

    await test.step("Chemistry sets a first impression", async () => {
      await button(row(sheet, "Aria"), "Roll Chemistry").click();
      await expect(windowOf(gm, "chemistry").getByRole("row", { name: /Neutral/ })).toContainText("27.34%");
      await dice(gm, [6, 5, 4, 4, 4, 1, 2, 3]);
      await button(windowOf(gm, "chemistry"), /Roll$/).click();
      await expect(card(gm)).toContainText(/Like \(5\).*Neutral.*Positive/s);
      await expect(shown(sheet, "Aria")).toHaveText("Positive");
    });

    await test.step("a player's check shifts it on the GM's sheet, and shows the player no degree", async () => {
      await target(player, MARTA);
      await openSheet(player, MARTA);
      await dice(player, [6, 6]);
      await say(player, "/social diplomacy +3");
      await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+5:00/);
      await expect(card(gm)).toContainText(/Success.*Positive.*Friendly.*15 against 15/s);
      await expect(card(player)).toContainText("Success");
      await expectNothingHidden(player);
    });

    await test.step("it holds at 299 seconds, and is gone at 300", async () => {
      await advance(gm, 299);
      await expect(shown(sheet, "Aria")).toHaveText(/Friendly\s+0:01/);
      await advance(gm, 1);
      await expect(shown(sheet, "Aria")).toHaveText("Positive");
    });

    await test.step("a threat costs a permanent step once out of sight, and Undo gives it back", async () => {
      await select(gm, "Borin");
      await dice(gm, [7, 6]);
      await say(gm, '/social Intimidation vs "marta"');
      await expect(row(sheet, "Borin")).toContainText(/Helpful.*Permanently Neutral.*Resentful/s);
      await button(row(sheet, "Borin"), "Out of sight").click();
      await expect(row(sheet, "Borin")).toContainText(/Helpful.*Permanently Negative/s);
      await button(row(sheet, "Borin"), "Undo: Resentment").click();
      await expect(row(sheet, "Borin")).toContainText(/Helpful.*Permanently Neutral.*Resentful/s);
    });

    await test.step("a reload loses nothing", async () => {
      const text = () =>
        Promise.all([sheet.locator(".aff-widget"), gm.locator(".chat-log")].map((part) => part.innerText()));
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

test("with no query, the sandbox opens the demo as the GM, with a sheet and its macros", async ({ page }) => {
  await page.goto("/");
  await ready(page);
  await expect(page.locator(".aff-widget")).toBeVisible();
  await button(page.locator("#hotbar"), "Social check").click();
  await expect(windowOf(page, "check")).toBeVisible();
});
