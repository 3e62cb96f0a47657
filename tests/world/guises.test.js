// Plays one random evening in two worlds. In the first, one NPC wears two disguises; in the second, they are two NPCs. A
// player who could tell the worlds apart could link the disguises. The dice always fail, since how a roll goes is the one
// thing that the game itself carries over.
import fc from "fast-check";
import { expect, test } from "vitest";
import { DEGREES } from "../../src/rules/basics/degrees.ts";
import { keyOf, MODULE, openTable, plain } from "./table.js";
import { insideCode } from "./town.js";

const GUISES = ["Beggar", "Monk"];
const TRUE_NAMES = ["Duke Varro (Beggar, Monk)", "Count Orsino (Monk)"];

/** Each takes the table, the NPC who is in view, and the step's number. */
const ACTIONS = {
  changeGuise: ({ changeGuise }) => changeGuise(),
  check({ player }, npc) {
    return player.check(player.game.actors.get(npc.id), player.aria, [1, 1, 1, 1, 1], { goal: "other" });
  },
  chemistry({ player }, npc, step) {
    player.sandbox.dice(Array.from({ length: 10 }, (_, index) => (index < step % 8 ? 5 : 1)));
    return player.api.rollChemistry(player.aria, player.game.actors.get(npc.id), { beauty: 5 });
  },
  introduce: ({ gm }, npc) => gm.api.introduce(npc),
  reading: ({ gm }, npc, step) => gm.api.giveReading(npc, gm.aria, { degree: DEGREES[step % 9] }),
  deed: ({ gm }, npc, step) =>
    gm.api.recordDeed({ text: `Deed ${step}`, shared: true, effects: [{ who: npc, steps: step % 2 ? 1 : -1 }] }),
  factionDeed: ({ gm }, _npc, step) =>
    gm.api.recordDeed({
      text: `Deed ${step}`,
      shared: true,
      effects: [{ who: { faction: "Court" }, steps: step % 2 ? 1 : -1 }],
    }),
  async goneAndBack({ gm, look }, npc) {
    await gm.api.mark(npc, { gone: true });
    await look();
    await gm.api.mark(npc, { gone: false });
  },
  wait: ({ gm }) => gm.game.time.advance(86_400),
};

/** Gives all that the player saw, and was refused, after each step. */
async function play({ nameplates, pooled, actions }, isOnePerson) {
  const table = openTable();
  const gm = await table.join("Gamemaster", { code: insideCode });
  const player = await table.join("Player1", { code: insideCode });
  await gm.set("poolKnowledge", pooled);
  const actors = await gm.Actor.createDocuments(TRUE_NAMES.map((name) => ({ name, type: "npc", img: "true.webp" })));
  for (const actor of actors) await gm.api.joinFaction(actor, "Court");

  let guise = 0;
  const npc = () => actors[isOnePerson ? 0 : guise];
  const tokenData = () => ({
    ...{ name: GUISES[guise], texture: { src: `${guise}.webp` }, displayName: nameplates[guise] ? 30 : 0 },
    ...{ actorId: npc().id, actorLink: true },
  });
  const [token] = await gm.game.scenes.viewed.createEmbeddedDocuments("Token", [{ ...tokenData(), x: 300, y: 700 }]);
  const changeGuise = () => ((guise = 1 - guise), token.update(tokenData()));

  const seen = [];
  async function look() {
    await table.settled();
    const { inside, aria, game } = player;
    const rows = inside.peopleKnown(aria).map(({ key, ...row }) => JSON.stringify(row));
    const scores = GUISES.map((name, index) =>
      inside.scoreToward(aria, keyOf(actors[isOnePerson ? 0 : index]), {
        name: null,
        img: `${index}.webp`,
        untold: name,
      }),
    );
    const typed = [...GUISES, "varro", "orsino", "stranger"].map(inside.named);
    const statuses = game.messages.map(({ flags }) =>
      Object.values(flags[MODULE].results ?? {}).map(([{ status }]) => status),
    );
    const recap = gm.inside.playersRecap([gm.aria]).split("\n");
    seen.push(plain({ rows: rows.sort(), scores, typed, statuses, recap: recap.sort() }));
  }
  await look();
  for (const [step, action] of actions.entries()) {
    try {
      await ACTIONS[action]({ gm, player, changeGuise, look }, npc(), step);
    } catch (error) {
      if (!error.code) throw error;
      seen.push(error.message);
    }
    await look();
  }
  for (const seat of [gm, player]) seat.leave();
  return seen;
}

test("a player cannot tell one NPC in two disguises from two NPCs", { timeout: 240_000 }, async () => {
  const evening = fc.record({
    nameplates: fc.tuple(fc.boolean(), fc.boolean()),
    pooled: fc.boolean(),
    actions: fc.array(fc.constantFrom("changeGuise", "check", ...Object.keys(ACTIONS)), {
      minLength: 8,
      maxLength: 16,
      size: "max",
    }),
  });
  let mostMet = 0;
  const property = fc.asyncProperty(evening, async (given) => {
    const seen = await play(given, true);
    expect(seen).toEqual(await play(given, false));
    expect(JSON.stringify(seen)).not.toMatch(/Varro|Orsino|true\.webp/);
    mostMet = Math.max(mostMet, seen.at(-1).rows.length);
  });
  await fc.assert(property, {
    numRuns: Number(process.env.WORLDS ?? 12),
    seed: Number(process.env.SEED ?? 1),
    endOnFailure: true,
  });
  expect(mostMet).toBe(2);
});
