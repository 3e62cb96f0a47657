// One intrigue from start to end, by real clicks in the GM's seat and in a player's.
import { chooseInMenu } from "./editor.js";
import { dice, expect, openSheet, reload, say, settled, target, test, token } from "./table.js";
import {
  button,
  card,
  closeWindow,
  edit,
  editor,
  face,
  known,
  markup,
  MARTA,
  openBoard,
  openPeople,
  personWindow,
  shown,
  step,
  told,
} from "./ui.js";

const LADY = "Lady Rosznar";
const AS_LADY = `Aria as ${LADY}`;
const SECRETS = ["Waters the ale", "Hides a deserter", "Reads the guests' letters"];
const FAVOUR = "Find her brother";
const THREE_WEEKS = 21;

async function addOnPage(gm, name, field, lines) {
  await say(gm, `/affinity ${name}`);
  const input = personWindow(gm).getByLabel(field, { exact: true });
  for (const line of lines) {
    await input.fill(line);
    await input.press("Enter");
    await expect(input).toHaveValue("");
  }
  await closeWindow(personWindow(gm));
}

test("Lady Rosznar wins an innkeeper over, learns a secret, breaks her word and is found out", async ({ table }) => {
  test.setTimeout(180_000);
  const [gm, player] = [await table.join(), await table.join("Player1")];

  /** Of all that the GM has written or set, the player's whole page holds exactly these. */
  async function expectPlayerKnows(...expected) {
    await settled(gm, player);
    const people = await openPeople(player);
    for (const text of expected) await expect(people).toContainText(text);
    const page = await markup(player);
    const all = [...SECRETS, FAVOUR, "Overdue", "Hostile", "Friendly", "Enraged", "Burned her stable", "een through"];
    expect(all.filter((text) => page.includes(text))).toEqual(expected);
    const hasMet = (await known(people, MARTA).count()) === 1;
    await closeWindow(people);
    return { hasMet };
  }

  await test.step("the GM prepares an innkeeper who hates Aria, and an alias", async () => {
    const sheet = await openSheet(gm, MARTA);
    const panel = await edit(sheet, "Aria");
    await panel.getByPlaceholder("because…").fill("Burned her stable");
    await step(panel, "Hostile").click();
    await expect(shown(sheet, "Aria")).toHaveText("Hostile");
    await button(panel, "Close").click();
    await closeWindow(sheet);
    await addOnPage(
      gm,
      "Marta",
      "New fact",
      SECRETS.map((secret) => `Secret: ${secret}`),
    );
    await addOnPage(gm, "Aria", "New alias", [LADY]);
    expect(await expectPlayerKnows()).toEqual({ hasMet: false });
  });

  await test.step("the lady wins her over", async () => {
    await token(player, "Aria").click({ button: "right" });
    await button(player.locator("#token-hud"), `Wear ${LADY}`).click();
    await settled(gm, player);
    await target(player, MARTA);
    await dice(player, [8, 7]);
    await say(player, "/social diplomacy +3");
    for (const seat of [gm, player]) await expect(card(seat)).toContainText(AS_LADY);
    const sheet = await openSheet(gm, MARTA);
    await expect(shown(sheet, AS_LADY)).toContainText("Positive");
    await step(await edit(sheet, AS_LADY), "Friendly").click();
    await expect(shown(sheet, AS_LADY)).toHaveText("Friendly");
    await expect(shown(sheet, "Aria")).toHaveText("Hostile");
    await button(editor(gm), "Close").click();
    await closeWindow(sheet);
    expect(await expectPlayerKnows()).toEqual({ hasMet: true });
  });

  await test.step("she learns one secret, and promises a favour", async () => {
    await say(gm, "/affinity Marta");
    await personWindow(gm).getByRole("listitem", { name: SECRETS[1] }).hover();
    await button(personWindow(gm), `Reveal to Aria: Secret: ${SECRETS[1]}`).click();
    await expect(personWindow(gm)).toContainText("Known to Aria");
    await closeWindow(personWindow(gm));
    await expectPlayerKnows(SECRETS[1]);

    await say(gm, `/promise ${FAVOUR} from Aria to Marta in 10 days, shared`);
    await told(gm, "Promise recorded.");
    await expectPlayerKnows(SECRETS[1], FAVOUR);
  });

  await test.step("three weeks later, the briefing tells the GM all of it", async () => {
    for (let day = 0; day < THREE_WEEKS; day++) {
      await button(gm, "+1 day").click();
      await settled(gm);
    }
    await told(gm, "A promise has fallen due.");
    for (const seat of [gm, player]) {
      await seat.clock.setSystemTime(Date.now() + THREE_WEEKS * 86_400_000);
      await reload(seat);
    }
    const board = await openBoard(gm);
    const marta = board.getByRole("group", { name: "Last session" }).getByRole("group", { name: MARTA, exact: true });
    await expect(marta).toContainText(/Friendly\s+toward Lady Rosznar/);
    await expect(marta).toContainText(/Hostile\s+toward Aria/);
    await expect(marta).toContainText(`Warmed to ${AS_LADY}`);
    await expect(marta).toContainText(`Revealed to Aria: “Secret: ${SECRETS[1]}”`);
    await expect(marta).toContainText(`${AS_LADY} promised ${MARTA}: “${FAVOUR}”`);
    await expect(board.getByRole("group", { name: FAVOUR, exact: true })).toContainText("Overdue by 11 days");
    await expect(board).toContainText(`Aria goes as ${LADY}`);
    await closeWindow(board);
    await expectPlayerKnows(SECRETS[1], FAVOUR, "Overdue");
  });

  await test.step("the innkeeper sees through her, and the player learns it only when told", async () => {
    const sheet = await openSheet(gm, MARTA);
    await chooseInMenu(await edit(sheet, AS_LADY), "Sees through it: Hostile → Enraged toward Aria");
    await expect(shown(sheet, "Aria")).toHaveText("Enraged");
    await expect(face(sheet, AS_LADY)).toHaveCount(0);
    await expectPlayerKnows(SECRETS[1], FAVOUR, "Overdue");
    await chooseInMenu(await edit(sheet, "Aria"), /^Tell the player/);
    await expectPlayerKnows(SECRETS[1], FAVOUR, "Overdue", "Enraged");
  });
});
