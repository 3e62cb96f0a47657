import { describe, expect, test } from "vitest";
import { keyOf, MODULE, openTable, refusal, storeAsReleased, stored } from "./table.js";

const BACK_ROOM = { x: 700, y: 0 };

const beast = (gm, name, total) =>
  gm.Actor.create({ name, type: "npc", system: { skills: { per: { total }, itm: { total } } } });

const exported = async (gm) => (await gm.api.exportData("csv")).replace(/^\W/, "").trim().split(/\r?\n/);

describe("someone in another shape", () => {
  async function withWolf() {
    const table = openTable({ system: "dnd5e" });
    const gm = await table.join();
    return { table, gm, wolf: await beast(gm, "Wolf", -2), token: gm.token("Aria") };
  }

  test("stays in sight of whoever resents them, until the shape leaves it", async () => {
    const { table, gm, wolf, token } = await withWolf();
    await gm.check(gm.brannoc, gm.aria, [19], { skill: "intimidation" });
    await gm.aria.transformInto(wolf);
    await table.settled();
    expect(gm.api.get(gm.brannoc, token)).toMatchObject({ degree: "helpful", resentful: true });
    await token.update(BACK_ROOM);
    await table.settled();
    expect(gm.api.get(gm.brannoc, gm.aria)).toMatchObject({ permanent: "negative", resentful: false });
  });

  test("is listed once, through nested shapes and what a player's revert leaves behind", async () => {
    const { table, gm, wolf, token } = await withWolf();
    const bear = await beast(gm, "Bear", 0);
    const player = await table.join("Player1");
    const before = await exported(gm);
    await gm.aria.transformInto(wolf);
    await token.actor.transformInto(bear);
    expect(await exported(gm)).toEqual(before);
    await table.settled();
    await player.game.actors.getName("Aria (Wolf) (Bear)").revertOriginalForm();
    await table.settled();

    const leftover = gm.game.actors.getName("Aria (Wolf)");
    await leftover.transformInto(bear);
    await gm.api.set(gm.marta, gm.game.actors.contents.at(-1), "friendly");
    await gm.say("/affinity hostile Silas");
    await expect.poll(() => stored(gm.silas, gm.aria)).not.toBeNull();
    expect(Object.keys(gm.marta.flags[MODULE].attitudes)).toEqual([keyOf(gm.aria)]);
    expect(Object.keys(gm.silas.flags[MODULE].attitudes)).toEqual([gm.aria, gm.borin, gm.cass].map(keyOf));
  });

  test("rolls with the shape's skills, on the map or off it, and with their own again afterwards", async () => {
    const { gm, wolf, token } = await withWolf();
    const roll = async () => (await gm.check(gm.marta, gm.aria, [10], { goal: "other" })).total;
    await gm.aria.transformInto(wolf);
    expect(await roll()).toBe(8);
    expect(gm.api.odds(gm.marta, gm.aria, { skill: "diplomacy" })).toBe(0.35);
    await token.actor.revertOriginalForm();
    expect(await roll()).toBe(13);

    await token.delete();
    await gm.aria.transformInto(wolf);
    await gm.game.actors.getName("Aria (Wolf)").transformInto(await beast(gm, "Bear", 7));
    expect(await roll()).toBe(17);
    await gm.set("systemDice", false);
    expect((await gm.check(gm.marta, gm.aria, [4, 5], { goal: "other" })).total).toBe(16);
  });

  test("is credited with a roll from the shape's sheet", async () => {
    const { table, gm, wolf } = await withWolf();
    await gm.set("autoApply", true);
    await gm.aria.transformInto(wolf);
    const player = await table.join("Player1");
    player.token("Marta the Innkeeper").object.setTarget();
    player.sandbox.dice([18]);
    await player.token("Aria (Wolf)").actor.rollSkill({ skill: "per" }, { configure: false });
    await table.settled();
    expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
  });

  test("an NPC keeps one set of attitudes, which lapse once and move their token", async () => {
    const { table, gm, wolf } = await withWolf();
    const token = gm.token("Marta the Innkeeper");
    await gm.set("syncDisposition", true);
    await gm.api.set(gm.marta, gm.aria, "helpful", { temporary: true });
    await gm.marta.transformInto(wolf);
    for (const subject of [gm.borin, gm.cass]) await gm.api.set(token, subject, "hostile");
    await table.settled();
    expect(token.disposition).toBe(-1);
    expect(await gm.api.exportData("json")).not.toContain(token.actorId);

    const lapses = [];
    for (const client of [gm, await table.join()])
      client.Hooks.on(`${MODULE}.change`, ({ npc }) => lapses.push(npc.name));
    await gm.game.time.advance(300);
    await table.settled();
    expect(lapses).toEqual([gm.marta.name, gm.marta.name]);
    await token.actor.revertOriginalForm();
    expect(gm.api.get(token, gm.borin).degree).toBe("hostile");
  });

  test("an unlinked NPC stays apart from its actor, and keeps what it came to feel in the shape", async () => {
    const { table, gm, wolf } = await withWolf();
    const token = gm.token("Door Guard");
    await gm.api.set(token, gm.aria, "friendly");
    await token.actor.transformInto(wolf);
    await gm.api.set(token, gm.aria, "hostile");
    await gm.api.set(token, gm.borin, "helpful", { temporary: true });
    await token.actor.revertOriginalForm();
    await table.settled();
    const degrees = (npc) => [gm.aria, gm.borin].map((subject) => gm.api.get(npc, subject).degree);
    expect(gm.token("Door Guard").id).not.toBe(token.id);
    expect([degrees(gm.doorGuard), degrees(gm.guard)]).toEqual([
      ["hostile", "helpful"],
      ["neutral", "neutral"],
    ]);
  });

  test("a relation that the last release stored toward a shape is still exported", async () => {
    const { gm, wolf, token } = await withWolf();
    await gm.aria.transformInto(wolf);
    await storeAsReleased(gm.marta, token.actor, { permanent: "devoted" });
    const rows = await exported(gm);
    expect(rows[0]).toBe("NPC,Aria,Aria (Wolf),Borin,Cass");
    expect(rows).toContain("Marta the Innkeeper,neutral,devoted,neutral,neutral");
  });
});

