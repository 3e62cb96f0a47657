// Durations and downtime.
import { describe, expect, test } from "vitest";
import { MODULE, plain, refusal } from "./table.js";
import { DAY, openTown } from "./town.js";

const HOUR = 3600;

describe("a temporary degree with a duration", () => {
  async function charmed(seconds = HOUR) {
    const { gm } = await openTown();
    await gm.api.set(gm.marta, gm.aria, "helpful", { seconds });
    const after = async (passed) => {
      await gm.game.time.advance(passed);
      return gm.api.get(gm.marta, gm.aria).degree;
    };
    return { gm, after };
  }

  test("lapses when that ends, which is announced once, and comes back with a rewind", async () => {
    const { gm, after } = await charmed();
    const heard = [];
    gm.Hooks.on(`${MODULE}.change`, ({ cause }) => heard.push(cause));
    expect(gm.api.get(gm.marta, gm.aria).revertsAt).toBe(gm.game.time.worldTime + HOUR);
    expect([await after(300), await after(HOUR - 301), await after(1), await after(-1)]).toEqual([
      "helpful",
      "helpful",
      "neutral",
      "helpful",
    ]);
    expect(heard).toEqual(["lapse", "rewind"]);
  });

  test("or when the usual count does, if that is later", async () => {
    const { gm, after } = await charmed(60);
    expect(await after(299)).toBe("helpful");
    await gm.api.set(gm.marta, gm.aria, "helpful", { seconds: HOUR });
    await after(HOUR - 10);
    await gm.api.interact(gm.marta, gm.aria);
    expect([await after(299), await after(1)]).toEqual(["helpful", "neutral"]);
  });

  test("is left by End conversation, which is then no change", async () => {
    const { gm, after } = await charmed();
    expect(await gm.api.endConversation(gm.marta)).toBeUndefined();
    expect(await after(HOUR - 1)).toBe("helpful");
  });

  test("loses it to a later temporary degree, and has it back with that one's Undo", async () => {
    const { gm, after } = await charmed();
    const id = await gm.api.shift(gm.marta, gm.aria, -1, { temporary: true });
    expect(await after(300)).toBe("neutral");
    await gm.api.undoChange(id);
    expect(await after(300)).toBe("helpful");
  });

  test("does not put off resentment", async () => {
    const { gm, after } = await charmed();
    await gm.check(gm.marta, gm.aria, [10, 10, 10], { skill: "intimidation", goal: "other" });
    await after(300);
    expect(plain(gm.api.get(gm.marta, gm.aria))).toMatchObject({
      degree: "helpful",
      permanent: "negative",
      resentful: false,
    });
    expect(await after(HOUR)).toBe("negative");
  });

  test.each([0, -5, 1.5, "an hour"])("of %j seconds is refused", async (seconds) => {
    const { gm } = await openTown();
    expect((await refusal(() => gm.api.set(gm.marta, gm.aria, "helpful", { seconds }))).code).toBe("outOfRange");
  });
});

test("an hour, dawn tomorrow and a week are the game's own", async () => {
  const { join } = await openTown();
  const gm = await join("Gamemaster", { hoursPerDay: 32 });
  const { days } = gm.game.time.calendar;
  Object.assign(days, { minutesPerHour: 50, values: Array(10).fill(days.values[0]) });
  await gm.game.time.set(20 * 3000);
  expect(["hour", "dawn", "week"].map(gm.inside.secondsIn)).toEqual([3000, (12 + 8) * 3000, 10 * 32 * 3000]);
});

