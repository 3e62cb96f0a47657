// The log and the one Undo, through the API.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { DEGREES } from "../../src/rules/basics/degrees.ts";
import { keyOf, MODULE, openTable, plain, refusal, stored } from "./table.js";

const DAY = 86_400;

const rowsOf = async ({ api }, filter, ...fields) =>
  plain(await api.log(filter)).map((row) => fields.map((field) => row[field]).join());

test("the log has a row for each relation touched, newest first, and can be asked by person and by reason", async () => {
  const gm = await openTable().join();
  const { api, game, marta, silas, aria, borin, doorGuard } = gm;
  const id = await api.set(marta, aria, "hostile", { reason: "  They burned the Dye Works " });
  await gm.check(marta, borin, [10, 10, 10], { skill: "deception", goal: "worsen", about: silas });
  await api.shift(doorGuard, aria, 2, { reason: "a bribe" });
  await api.setDefault(silas, "dislike");

  expect(await rowsOf(gm, {}, "cause", "subject", "from", "to")).toEqual([
    "default,,neutral,dislike",
    `set,${aria.uuid},neutral,friendly`,
    `deception,${borin.uuid},neutral,neutral`,
    `deception,${silas.uuid},neutral,negative`,
    `set,${aria.uuid},neutral,hostile`,
  ]);
  expect(plain(await api.log({ text: "dye WORKS" }))).toEqual([
    {
      id,
      time: game.time.worldTime,
      cause: "set",
      npc: marta.uuid,
      subject: aria.uuid,
      from: "neutral",
      to: "hostile",
      reason: "They burned the Dye Works",
      undone: false,
      status: "stands",
    },
  ]);
  expect(await rowsOf(gm, { subject: aria }, "reason")).toEqual(["a bribe", "They burned the Dye Works"]);
  expect(await rowsOf(gm, { npc: doorGuard }, "npc")).toEqual([doorGuard.token.uuid]);
  expect(await rowsOf(gm, { npc: gm.barGuard })).toEqual([]);
  await borin.delete();
  expect(await rowsOf(gm, { subject: borin.uuid }, "cause")).toEqual(["deception"]);
});

test("a shift starts from the permanent degree, or if temporary from the one in force, and stops at the ends", async () => {
  const { api, marta, aria } = await openTable().join();
  await api.set(marta, aria, "helpful", { temporary: true });
  await api.shift(marta, aria, -1, { temporary: true });
  expect(api.get(marta, aria)).toMatchObject({ permanent: "neutral", temporary: "friendly" });
  await Promise.all([api.shift(marta, aria, -1), api.shift(marta, aria, -1)]);
  expect(api.get(marta, aria)).toMatchObject({ permanent: "dislike", temporary: null });
  await api.shift(marta, aria, -20);
  expect([await api.shift(marta, aria, -1), api.get(marta, aria).degree]).toEqual([undefined, "enraged"]);
});

test("what changes nothing leaves no entry, and neither does bookkeeping", async () => {
  const gm = await openTable().join();
  const { api, marta, aria } = gm;
  const id = await api.set(marta, aria, "friendly", { temporary: true });
  const idle = [
    await api.set(marta, aria, "friendly", { temporary: true, reason: "again" }),
    await api.interact(marta, aria),
    await api.outOfSight(marta, aria),
  ];
  await gm.check(marta, aria, [1, 1]);
  expect([idle, await rowsOf(gm, {}, "id", "reason")]).toEqual([Array(3).fill(undefined), [`${id},`]]);
  expect(await api.undo(marta, aria)).toBe(id);
});