describe.each([
  ["dnd5e", "group", (actors) => ({ members: actors.map(({ id }) => ({ actor: id })) })],
  ["pf2e", "party", (actors) => ({ details: { members: actors.map(({ uuid }) => ({ uuid })) } })],
])("%s's %s token", (system, type, holding) => {
  async function withGroup() {
    const table = openTable({ system });
    const gm = await table.join();
    const cart = await gm.Actor.create({ name: "Cart", type: "vehicle" });
    const members = holding([gm.aria, gm.borin, cart]);
    const group = await gm.Actor.create({ name: "Heroes", type, system: members, ownership: { default: 3 } });
    const data = { name: "Heroes", actorId: group.id, actorLink: true, x: 300, y: 700 };
    const [token] = await gm.canvas.scene.createEmbeddedDocuments("Token", [data]);
    return { table, gm, group, token };
  }

  test("rolls the user's character, and speaks for them", async () => {
    const { table, gm } = await withGroup();
    const player = await table.join("Player1");
    player.token("Heroes").object.control();
    player.token("Marta the Innkeeper").object.setTarget();
    player.sandbox.dice([10]);
    await player.say("/social diplomacy");
    await expect.poll(() => gm.game.messages.contents.at(-1)?.rolls[0].total).toBe(13);
    await table.settled();

    for (const subject of [gm.aria, gm.borin]) await gm.api.set(gm.marta, subject, "helpful", { temporary: true });
    const until = (subject) => gm.api.get(gm.marta, subject).revertsAt - gm.game.time.worldTime;
    await gm.game.time.advance(100);
    await player.say("Good evening.");
    await table.settled();
    expect([until(gm.aria), until(gm.borin)]).toEqual([300, 200]);
  });

  test("sets the members, and never the group", async () => {
    const { gm, group, token } = await withGroup();
    token.object.control();
    await gm.say("/affinity hostile Silas");
    await expect
      .poll(() => Object.keys(gm.silas.flags[MODULE]?.attitudes ?? {}))
      .toEqual([gm.aria, gm.borin].map(keyOf));
    for (const work of [
      () => gm.api.set(gm.marta, token, "hostile"),
      () => gm.api.check(gm.marta, group, { skill: "diplomacy" }),
      () => gm.api.rollChemistry(group, gm.marta),
    ])
      expect((await refusal(work)).code).toBe("noCharacter");
  });

  test("keeps in sight a member who has no token", async () => {
    const { table, gm, token } = await withGroup();
    await gm.check(gm.marta, gm.borin, [19], { skill: "intimidation" });
    const resentful = async () => (await table.settled(), gm.api.get(gm.marta, gm.borin).resentful);
    await gm.token("Borin").delete();
    expect(await resentful()).toBe(true);
    await token.update(BACK_ROOM);
    expect(await resentful()).toBe(false);
  });

  test("what the last release stored toward the group, or on one marked as an NPC, still opens", async () => {
    const { gm, group } = await withGroup();
    await storeAsReleased(gm.marta, group, { permanent: "devoted" });
    expect(gm.api.get(gm.marta, group).degree).toBe("devoted");
    expect(await gm.api.exportData("json")).toContain(keyOf(group));

    const unset = { faction: null, beauty: null, dice: 0, skills: {}, base: null, shown: null, blind: false };
    await group.setFlag(MODULE, "profile", [{ v: 1, traits: { ...unset, default: "hostile", npc: true }, undo: null }]);
    expect(await exported(gm)).toContain("Heroes,hostile,hostile,hostile");
  });
});