describe("downtime", () => {
  const [HIT, MISS] = [
    [10, 10],
    [1, 2],
  ];
  const courting = (gm, skill = "diplomacy") => [{ character: gm.aria, npc: gm.marta, skill }];

  test("five good days in seven raise the degree, in one change whose Undo leaves the clock", async () => {
    const { gm } = await openTown();
    const start = gm.game.time.worldTime;
    gm.sandbox.dice([HIT, MISS, HIT, HIT, MISS, HIT, HIT].flat());
    const { id } = await gm.inside.passDowntime(courting(gm), 7);
    expect(plain(gm.api.get(gm.marta, gm.aria))).toMatchObject({ degree: "positive", temporary: null, days: 0 });
    expect(plain(await gm.api.log({ subject: gm.aria }))).toMatchObject([
      { id, cause: "downtime", time: start + 7 * DAY, from: "neutral", to: "positive" },
    ]);
    expect(gm.game.messages.contents.map(({ flags }) => flags[MODULE].notice[0].lines[0].text)).toEqual([
      "Aria worked on Marta the Innkeeper (Diplomacy): 5 of 7 checks succeeded.",
    ]);
    await gm.api.undoChange(id);
    expect([gm.api.get(gm.marta, gm.aria).degree, gm.game.time.worldTime]).toEqual(["neutral", start + 7 * DAY]);
  });

  test.each(["diplomacy", "deception", "intimidation", "performance"])(
    "by %s it ends as the same checks would, a day apart",
    async (skill) => {
      const faces = [9, 8, 10, 10, 1, 10, 7, 7, 3, 2, 10, 9, 9, 9, 8, 8, 10, 10, 9, 10];
      const [{ gm }, { gm: byHand }] = [await openTown(), await openTown()];
      gm.sandbox.dice(faces);
      await gm.inside.passDowntime(courting(gm, skill), 10);
      for (let day = 0; day < 10; day++) {
        await byHand.check(byHand.marta, byHand.aria, faces.slice(2 * day, 2 * day + 2), { skill });
        await byHand.game.time.advance(DAY);
      }
      expect(plain(gm.api.get(gm.marta, gm.aria))).toEqual(plain(byHand.api.get(byHand.marta, byHand.aria)));
      expect(gm.api.get(gm.marta, gm.aria).permanent).not.toBe("neutral");
    },
  );

  test("two may court one NPC, and nothing is rolled where the scale ends", async () => {
    const { gm } = await openTown();
    await gm.api.set(gm.marta, gm.aria, "devoted");
    gm.sandbox.dice([HIT, HIT].flat());
    await gm.inside.passDowntime([...courting(gm), { ...courting(gm)[0], character: gm.borin }], 2);
    expect([gm.aria, gm.borin].map((each) => gm.api.get(gm.marta, each).days)).toEqual([0, 2]);
  });

  test("what cannot be played is refused, and the clock stays", async () => {
    const { gm } = await openTown();
    const start = gm.game.time.worldTime;
    const codes = [];
    for (const [set, days] of [
      ["unbound", 0],
      ["unbound", 366],
      ["reaction", 7],
      ["pf2e", 7],
      ["dnd2024", 7],
    ]) {
      await gm.set("ruleSet", set);
      codes.push((await refusal(() => gm.inside.passDowntime(courting(gm), days))).code);
    }
    expect([codes, gm.game.time.worldTime]).toEqual([
      ["outOfRange", "outOfRange", "noChecks", "noGoodDays", "noGoodDays"],
      start,
    ]);
  });

  test("the house rule for good days gives Pathfinder downtime, in which successes count", async () => {
    const { gm } = await openTown();
    await gm.set("ruleSet", "pf2e");
    await gm.set("winOverAnyway", true);
    gm.sandbox.dice(Array(5).fill(19));
    await gm.inside.passDowntime(courting(gm), 5);
    expect(gm.api.get(gm.marta, gm.aria).permanent).toBe("friendly");
  });
});

test("no conversation lasts through downtime", async () => {
  const { gm } = await openTown();
  await gm.api.set(gm.marta, gm.borin, "friendly", { temporary: true });
  await gm.inside.commit(gm.marta, [{ type: "talk", talking: true }]);
  await gm.inside.passDowntime([{ character: gm.aria, npc: gm.marta, skill: "diplomacy" }], 7);
  expect(gm.api.get(gm.marta, gm.borin).degree).toBe("neutral");
});

test("a conversation whose end is undone goes on, though an import that marked it is undone afterwards", async () => {
  const { gm } = await openTown();
  await gm.inside.commit(gm.marta, [{ type: "talk", talking: true }]);
  await gm.api.set(gm.marta, gm.aria, "friendly");
  const file = await gm.api.exportData("json");
  const ended = await gm.api.endConversation(gm.marta);
  await gm.api.set(gm.marta, gm.aria, "hostile");
  const { id } = await gm.api.importData(file);
  for (const change of [ended, id]) await gm.api.undoChange(change);
  expect(gm.marta.getFlag("npc-affinity", "details.talking")[0].value).toBe(gm.game.time.worldTime);
});
