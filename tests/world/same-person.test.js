// Same person, after any past.
import fc from "fast-check";
import { expect, test } from "vitest";
import { openTable, plain } from "./table.js";

const NPCS = ["marta", "silas", "guard", "doorGuard"];
const degree = fc.constantFrom("enraged", "dislike", "neutral", "friendly", "devoted");
const skill = fc.constantFrom("diplomacy", "deception", "intimidation");
const EVENTS = {
  set: (gm, npc, { degree, flag }) => gm.api.set(npc, gm.aria, degree, { temporary: flag, reason: degree }),
  check: (gm, npc, { skill }) => gm.check(npc, gm.aria, [], { skill, bonus: 20 }),
  about: (gm, npc, { skill }) => gm.check(npc, gm.borin, [], { skill, bonus: 20, about: gm.aria }),
  chemistry: (gm, npc) => gm.api.rollChemistry(npc, gm.aria),
  undo: (gm, npc) => gm.api.undo(npc, gm.aria),
  wait: (gm, _npc, { flag }) => gm.game.time.advance(flag ? 200 : 86_400),
};
const event = fc.record({
  what: fc.constantFrom(...Object.keys(EVENTS)),
  npc: fc.constantFrom(...NPCS),
  degree,
  skill,
  flag: fc.boolean(),
});

test("a deleted character's heir stands and is remembered as they were, and Undo leaves a stranger", async () => {
  const property = fc.asyncProperty(fc.array(event, { minLength: 4, maxLength: 14 }), async (past) => {
    const table = openTable();
    const gm = await table.join();
    gm.CONFIG.Dice.randomUniform = () => 0.3;
    const npcs = [...NPCS, "barGuard"].map((name) => gm[name]);
    const standings = (subject) => plain(npcs.map((npc) => gm.api.get(npc, subject)));
    const reasons = async (subject) =>
      plain(await gm.api.log({ subject })).flatMap(({ reason, undone }) => (!undone && reason) || []);
    const stranger = standings(gm.aria);
    for (const each of past)
      await EVENTS[each.what](gm, gm[each.npc], each).catch((error) => expect(error.code, error).toBeDefined());
    const before = [standings(gm.aria), await reasons(gm.aria)];

    const { uuid, ownership } = gm.aria;
    await gm.aria.delete();
    const heir = await gm.Actor.create({ name: "Lark", type: "character", ownership });
    await table.settled();
    const id = await gm.api.samePerson(uuid, heir);
    expect([standings(heir), await reasons(heir)]).toEqual(before);
    if (id) await gm.api.undoChange(id);
    expect(standings(heir)).toEqual(stranger);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 25) });
}, 600_000);
