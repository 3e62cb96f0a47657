// Listing, recognising and rolling any skill, which an influence encounter asks of the adapters.
import { runInContext } from "node:vm";
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable, plain } from "./table.js";

const adapterCode = await bundle("src/systems/active.ts", "iife");

const LORES = [
  { name: "Alcohol", mod: 5 },
  { name: "Lore: Cooking", mod: 4 },
];

const latest = ({ game }) => game.messages.contents.at(-1);
const recognised = (client) => plain(client.systems.recogniseSkill(latest(client)));
const namesByKey = (client, actor) =>
  Object.fromEntries(plain(client.systems.systemSkills(actor)).map(({ key, names }) => [key, names]));

/** Seats a user, with the exports of `src/systems/active.ts` as `systems`. In Pathfinder, Aria has two Lores. */
async function seat(platform, user = "Player1") {
  const client = await openTable(platform).join(user);
  if (platform.system?.endsWith("f2e")) await client.aria.update({ "system.lores": LORES });
  runInContext(adapterCode, client);
  return Object.assign(client, { systems: client.entry });
}

describe.each([
  ["pf2e", 13],
  ["pf2e", 14],
  ["sf2e", 14],
])("%s on v%i", (system, core) => {
  test("every skill, Lore and Perception is rolled with no dialog or DC, and recognised by its key", async () => {
    const player = await seat({ system, core });
    const keys = Object.keys(namesByKey(player, player.aria));
    expect(keys).toHaveLength(19);
    const bonuses = { diplomacy: 3, deception: 2, performance: 4, perception: 3, "alcohol-lore": 5, "lore-cooking": 4 };
    for (const key of keys) {
      const bonus = bonuses[key] ?? player.aria.system.skills[key].base;
      player.sandbox.dice([11]);
      await player.systems.rollSystemSkill(player.aria, key, { secret: false });
      expect(recognised(player)).toEqual({ key, total: 11 + bonus, kept: [11], reroll: false });
      expect(latest(player).flags[system].context).toMatchObject({ dc: null, outcome: null });
      expect(latest(player).blind).toBe(false);
    }
  });

  test("a reroll of a secret check is of the same skill, and stays blind", async () => {
    const player = await seat({ system, core });
    player.sandbox.dice([2, 17]);
    await player.systems.rollSystemSkill(player.aria, "lore-cooking", { secret: true });
    expect(latest(player).blind).toBe(true);
    await player.game.pf2e.Check.rerollFromMessage(latest(player));
    expect(recognised(player)).toEqual({ key: "lore-cooking", total: 21, kept: [17], reroll: true });
    expect(latest(player).blind).toBe(true);
  });
});

