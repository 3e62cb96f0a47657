// Sessions: where one ends, what is only prep, and naming and joining them.
import { describe, expect, test } from "vitest";
import { keyOf, openTable, plain } from "./table.js";
import { insideCode } from "./town.js";

const HOUR = 3_600_000;

/** Opens the demo with a real clock that the test moves. `play` makes a change that has a reason. */
async function openCampaign() {
  let now = Date.now();
  const clock = { setTimeout, clearTimeout, now: () => now };
  const table = openTable();
  const join = (user) => table.join(user, { code: insideCode, clock });
  const gm = await join("Gamemaster");
  let turn = 0;
  return {
    gm,
    join,
    wait: (hours) => (now += hours * HOUR),
    play: (reason, npc = gm.marta) => gm.api.set(npc, gm.aria, turn++ % 2 ? "hostile" : "friendly", { reason }),
    names: () => Array.from(gm.inside.allSessions(), ({ name }) => name),
    periods: () => plain(gm.inside.periods()),
  };
}

describe("a session", () => {
  test("ends after six hours without play, and not a minute sooner", async () => {
    const { gm, wait, play, periods } = await openCampaign();
    expect(gm.inside.lastSession()).toBeNull();
    await play("First");
    wait(5.98);
    expect(gm.inside.isRunning(gm.inside.lastSession())).toBe(true);
    await play("Second", gm.silas);
    wait(6.01);
    expect(gm.inside.isRunning(gm.inside.lastSession())).toBe(false);
    await play("Third", gm.brannoc);
    expect(periods()).toEqual([
      ["", ["Third"]],
      ["", ["Second", "First"]],
    ]);
    const last = gm.inside.lastSession();
    expect(plain([last, gm.inside.lastSessionBefore(last.start)])).toEqual(plain(gm.inside.allSessions()));
  });

  test("is neither made nor prolonged by prep, nor by a change that was undone", async () => {
    const { gm, wait, play, periods } = await openCampaign();
    await play("At the table");
    const played = plain(gm.inside.allSessions());
    wait(48);
    await gm.api.importData("Name,Role\nPip,Boy", { create: true });
    await gm.inside.saveDossier(gm.marta, { wants: "Her rent" });
    await gm.api.addFact(gm.marta, { label: "Secret", text: "Waters the ale" });
    await gm.api.set(gm.silas, gm.marta, "hostile", { reason: "An old feud" });
    await gm.api.undoChange(await gm.api.set(gm.silas, gm.aria, "devoted"));
    expect(plain(gm.inside.allSessions())).toEqual(played);
    expect(plain(gm.inside.lastSession())).toEqual(played[0]);
    expect(periods()).toEqual([
      [null, ["An old feud"]],
      ["", ["At the table"]],
    ]);
  });

  test("has a recap of its own play, without its prep", async () => {
    const { gm, wait, play } = await openCampaign();
    await play("Long ago");
    wait(24);
    await gm.api.addFact(gm.silas, { label: "Secret", text: "Has a key" });
    await play("Last week", gm.silas);
    expect(gm.inside.sessionRecap(gm.inside.lastSession()).trim()).toBe(
      "Silas the Fence\n- Cooled toward Aria, from Neutral to Hostile: “Last week”.",
    );
  });
});

describe("the GM", () => {
  test("names a session, which keeps its name as it goes on, until that is undone", async () => {
    const { gm, wait, play, names } = await openCampaign();
    await play("First");
    const { id } = await gm.inside.nameSession(gm.inside.lastSession(), " The masked ball ");
    for (const hours of [5, 5, 24]) {
      wait(hours);
      await play("Later");
    }
    expect(names()).toEqual(["", "The masked ball"]);
    await gm.api.undoChange(id);
    expect(names()).toEqual(["", ""]);
    await gm.api.redoChange(id);
    expect(names()).toEqual(["", "The masked ball"]);
  });

  test("joins two sessions under the earlier's name, and Undo parts them with both names", async () => {
    const { gm, wait, play, names, periods } = await openCampaign();
    for (const name of ["Friday", "Saturday", "A week on"]) {
      wait(20);
      await play(name);
      await gm.inside.nameSession(gm.inside.lastSession(), name);
    }
    const [, saturday, friday] = gm.inside.allSessions();
    const { id } = await gm.inside.joinSessions(friday, saturday);
    expect(periods()).toEqual([
      ["A week on", ["A week on"]],
      ["Friday", ["Saturday", "Friday"]],
    ]);
    await gm.api.undoChange(id);
    expect(names()).toEqual(["A week on", "Saturday", "Friday"]);
  });

  test("alone may name one, and not at any length", async () => {
    const { gm, join, play, names } = await openCampaign();
    await play("First");
    const session = gm.inside.lastSession();
    await expect(gm.inside.nameSession(session, "x".repeat(10_000))).rejects.toMatchObject({ code: "tooLong" });
    await expect((await join("Player1")).inside.nameSession(session, "Mine")).rejects.toMatchObject({ code: "gmOnly" });
    expect(names()).toEqual([""]);
  });
});

test("the open lies are those that someone living still believes, each once", async () => {
  const { gm } = await openCampaign();
  for (const npc of [gm.marta, gm.silas, gm.brannoc, gm.guard, gm.doorGuard])
    await gm.check(npc, npc === gm.doorGuard ? gm.borin : gm.aria, [10, 9], { skill: "deception" });
  await gm.api.revealLie(gm.silas, gm.aria);
  await gm.api.mark(gm.brannoc, { gone: true });
  const believers = Array.from(gm.inside.allOpenLies(), ({ believer }) => believer);
  expect(believers.sort()).toEqual([gm.marta, gm.guard, gm.doorGuard].map(keyOf).sort());
});
