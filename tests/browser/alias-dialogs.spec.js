// The dialogs for a check, for Chemistry and for downtime, while a character has an alias on.
import { dice, expect, say, settled, test } from "./table.js";
import { api, button, card, closeWindow, MARTA, markup, openBoard, windowOf } from "./ui.js";

const LADY = "Lady Rosznar";
const AS_LADY = `Aria as ${LADY}`;
const KNOWS = `${MARTA} knows that ${LADY} is Aria.`;
const chosenIn = (select) => select.locator("option:checked");

test("the dialogs show the alias that is worn, and tell only the GM who knows it", async ({ table }) => {
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await api(gm, "wearAlias", "Aria", LADY);
  await api(gm, "seeThrough", MARTA, "Aria", LADY);
  await settled(gm, player);

  await say(player, "/social");
  const check = windowOf(player, "check");
  await check.getByRole("combobox", { name: "NPC", exact: true }).selectOption(MARTA);
  await expect(chosenIn(check.getByLabel("Who rolls"))).toHaveText(AS_LADY);
  await expect(button(check, /Roll$/)).toBeEnabled();
  expect(await markup(player)).not.toContain("knows that");
  await dice(player, [9, 9]);
  await button(check, /Roll$/).click();
  await expect(card(player)).toContainText("Success");

  await say(gm, "/social");
  await windowOf(gm, "check").getByLabel("Who rolls").selectOption(AS_LADY);
  await windowOf(gm, "check").getByRole("combobox", { name: "NPC", exact: true }).selectOption(MARTA);
  await expect(windowOf(gm, "check")).toContainText(KNOWS);
  await closeWindow(windowOf(gm, "check"));

  await say(gm, "/chemistry");
  const chemistry = windowOf(gm, "chemistry");
  await chemistry.getByLabel("Felt by").selectOption(MARTA);
  await chemistry.getByRole("combobox", { name: "Toward" }).selectOption(AS_LADY);
  await expect(chemistry).toContainText(KNOWS);
  await chemistry.getByLabel("Felt by").selectOption("Borin");
  await expect(chosenIn(chemistry.getByRole("combobox", { name: "Toward" }))).toHaveText("Aria");
  await closeWindow(chemistry);

  await button(await openBoard(gm), "Downtime").click();
  const downtime = windowOf(gm, "downtime");
  await expect(downtime).toContainText(`as ${LADY}`);
  await downtime.getByLabel("Whom Aria works on").selectOption(MARTA);
  await expect(downtime).toContainText(KNOWS);
});
