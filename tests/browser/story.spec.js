// One relation is changed 80 times, in every way, and then taken back to where it began.
import { dice, expect, messages, say, select, test } from "./table.js";
import { api, button, editor, MARTA, openGrid, openImport, openTab, step } from "./ui.js";

const CHANGES = 80;
const IMPORT_AT = 43;
/** None is at an end of the scale, so a step or a check always has room. */
const DEGREES = ["Dislike", "Positive", "Negative", "Friendly", "Neutral"];

test("80 changes are undone one by one, and every card tells the truth on the way", async ({ table }) => {
  test.setTimeout(240_000);
  const gm = await table.join();
  await select(gm, "Aria");
  const board = await openGrid(gm);
  await gm.evaluate(() => foundry.applications.instances.get("npc-affinity-board").setPosition({ left: 0 }));
  for (const name of [MARTA, "Silas the Fence"]) await board.getByLabel(`Select ${name}`).check();

  const standing = () => api(gm, "get", MARTA, "Aria");
  const soon = (read, message) => expect.poll(read, { message, intervals: [20, 50, 100] });
  const changesMade = () =>
    gm.evaluate(async (name) => {
      const [npc, subject] = [name, "Aria"].map((each) => game.actors.getName(each));
      return new Set((await game.modules.get("npc-affinity").api.log({ npc, subject })).map(({ id }) => id)).size;
    }, MARTA);

  /** The standing before each change, and after the last. */
  const standings = [await standing()];
  /** For each card, the number of changes that came before its own. */
  const cards = [];

  function otherDegree() {
    const { degree, permanent } = standings.at(-1);
    const others = DEGREES.filter((each) => ![degree, permanent].includes(each.toLowerCase()));
    return others[standings.length % others.length];
  }
  async function inEditor() {
    if (!(await editor(gm).count())) await board.locator(`.aff-cell[title^="${MARTA} toward Aria:"]`).click();
    return editor(gm);
  }
  async function onBoard() {
    if (await editor(gm).count()) await button(editor(gm), "Close").click();
    return board;
  }
  const rolling = (faces, roll) => async () => {
    cards.push(standings.length - 1);
    await gm.evaluate(() => sandbox.settled());
    await dice(gm, faces);
    await roll();
  };
  // The most dice that these degrees call for. What is left over goes to the next roll, which has the same faces.
  const check = (skill) => rolling([6, 6, 6, 6], () => say(gm, `/social ${skill} +20 vs Marta`));

  const click = async () => step(await inEditor(), otherDegree()).click();
  const clickTemporary = async () => step(await inEditor(), otherDegree()).click({ modifiers: ["Shift"] });
  const stepDown = () => say(gm, "/affinity Marta -1 toward Aria");
  const roll3d6 = rolling([6, 6, 6], async () => button(await inEditor(), "Random attitude").click());
  const bulk = async () =>
    step((await onBoard()).getByRole("radiogroup", { name: "Set the selected NPCs" }), otherDegree()).click();
  async function importGrid() {
    const transfer = await onBoard();
    await openImport(gm);
    await transfer.getByLabel("Or paste").fill(`NPC,Aria\n${MARTA},${otherDegree()}\nOld Brannoc,hostile`);
    await transfer.getByRole("button", { name: "Import", exact: true }).click();
    await expect(transfer).toContainText("2 actors changed");
    await openTab(gm, "People");
  }
  const round = [
    ...[click, stepDown, check("diplomacy"), bulk, check("deception")],
    ...[clickTemporary, roll3d6, click, check("intimidation"), bulk],
  ];

  for (let made = 0; made < CHANGES; made++) {
    await (made === IMPORT_AT ? importGrid : round[made % round.length])();
    await soon(changesMade, `change ${made + 1}`).toBe(made + 1);
    standings.push(await standing());
  }

  const cardStates = () =>
    messages(gm).evaluateAll((all) =>
      all.map((message) => ({
        notice: message.querySelector(".aff-notice")?.textContent ?? null,
        canUndo: message.querySelector("[data-affinity=undo]") !== null,
        countsAgain: /Success/.test(message.textContent) && message.querySelector("[data-affinity=apply]") !== null,
      })),
    );
  const expectCards = (left) =>
    soon(cardStates, `the cards with ${left} changes left`).toEqual(
      cards.map((before) => ({
        notice: before < left ? null : "Undone.",
        canUndo: before === left - 1,
        countsAgain: false,
      })),
    );

  await expectCards(CHANGES);
  // The editor's Undo reaches this relation alone, though some of the changes moved others too.
  const others = () => Promise.all(["Silas the Fence", "Old Brannoc"].map((npc) => api(gm, "get", npc, "Aria")));
  const othersAtTheEnd = await others();
  const undo = button(await inEditor(), "Undo");
  for (let left = CHANGES - 1; left >= 0; left--) {
    await undo.click();
    await soon(standing, `the standing with ${left} changes left`).toEqual(standings[left]);
    await expectCards(left);
  }
  await expect(undo).toBeDisabled();
  expect(await others()).toEqual(othersAtTheEnd);
  expect(await gm.evaluate(() => sandbox.notifications.filter(({ type }) => type !== "info"))).toEqual([]);
});