describe("Undo", () => {
  test("goes back by relation or by id, and a refusal names the later change", async () => {
    const gm = await openTable().join();
    const { api, marta, aria } = gm;
    const first = await api.set(marta, aria, "hostile");
    const second = await api.set(marta, aria, "friendly", { temporary: true });
    await api.set(marta, aria, "devoted");
    await api.undo(marta, aria);
    expect(await refusal(() => api.undoChange(first))).toMatchObject({
      code: "changedSince",
      message: expect.stringContaining("Set temporarily, toward Aria"),
    });
    expect(await api.undo(marta, aria)).toBe(second);
    await api.undoChange(first);
    expect([api.get(marta, aria).degree, await rowsOf(gm, {}, "undone")]).toEqual(["neutral", Array(3).fill("true")]);
    expect((await refusal(() => api.undoChange(first))).code).toBe("nothingToUndo");
  });

  test("of a check is refused once a later change has touched any relation of it", async () => {
    const gm = await openTable().join();
    await gm.check(gm.marta, gm.aria, [10, 10, 10], { skill: "intimidation", about: gm.borin });
    await gm.api.set(gm.marta, gm.aria, "dislike");
    expect((await refusal(() => gm.api.undo(gm.marta, gm.borin))).code).toBe("changedSince");
  });

  test("of a change to many names whom it leaves, and finishes once they are free", async () => {
    const gm = await openTable().join();
    const { api, marta, silas, aria } = gm;
    const { id } = await api.importData("NPC,Aria\nMarta the Innkeeper,hostile\nSilas the Fence,hostile");
    const copy = await marta.clone({ name: "Copy" }, { save: true });
    const later = await api.set(silas, aria, "devoted");
    expect(plain(await api.undoChange(id))).toEqual({ undone: [marta.uuid], left: [silas.uuid] });
    expect(gm.told()).toContain("Silas the Fence");
    for (const each of [later, id]) await api.undoChange(each);
    expect([marta, silas, copy].map((npc) => api.get(npc, aria).degree)).toEqual(["neutral", "neutral", "hostile"]);
    expect(await rowsOf(gm, {}, "npc")).not.toContain(copy.uuid);
  });

  test.each([
    ["two NPCs", "\nMarta the Innkeeper,hostile,hostile"],
    ["one NPC", ""],
  ])("by relation of an import to %s takes back that relation alone", async (_name, more) => {
    const gm = await openTable().join();
    const { api, marta, silas, aria, borin } = gm;
    const degrees = () => [marta, silas].flatMap((npc) => [aria, borin].map((pc) => api.get(npc, pc).degree));
    const { id } = await api.importData(`NPC,Aria,Borin\nSilas the Fence,hostile,hostile${more}`);
    const later = await api.set(silas, borin, "devoted");
    expect(await api.undo(silas, aria)).toBe(id);
    expect(degrees()).toEqual([...Array(2).fill(more ? "hostile" : "neutral"), "neutral", "devoted"]);
    expect(await rowsOf(gm, { npc: silas, subject: aria }, "status")).toEqual(["undone"]);
    expect((await refusal(() => api.undo(silas, aria))).code).toBe("nothingToUndo");

    for (const each of [later, id]) await api.undoChange(each);
    expect(degrees()).toEqual(Array(4).fill("neutral"));
    expect(new Set(await rowsOf(gm, {}, "status"))).toEqual(new Set(["undone"]));
  });

  test("keeps a restart of the count however deep it lies, and revives nothing that had run out", async () => {
    const gm = await openTable().join();
    const { api, game, marta, aria } = gm;
    const start = game.time.worldTime;
    await api.set(marta, aria, "helpful", { temporary: true });
    const ids = [await api.set(marta, aria, "hostile"), await api.set(marta, aria, "dislike")];
    await game.time.advance(200);
    await api.interact(marta, aria);
    for (const id of ids.toReversed()) await api.undoChange(id);
    expect(api.get(marta, aria)).toMatchObject({ degree: "helpful", revertsAt: start + 500 });

    const ended = await api.set(marta, aria, "hostile");
    await game.time.advance(3600);
    for (const id of [await api.set(marta, aria, "devoted", { temporary: true }), ended]) await api.undoChange(id);
    expect(api.get(marta, aria).degree).toBe("neutral");
  });

  test("of a threat takes along the step that it has cost since", async () => {
    const gm = await openTable().join();
    const { api, marta, aria } = gm;
    await gm.check(marta, aria, [10, 10], { skill: "intimidation" });
    await gm.game.time.advance(DAY);
    await api.interact(marta, aria);
    expect(api.get(marta, aria).permanent).toBe("negative");
    await api.undo(marta, aria);
    expect(api.get(marta, aria)).toMatchObject({ permanent: "neutral", resentful: false });
  });

  test("step by step gives back each standing on the way, on an actor and on its token", async () => {
    const subject = fc.constantFrom("aria", "borin");
    const step = fc.record({
      npc: fc.constantFrom("guard", "doorGuard"),
      subject,
      wait: fc.constantFrom(0, 0, 100),
      act: fc.oneof(
        fc.record({ set: fc.constantFrom(...DEGREES), temporary: fc.boolean() }),
        fc.record({
          skill: fc.constantFrom("deception", "diplomacy", "intimidation"),
          bonus: fc.constantFrom(30, 30, -30),
          about: fc.option(subject, { freq: 2 }),
        }),
        fc.record({ call: fc.constantFrom("outOfSight", "revealLie", "endConversation", "rollChemistry") }),
        fc.record({ usual: fc.constantFrom(...DEGREES) }),
      ),
    });
    const gm = await openTable().join();
    await gm.set("lapseSeconds", 1_000_000);
    const { api, aria, borin } = gm;
    const standings = () =>
      plain(
        [gm.guard, gm.doorGuard].flatMap((npc) =>
          [aria, borin].map((each) => ({ ...api.get(npc, each), revertsAt: 0, days: 0 })),
        ),
      );
    const perform = (npc, toward, { set, temporary, skill, bonus, about, call, usual }) => {
      if (set) return api.set(npc, toward, set, { temporary });
      if (skill) return api.check(npc, toward, { skill, bonus, about: about && gm[about] });
      return call ? api[call](npc, toward) : api.setDefault(npc, usual);
    };
    let undone = 0;
    const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 25 }), async (steps) => {
      const trail = [];
      for (const { npc, subject, wait, act } of steps) {
        // Talking to a token whose actor's count runs gives it its own copy, which is bookkeeping and stays.
        if (
          npc === "doorGuard" &&
          [aria, borin].some((each) => api.get(gm.guard, each).temporary || api.get(gm.guard, each).resentful)
        )
          continue;
        await gm.game.time.advance(wait);
        const [before, known] = [standings(), Object.keys(gm[npc].flags[MODULE]?.log ?? {})];
        await perform(gm[npc], gm[subject], act).catch((error) =>
          expect(error.code).toMatch(/atLimit|noLie|alreadyMet/),
        );
        const id = Object.keys(gm[npc].flags[MODULE]?.log ?? {}).find((each) => !known.includes(each));
        if (id) trail.unshift({ id, before });
      }
      for (const { id, before } of trail) {
        await api.undoChange(id);
        expect(standings()).toEqual(before);
      }
      undone += trail.length;
    });
    await fc.assert(property, { seed: 9, numRuns: 15 });
    expect(undone).toBeGreaterThan(100);
  });
});