describe("pf2e", () => {
  const pf2e = (user) => seat({ system: "pf2e" }, user);

  test.each([
    ["Cooking Lore", "cooking-lore", ["Cooking Lore"]],
    ["Cooking", "cooking-lore", ["Cooking Lore", "Cooking"]],
    ["Lore: Cooking", "lore-cooking", ["Cooking Lore", "Lore: Cooking"]],
    ["Lore (Cooking)", "lore-cooking", ["Cooking Lore", "Lore (Cooking)"]],
    ["Lore of the Sea", "lore-of-the-sea", ["Sea Lore", "Lore of the Sea"]],
    ["Folklore", "folklore-lore", ["Folklore Lore", "Folklore"]],
    ["Society", "society-lore", ["Society Lore", "Society"]],
  ])("a Lore typed as %j has the key %j and the names %j", async (name, key, names) => {
    const player = await pf2e();
    await player.aria.update({ "system.lores": [{ name, mod: 1 }] });
    expect(namesByKey(player, player.aria)).toMatchObject({ [key]: names, society: ["Society"] });
  });

  test("in another language, the sheet's own name is shown and the English one is kept", async () => {
    const player = await pf2e();
    player.game.i18n.lang = "de";
    const skills = {
      crafting: { label: "Handwerkskunst", lore: false },
      "cooking-lore": { label: "Kochen", lore: true },
    };
    expect(namesByKey(player, { skills, perception: { label: "Wahrnehmung" } })).toEqual({
      crafting: ["Handwerkskunst", "Crafting"],
      "cooking-lore": ["Kochen", "Kochen Lore", "Cooking Lore"],
      perception: ["Wahrnehmung", "Perception"],
    });
  });

  test("nothing is rolled for another character's Lore, and loot has no skills", async () => {
    const gm = await pf2e("Gamemaster");
    const before = gm.game.messages.size;
    expect(Object.keys(namesByKey(gm, gm.borin))).toHaveLength(17);
    await gm.systems.rollSystemSkill(gm.borin, "alcohol-lore", { secret: false });
    expect(gm.game.messages.size).toBe(before);
    expect(namesByKey(gm, await gm.Actor.create({ name: "Chest", type: "loot" }))).toEqual({});
  });

  const action =
    (skill, ...options) =>
    (aria) =>
      aria.skills[skill].roll({ skipDialog: true, extraRollOptions: options });

  test.each([
    ["initiative with Perception", (aria) => aria.initiative.roll({ skipDialog: true })],
    ["a Will save", (aria) => aria.saves.will.roll({ skipDialog: true })],
    ["Trip", action("athletics", "action:trip", "attack")],
    ["Demoralize", action("intimidation", "action:demoralize")],
  ])("%s is no skill check", async (_name, roll) => {
    const player = await pf2e();
    await roll(player.aria);
    expect(latest(player).rolls).toHaveLength(1);
    expect(recognised(player)).toBeNull();
  });

  test("a statistic that is built on a skill counts as that skill", async () => {
    const player = await pf2e();
    await player.aria.skills.society.extend({ slug: "courtly-graces" }).roll({ skipDialog: true });
    expect(latest(player).flags.pf2e.context.options).toContain("check:statistic:base:society");
    expect(recognised(player).key).toBe("society");
  });

  test("a roll gives the target that it names, and Assurance keeps no die", async () => {
    const player = await pf2e();
    await player.aria.perception.roll({ skipDialog: true, target: player.marta, dc: { slug: "deception" } });
    expect(recognised(player)).toMatchObject({ key: "perception", target: player.token("Marta the Innkeeper").uuid });
    expect(player.systems.recognise(latest(player))).toBeNull();
    await action("alcohol-lore", "substitute:assurance")(player.aria);
    expect(recognised(player)).toMatchObject({ key: "alcohol-lore", total: 15, kept: [] });
  });

  test("a table that shows secret checks is shown this one too", async () => {
    const table = openTable({ system: "pf2e" });
    await (await table.join()).game.settings.set("pf2e", "metagame_secretChecks", true);
    const player = await table.join("Player1");
    runInContext(adapterCode, player);
    await player.entry.rollSystemSkill(player.aria, "perception", { secret: true });
    expect(latest(player)).toMatchObject({ isRoll: true, blind: false });
  });
});

