import { runInContext } from "node:vm";
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable, storeAsReleased } from "./table.js";

const HOUR = 3600;
const pf2e = () => openTable({ system: "pf2e" });
const succeed = (gm) => gm.check(gm.marta, gm.aria, [20], { bonus: 20 });
const days = (gm) => gm.api.get(gm.marta, gm.aria).days;

test("speech in character restarts the count, and the system's own cards do not", async () => {
  const table = pf2e();
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await gm.api.set(gm.marta, gm.aria, "helpful", { temporary: true });
  await gm.game.time.advance(100);
  player.token("Marta the Innkeeper").object.setTarget();
  const left = async () => (await table.settled(), gm.api.get(gm.marta, gm.aria).revertsAt - gm.game.time.worldTime);
  const speaker = player.ChatMessage.getSpeaker();
  await player.ChatMessage.create({ speaker, style: 2, flags: { pf2e: { origin: { type: "spell" } } } });
  expect(await left()).toBe(200);
  await player.say("Good evening.");
  expect(await left()).toBe(300);
});

test("in a world made at 19:30, a day runs between the World Clock's midnights", async () => {
  const gm = await pf2e().join();
  const marked = [];
  // 19:00 and 20:00 on the second day, its last second, and the first of the third.
  for (const time of [23.5 * HOUR, 24.5 * HOUR, 28.5 * HOUR - 1, 28.5 * HOUR]) {
    await gm.game.time.set(time);
    await gm.api.endConversation(gm.marta);
    await succeed(gm);
    marked.push(days(gm));
  }
  expect(marked).toEqual([1, 1, 1, 2]);
});

test.each([1, 23])("days that the last release marked still count at hour %i of its day", async (hour) => {
  const gm = await pf2e().join();
  await gm.game.time.set((10 * 24 + hour) * HOUR);
  await storeAsReleased(gm.marta, gm.aria, { marks: [7, 8, 9, 10] });
  expect(days(gm)).toBe(4);
});

test.each([
  [{}, 5 * HOUR, /^Rova 4, 4725 AR.* 00:30$/],
  [{ dateTheme: "IC", timeConvention: 12 }, 120 * 24 * HOUR, /^Abadius 1, 7226 IC.* 7:30\sPM$/],
  [{ dateTheme: "AD" }, 0, /^September 3, 1930 AD.* 19:30$/],
  [{ worldCreatedOn: null }, 0, /^1 January, year 0, 00:00$/],
])("with the World Clock set to %j, time %i is shown as %s", async (clock, time, date) => {
  const gm = await pf2e().join();
  await gm.game.settings.set("pf2e", "worldClock", { ...gm.game.settings.get("pf2e", "worldClock"), ...clock });
  runInContext(await bundle("src/world/clock/calendar.ts", "iife"), gm);
  expect(gm.entry.dateOf(time)).toMatch(date);
});

test("disposition is left alone, even where the setting was on", async () => {
  const gm = await pf2e().join();
  await gm.set("syncDisposition", true);
  await gm.api.setDefault(gm.marta, "devoted");
  await gm.sandbox.settled();
  expect(gm.token("Marta the Innkeeper").toObject().disposition).toBe(0);
});

test.each([
  [1, [{ selector: "skill-check", keep: "lower" }], "1d20 + 3"],
  [-1, [{ selector: "diplomacy", keep: "higher", predicate: ["check:statistic:diplomacy"] }], "1d20 + 3"],
  [1, [{ selector: "all", keep: "higher" }], "2d20kh + 3"],
  [0, [{ selector: "all", keep: "lower" }], "2d20kl + 3"],
  [1, [{ selector: "athletics", keep: "lower" }], "2d20kh + 3"],
  [1, [{ selector: "all", keep: "lower", predicate: ["action:demoralize"] }], "2d20kh + 3"],
])("favour %i with the character's own %j rolls %s", async (favour, rollTwice, formula) => {
  const gm = await pf2e().join();
  await gm.aria.update({ system: { rollTwice } });
  await gm.check(gm.marta, gm.aria, [], { favour });
  expect(gm.game.messages.contents.at(-1).rolls[0].formula).toBe(formula);
});