test("when two GMs' writes to one relation cross, the later stands and the other is overwritten", async () => {
  const table = openTable();
  const [gm, assistant] = [await table.join(), await table.join("Assistant")];
  assistant.sandbox.holdWrites();
  const late = assistant.api.set(assistant.marta, assistant.aria, "hostile");
  const lost = await gm.api.set(gm.marta, gm.aria, "devoted");
  assistant.sandbox.releaseWrites();
  await late;
  await table.settled();
  expect((await rowsOf(gm, {}, "to", "status")).sort()).toEqual(["devoted,overwritten", "hostile,stands"]);
  expect((await refusal(() => gm.api.undoChange(lost))).code).toBe("nothingToUndo");
  await gm.api.undo(gm.marta, gm.aria);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("neutral");
});

test("Undo leaves no empty record where a crossed write had left a lie alone", async () => {
  const gm = await openTable().join();
  await gm.marta.setFlag(MODULE, `lies.${keyOf(gm.aria)}.earlier`, [
    { v: 2, value: { time: 0, about: keyOf(gm.aria) } },
  ]);
  await gm.api.undoChange(await gm.api.set(gm.marta, gm.aria, "hostile"));
  expect(stored(gm.marta, gm.aria).value).toBeNull();
  await gm.check(gm.marta, gm.aria, [10, 10], { skill: "deception", about: gm.borin });
  expect(stored(gm.marta, gm.aria).value).toBeNull();
});