describe.each([
  [5, 13],
  [5, 14],
  [6, 14],
])("dnd5e %i on v%i", (version, core) => {
  const dnd5e = (user) => seat({ system: "dnd5e", version, core }, user);

  test("every skill is rolled with no dialog or DC, and recognised by its key", async () => {
    const player = await dnd5e();
    const keys = Object.keys(namesByKey(player, player.aria));
    expect(keys).toHaveLength(18);
    for (const key of keys) {
      player.sandbox.dice([11]);
      await player.systems.rollSystemSkill(player.aria, key, { secret: false });
      expect(recognised(player)).toEqual({ key, total: 11 + player.aria.system.skills[key].total, kept: [11] });
      expect(latest(player).rolls[0].options.target).toBeUndefined();
      expect(latest(player).blind).toBe(false);
    }
  });

  test("a secret roll is blind, and keeps the character's own advantage", async () => {
    const player = await dnd5e();
    await player.aria.update({ "system.skills.prc.roll.mode": 1 });
    player.sandbox.dice([4, 15]);
    await player.systems.rollSystemSkill(player.aria, "prc", { secret: true });
    expect(recognised(player)).toEqual({ key: "prc", total: 15, kept: [15] });
    expect(plain(latest(player).whisper)).toContain(player.game.users.getName("Gamemaster").id);
    expect(latest(player).blind).toBe(true);
  });

  test("a skill answers to its label and its English name, and a custom one to its label", async () => {
    const player = await dnd5e();
    const { skills } = player.CONFIG.DND5E;
    skills.ani.label = "Mit Tieren umgehen";
    skills.eti = { label: "Etiquette", ability: "cha" };
    await player.aria.update({ "system.skills.eti.total": 6 });
    expect(namesByKey(player, player.aria)).toMatchObject({
      per: ["Persuasion", "Diplomacy"],
      slt: ["Sleight of Hand"],
      ani: ["Mit Tieren umgehen", "Animal Handling"],
      eti: ["Etiquette"],
    });
    player.sandbox.dice([10]);
    await player.systems.rollSystemSkill(player.aria, "eti", { secret: false });
    expect(recognised(player)).toMatchObject({ key: "eti", total: 16 });
  });

  test("a save and a plain ability check are no skill checks, and a vehicle has no skills", async () => {
    const gm = await dnd5e("Gamemaster");
    for (const type of ["save", "ability"]) {
      const data =
        version === 5
          ? { flags: { dnd5e: { roll: { type, ability: "wis" } } } }
          : { type: type === "save" ? "save" : "check", system: { ability: "wis", skill: null } };
      await new gm.Roll("1d20").toMessage({ ...data, speaker: gm.ChatMessage.getSpeaker({ actor: gm.aria }) });
      expect(recognised(gm)).toBeNull();
    }
    expect(namesByKey(gm, await gm.Actor.create({ name: "Cart", type: "vehicle" }))).toEqual({});
  });
});

test.each([
  ["pf2e", "crafting"],
  ["dnd5e", "his"],
])("%s's roll is recognised before its message is created", async (system, key) => {
  const player = await seat({ system });
  const seen = [];
  player.Hooks.on("preCreateChatMessage", (message) => void seen.push(player.systems.recogniseSkill(message)?.key));
  await player.systems.rollSystemSkill(player.aria, key, { secret: false });
  expect(seen).toEqual([key]);
  expect(player.systems.systemCan("rollSkill")).toBe(true);
});

describe("another system", () => {
  const fail = () => {
    throw new Error("Broken");
  };

  test.each([
    ["lacks the members", {}],
    ["throws", { skills: fail, recogniseSkill: fail }],
    ["answers with promises", { skills: async () => [], recogniseSkill: async () => null }],
    ["gives the wrong types", { skills: () => [{ key: "art", names: [] }], recogniseSkill: () => ({ key: "art" }) }],
  ])("whose adapter %s knows no skills", async (_name, members) => {
    const player = await seat({});
    player.systems.registerAdapter({ id: player.game.system.id, ...members });
    await player.say("/roll 1d20");
    expect(namesByKey(player, player.aria)).toEqual({});
    expect(recognised(player)).toBeNull();
    expect(player.systems.systemCan("rollSkill")).toBe(false);
    expect(await player.systems.rollSystemSkill(player.aria, "art", { secret: false })).toBeNull();
  });

  test("whose roll fails rejects the promise", async () => {
    const player = await seat({});
    const skills = () => [{ key: "art", names: ["Art"] }];
    player.systems.registerAdapter({ id: player.game.system.id, skills, rollSkill: fail });
    await expect(player.systems.rollSystemSkill(player.aria, "art", { secret: false })).rejects.toThrow("Broken");
  });
});