test("the hook names the change for a GM, when it is made and when it is undone", async () => {
  const { api, Hooks, marta, aria } = await openTable().join();
  const heard = [];
  Hooks.on(`${MODULE}.change`, ({ id, cause }) => heard.push([id, cause]));
  const id = await api.set(marta, aria, "hostile");
  await api.undoChange(id);
  expect(heard).toEqual([
    [id, "set"],
    [id, "undo"],
  ]);
});

test("a damaged entry is left out, and the standing and the later changes are not troubled", async () => {
  const gm = await openTable().join();
  const { api, marta, aria } = gm;
  const ids = [];
  for (const degree of ["hostile", "friendly", "devoted"]) ids.push(await api.set(marta, aria, degree));
  await marta.setFlag(MODULE, `log.${ids[1]}`, "?");
  expect(await rowsOf(gm, {}, "to", "status")).toEqual(["devoted,stands", "hostile,unrecorded"]);
  await api.undoChange(ids[2]);
  expect(api.get(marta, aria).degree).toBe("friendly");
});

describe("the JSON export", () => {
  async function played() {
    const gm = await openTable().join();
    await gm.api.set(gm.marta, gm.aria, "hostile", { reason: "the dye works" });
    await gm.api.undoChange(await gm.api.shift(gm.marta, gm.aria, 3, { reason: "a slip" }));
    await gm.check(gm.doorGuard, gm.borin, [9, 9], { skill: "deception" });
    return { gm, text: await gm.api.exportData("json"), log: plain(await gm.api.log()) };
  }

  test("carries the log, whose changes can still be undone, and importing it twice doubles nothing", async () => {
    const { text, log } = await played();
    const fresh = await openTable().join();
    const { id } = await fresh.api.importData(text);
    const rows = plain(await fresh.api.log());
    expect(rows).toEqual(log);
    await fresh.api.undoChange(log[0].id);
    expect(fresh.api.get(fresh.doorGuard, fresh.borin).lies).toBe(0);
    await fresh.api.redoChange(log[0].id);
    fresh.sandbox.resetStats();
    expect([(await fresh.api.importData(text)).changed, fresh.sandbox.stats.writes]).toEqual([0, 0]);

    await fresh.api.undoChange(id);
    expect(await rowsOf(fresh, {}, "id", "undone")).toEqual([]);
    await fresh.api.importData(text);
    expect(await fresh.api.log({ text: "dye" })).toHaveLength(1);
  });

  test("changes nothing in the world that made it", async () => {
    const { gm, text } = await played();
    gm.sandbox.resetStats();
    await gm.api.importData(text);
    expect(gm.sandbox.stats.writes).toBe(0);
  });

  test("that changes only a setting can still be undone, unless the GM has set that by hand since", async () => {
    const gm = await openTable().join();
    const file = JSON.parse(await gm.api.exportData("json"));
    Object.assign(file.settings, { lapseSeconds: 60, hold: "all" });
    const { id } = await gm.api.importData(JSON.stringify(file));
    await gm.set("hold", "none");
    await gm.api.undoChange(id);
    expect(["lapseSeconds", "hold"].map((name) => gm.game.settings.get(MODULE, name))).toEqual([300, "none"]);
  });
});
