// The rule sets in a world: rolls, holds, commands, imports, and changing from one to another.
import { describe, expect, test } from "vitest";
import { NO_TRAITS } from "../../src/rules/engine/state.ts";
import { COURT } from "../rules/court.js";
import { MODULE, openTable, plain, refusal } from "./table.js";

const latest = ({ game }) => game.messages.contents.at(-1);
const value = ({ game }, name) => plain(game.settings.get(MODULE, name));
const ownFile = (ruleSet) => JSON.stringify({ module: MODULE, format: 2, ruleSet });
const withTraits = (npc, traits) =>
  npc.setFlag(MODULE, "profile", [{ v: 1, traits: { ...NO_TRAITS, ...traits }, undo: null }]);

/** A GM and a player who has targeted Marta. */
async function playing(ruleSet, platform) {
  const table = openTable(platform);
  const [gm, player] = [await table.join(), await table.join("Player1")];
  await (ruleSet === "own" ? gm.api.importData(ownFile(COURT)) : gm.set("ruleSet", ruleSet));
  await table.settled();
  player.token(player.marta.name).object.setTarget();
  async function say(client, line, faces = []) {
    client.sandbox.dice(faces);
    await client.say(line);
    await table.settled();
  }
  return { table, gm, player, say };
}

describe("pf2e", () => {
  const action = (player, skill, name, more) =>
    player.aria.skills[skill].roll({ skipDialog: true, extraRollOptions: [`action:${name}`], ...more });

  test.each([13, 14])("on v%i /social rolls the system's action, against the Will or Perception DC", async (core) => {
    const { gm, player, say } = await playing("pf2e", { system: "pf2e", core });
    await say(player, "/social make an impression", [20]);
    expect(latest(gm).flags.pf2e.context).toMatchObject({
      dc: null,
      options: expect.arrayContaining(["action:make-an-impression"]),
    });
    expect(gm.result(gm.marta).outcome).toMatchObject({ grade: "criticalSuccess", total: 23, tn: 15, to: "helpful" });
    await say(player, "/social lie vs Silas", [15]);
    expect(gm.result(gm.silas).outcome).toMatchObject({ grade: "failure", total: 17, tn: 18 });
    expect([latest(player).blind, latest(player).isContentVisible]).toEqual([true, false]);
  });

  test("without the system it rolls a d20, and a Lie is still secret", async () => {
    const { gm, player } = await playing("pf2e");
    expect(await player.check(player.marta, player.aria, [12], { skill: "deception", bonus: 3 })).toEqual({
      total: null,
    });
    expect(await gm.check(gm.silas, gm.aria, [12], { skill: "deception", bonus: 3 })).toMatchObject({
      tn: 15,
      success: true,
    });
    expect([latest(gm).rolls[0].formula, latest(gm).whisper.length]).toEqual(["1d20 + 3", 2]);
  });

  test("the system's grade counts for the NPC that it names, and for another who has the same DC", async () => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await table.settled();
    player.token(player.silas.name).object.setTarget(true, { releaseOthers: false });
    player.sandbox.dice([13]);
    await action(player, "diplomacy", "make-an-impression", { target: player.marta, dc: { slug: "will" } });
    await table.settled();
    expect(gm.result(gm.marta).outcome).toMatchObject({ grade: "success", total: 16, effects: ["withoutCrowd"] });
    expect(gm.result(gm.silas).outcome).toMatchObject({ grade: "success", total: 16, effects: ["withoutCrowd"] });
  });

  test("a listener with another DC is judged by it, with nothing taken off that the system did not take", async () => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await gm.silas.update({ "system.saves.will.value": 6 });
    await gm.brannoc.update({ "system.saves.will.value": 7 });
    await table.settled();
    for (const { name } of [player.silas, player.brannoc])
      player.token(name).object.setTarget(true, { releaseOthers: false });
    player.sandbox.dice([13]);
    await action(player, "diplomacy", "make-an-impression", { target: player.marta, dc: { slug: "will" } });
    await table.settled();
    expect(gm.result(gm.silas).outcome).toMatchObject({ grade: "success", total: 16, tn: 16 });
    expect(gm.result(gm.brannoc).outcome).toMatchObject({ grade: "failure", total: 16, tn: 17 });
  });

  test("the module's own Make an Impression at two is at −2 for both", async () => {
    const { gm, player, say } = await playing("pf2e", { system: "pf2e" });
    player.token(player.silas.name).object.setTarget(true, { releaseOthers: false });
    await say(player, "/social impression", [13]);
    for (const npc of [gm.marta, gm.silas])
      expect(gm.result(npc).outcome).toMatchObject({ grade: "failure", total: 14, crowd: -2 });
  });

  test("the system's Lie is heard by all three targets, each by their own Perception DC", async () => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await gm.brannoc.update({ "system.perception.mod": 1 });
    await table.settled();
    for (const { name } of [player.silas, player.brannoc])
      player.token(name).object.setTarget(true, { releaseOthers: false });
    player.sandbox.dice([13]);
    await action(player, "deception", "lie", { target: player.marta, dc: { slug: "perception" } });
    await table.settled();
    expect([gm.marta, gm.silas, gm.brannoc].map((npc) => gm.result(npc).outcome)).toMatchObject([
      { total: 15, tn: 13, effects: ["lie", "believes"] },
      { total: 15, tn: 18, effects: ["disbelieves", "wary"] },
      { total: 15, tn: 11, effects: ["lie", "believes"] },
    ]);
  });

  test("a pasted NPC has DC 15, for the module's checks and for the system's own", async () => {
    const { gm } = await playing("pf2e", { system: "pf2e" });
    await gm.api.importData("Name,Aria\nWat,neutral", { create: true });
    const wat = gm.game.actors.getName("Wat");
    for (const skill of ["diplomacy", "deception"]) expect((await gm.check(wat, gm.aria, [20], { skill })).tn).toBe(15);
    await action(gm, "diplomacy", "make-an-impression", { target: wat, dc: { slug: "will" } });
    expect(latest(gm).flags.pf2e.context.dc.value).toBe(15);
  });

  test("a blank NPC has DC 15 too, and one whose Will alone is +0 has 10", async () => {
    const { gm } = await playing("pf2e", { system: "pf2e" });
    const wat = await gm.Actor.create({ name: "Wat", type: "npc", system: { details: { alliance: null } } });
    const dc = async (skill) => (await gm.check(wat, gm.aria, [20], { skill })).tn;
    expect([await dc("diplomacy"), await dc("deception")]).toEqual([15, 15]);
    await wat.update({ "system.perception.mod": 2 });
    expect([await dc("diplomacy"), await dc("deception")]).toEqual([10, 12]);
  });

  test.each([
    ["have both seen through a lie", (gm, npc) => gm.check(npc, gm.aria, [1], { skill: "deception" }), "withoutWary"],
    ["have the same DC under Details", (_gm, npc) => withTraits(npc, { base: 30 }), "otherTn"],
    [
      "are blank",
      (_gm, npc) => npc.update({ system: { saves: { will: { value: 0 } }, perception: { mod: 0 } } }),
      "otherTn",
    ],
  ])("the system's Lie has one verdict for two who %s", async (_what, prepare, remark) => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    for (const npc of [gm.marta, gm.brannoc]) await prepare(gm, npc);
    await table.settled();
    player.token(player.brannoc.name).object.setTarget(true, { releaseOthers: false });
    player.sandbox.dice([12]);
    await action(player, "deception", "lie", { target: player.marta, dc: { slug: "perception" } });
    await table.settled();
    for (const npc of [gm.marta, gm.brannoc])
      expect(gm.result(npc).outcome).toMatchObject({ total: 14, effects: ["lie", "believes", remark] });
  });

  test("where the system's DC is not the one typed under Details, the outcome says so", async () => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await withTraits(gm.marta, { base: 30 });
    await table.settled();
    player.sandbox.dice([13]);
    await action(player, "diplomacy", "make-an-impression", { target: player.marta, dc: { slug: "will" } });
    await table.settled();
    expect(gm.result(gm.marta).outcome).toMatchObject({ grade: "success", tn: 15, effects: ["otherTn"] });
  });

  test("a grade against a DC that names nobody counts too, and a reroll takes its place", async () => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await gm.api.set(gm.marta, gm.aria, "friendly");
    await table.settled();
    player.sandbox.dice([2, 19]);
    await action(player, "diplomacy", "request", { dc: 20 });
    await table.settled();
    expect(gm.api.get(gm.marta, gm.aria)).toMatchObject({ temporary: "neutral", label: "Indifferent" });
    await player.game.pf2e.Check.rerollFromMessage(latest(player));
    await table.settled();
    expect(gm.result(gm.marta).outcome).toMatchObject({ grade: "success", tn: 20, effects: ["onTerms"] });
    expect(gm.api.get(gm.marta, gm.aria).temporary).toBeNull();
  });

  test.each([
    ["diplomacy", "make-an-impression", true],
    ["performance", "make-an-impression", true],
    ["diplomacy", "request", true],
    ["intimidation", "coerce", true],
    ["deception", "lie", true],
    ["diplomacy", "gather-information", false],
    ["deception", "impersonate", false],
    ["performance", "perform", false],
  ])("%s for %s is a check: %s", async (skill, name, is) => {
    const { player } = await playing("pf2e", { system: "pf2e" });
    await action(player, skill, name);
    expect(latest(player).flags[MODULE]?.check !== undefined).toBe(is);
  });

  test("a player's Request waits for its DC whatever is held, and a GM's is refused without one", async () => {
    const { gm, player, say } = await playing("pf2e");
    await gm.set("hold", "none");
    await say(player, "/social request", [15]);
    expect(gm.result(gm.marta).status).toBe("waiting");
    expect((await refusal(() => gm.check(gm.marta, gm.aria, [], { goal: "other" }))).code).toBe("noDifficulty");
    await say(gm, "/social request dc 12 vs Marta", [15]);
    expect(gm.game.messages.size).toBe(1);
    gm.token("Aria").object.control();
    await say(gm, "/social request dc 12 vs Marta");
    expect(gm.result(gm.marta).outcome).toMatchObject({ tn: 12, effects: ["refuses", "unmet"] });
  });

  test("a Coerce within a week of a fumbled one waits, but never the GM's own", async () => {
    const { gm, player, say } = await playing("pf2e");
    await say(player, "/social coerce", [1]);
    expect(gm.api.get(gm.marta, gm.aria).permanent).toBe("hostile");
    expect(plain(await gm.api.log())).toMatchObject([{ cause: "intimidation", from: "neutral", to: "hostile" }]);
    const statusAfter = async (days, client = player) => {
      await gm.game.time.advance(days * 86_400);
      await client.check(client.marta, client.aria, [15], { skill: "intimidation" });
      await say(gm, "Done");
      return gm.result(gm.marta, gm.game.messages.contents.at(-2)).status;
    };
    expect([await statusAfter(6), await statusAfter(0, gm), await statusAfter(1)]).toEqual([
      "waiting",
      "applied",
      "applied",
    ]);
  });

  test("being cowed, wary or barred is stored, exported and undone", async () => {
    const { gm } = await playing("pf2e");
    const records = async ({ api }) =>
      Object.values(JSON.parse(await api.exportData("json")).people).map((each) =>
        Object.entries(each.records)
          .filter(([path]) => !path.startsWith("adopted/"))
          .sort(),
      );
    for (const [skill, face] of [
      ["intimidation", 1],
      ["intimidation", 18],
      ["deception", 2],
    ])
      await gm.check(gm.marta, gm.aria, [face], { skill });
    const other = await openTable().join();
    await other.api.importData(await gm.api.exportData("json"));
    expect(await records(other)).toEqual(await records(gm));
    expect(await other.check(other.marta, other.aria, [10], { skill: "deception" })).toMatchObject({ tn: 19 });
    for (const { id } of await gm.api.log({ npc: gm.marta })) await gm.api.undoChange(id);
    expect(gm.marta.flags[MODULE].attitudes[`Actor_${gm.aria.id}`][0].value).toBeNull();
  });
});

describe("dnd2024", () => {
  const fromSheet = async (player, skill, faces = [10, 10]) => {
    player.sandbox.dice(faces);
    await player.aria.rollSkill({ skill }, { configure: false });
    return latest(player).rolls[0].options.advantageMode;
  };

  test.each([
    [13, 5],
    [14, 6],
  ])("on v%i with dnd5e %i, a sheet roll starts with the target's advantage or disadvantage", async (core) => {
    const { table, gm, player } = await playing("dnd2024", { system: "dnd5e", core });
    const modeWhen = async (change, skill = "per") => {
      await change;
      await table.settled();
      return fromSheet(player, skill);
    };
    expect(await modeWhen(null)).toBe(0);
    expect(await modeWhen(gm.api.set(gm.marta, gm.aria, "friendly"))).toBe(1);
    expect([await modeWhen(null, "ani"), await modeWhen(null, "prc")]).toEqual([1, 0]);
    expect(await modeWhen(gm.api.set(gm.marta, gm.aria, "dislike"))).toBe(-1);
    expect(await modeWhen(gm.aria.update({ "system.skills.per.roll.mode": 1 }))).toBe(0);
    expect(await modeWhen(gm.set("sheetFavour", false), "dec")).toBe(0);
    await gm.set("sheetFavour", true);
    expect(await modeWhen(gm.set("ruleSet", "unbound"), "dec")).toBe(0);
  });

  test("the module's own roll gets what its NPC gives, whoever is targeted", async () => {
    const { table, gm, player, say } = await playing("dnd2024", { system: "dnd5e" });
    await gm.api.set(gm.marta, gm.aria, "hostile");
    await gm.api.set(gm.silas, gm.aria, "friendly");
    await table.settled();
    await say(player, "/social Persuasion vs Silas", [3, 14]);
    expect(latest(gm).rolls[0].formula).toBe("2d20adv + 3");
    expect(gm.result(gm.silas).outcome).toMatchObject({ tn: 17, success: true, changed: false });
    expect(gm.api.odds(gm.silas, gm.aria, { skill: "persuasion", bonus: 2 })).toBe(0.51);
  });

  test("only the same skill waits, only after a failure, and for 24 hours", async () => {
    const { gm, player, say } = await playing("dnd2024");
    const statusOf = async (skill, face) => (await say(player, `/social ${skill}`, [face]), gm.result(gm.marta).status);
    const statuses = [
      await statusOf("persuasion", 18),
      await statusOf("persuasion", 2),
      await statusOf("animal handling", 18),
    ];
    await gm.game.time.advance(86_399);
    statuses.push(await statusOf("diplomacy", 18));
    await gm.game.time.advance(1);
    statuses.push(await statusOf("persuasion", 18));
    expect(statuses).toEqual(["applied", "applied", "applied", "waiting", "applied"]);
    expect(gm.api.get(gm.marta, gm.aria)).toMatchObject({ degree: "neutral", lies: 0, days: 0 });
  });

  test("Animal Handling is no check in Unbound", async () => {
    const { gm, player } = await playing("unbound", { system: "dnd5e" });
    await fromSheet(player, "ani");
    expect(latest(player).flags[MODULE]).toBeUndefined();
    expect((await refusal(() => gm.check(gm.marta, gm.aria, [], { skill: "animalHandling" }))).code).toBe("noRule");
  });
});

describe("reaction", () => {
  test("the roll adds the character's modifier, from a data path or as given", async () => {
    const { gm, say } = await playing("reaction");
    await gm.aria.update({ "system.charm": 2 });
    await gm.set("reactionPath", "charm");
    gm.sandbox.dice([3, 4, 1, 1]);
    expect(await gm.api.rollAffinity(gm.marta, gm.aria)).toBe("positive");
    expect(await gm.api.rollAffinity(gm.marta, gm.borin)).toBe("enraged");
    await say(gm, "/affinity roll -2 Marta toward Aria", [3, 4]);
    expect(gm.api.get(gm.marta, gm.aria).label).toBe("Unfriendly");
    await gm.set("ruleSet", "unbound");
    expect((await refusal(() => gm.api.rollAffinity(gm.marta, gm.aria, { modifier: 1 }))).code).toBe("noModifier");
  });

  test("dice that are still rolling when the set is changed count for nothing", async () => {
    const { gm } = await playing("reaction");
    const { evaluate } = gm.Roll.prototype;
    gm.Roll.prototype.evaluate = async function () {
      await gm.set("ruleSet", "unbound");
      return evaluate.call(this);
    };
    gm.sandbox.dice([3, 4]);
    expect((await refusal(() => gm.api.rollAffinity(gm.marta, gm.aria))).code).toBe("otherRules");
    expect([gm.api.get(gm.marta, gm.aria).degree, gm.game.messages.size]).toEqual(["neutral", 0]);
  });

  test("there are no checks, and a roll from the sheet is left alone", async () => {
    const { gm, player, say } = await playing("reaction", { system: "dnd5e" });
    await player.aria.rollSkill({ skill: "per" }, { configure: false });
    expect(latest(player).flags[MODULE]).toBeUndefined();
    await say(player, "/social diplomacy");
    expect(player.told()).toContain("no social checks");
    expect((await refusal(() => gm.api.odds(gm.marta, gm.aria, { skill: "diplomacy" }))).code).toBe("noChecks");
  });
});

describe("names", () => {
  test.each([
    ["pf2e", "UNFRIENDLY Marta toward Aria", "dislike"],
    ["reaction", "open  to talk, temporary Marta toward Aria because of a song", "positive"],
    ["reaction", "Open-to-talk Marta toward Aria", "positive"],
    ["own", "sworn foe Marta toward Aria", "enraged"],
    ["pf2e", "Marta unfriendly toward Aria", "dislike"],
    ["dnd2024", "Marta devoted toward Aria", "devoted"],
    ["dnd2024", "+1 Marta toward Aria", "friendly"],
  ])("in %s, /affinity %s gives %s", async (set, line, degree) => {
    const { gm, say } = await playing(set);
    await say(gm, `/affinity ${line}`);
    expect(gm.api.get(gm.marta, gm.aria).degree).toBe(degree);
  });

  test("a set's name is no verb inside a person's name, or in another set", async () => {
    const { gm, say } = await playing("reaction");
    await gm.marta.update({ name: "Marta Uncertain" });
    await say(gm, "/affinity friendly Marta Uncertain toward Aria");
    await gm.set("ruleSet", "unbound");
    await gm.silas.update({ name: "Uncertain Silas" });
    await say(gm, "/affinity Uncertain Silas hostile toward Aria");
    expect(plain(await gm.api.log()).map(({ to }) => to)).toEqual(["hostile", "friendly"]);
  });

  test("a step leaves a degree that already reads so, and an id in a file sets it", async () => {
    const { gm, say } = await playing("dnd2024");
    const degreeAfter = async (work) => (await work, gm.api.get(gm.marta, gm.aria).degree);
    const csv = (cell) => gm.api.importData(`NPC,Aria\n${gm.marta.name},${cell}`);
    expect(await degreeAfter(csv("Positive"))).toBe("positive");
    expect(await degreeAfter(csv(" indifferent"))).toBe("positive");
    expect(await degreeAfter(say(gm, "/affinity indifferent Marta toward Aria"))).toBe("positive");
    expect(await degreeAfter(gm.api.set(gm.marta, gm.aria, "Indifferent"))).toBe("positive");
    expect(await gm.api.exportData("csv")).toContain(`${gm.marta.name},positive,neutral`);
    expect(await degreeAfter(csv("neutral"))).toBe("neutral");
    expect(await degreeAfter(say(gm, "/affinity devoted Marta toward Aria"))).toBe("devoted");
    expect(await degreeAfter(say(gm, "/affinity Friendly Marta toward Aria"))).toBe("devoted");
    expect(await degreeAfter(say(gm, "/affinity Friendly temporary Marta toward Aria"))).toBe("devoted");
    await csv("Hostile");
    expect(await degreeAfter(csv("Indifferent"))).toBe("neutral");
    expect((await refusal(() => csv("Unfriendly"))).message).toContain("one of indifferent, enraged");
  });

  test.each([
    ["own", "fine words+3", { skill: "diplomacy", goal: "improve" }],
    ["own", "Guile other", { skill: "deception", goal: "other" }],
    ["pf2e", "impression performance", { skill: "performance", goal: "improve" }],
    ["pf2e", "performance impression", { skill: "performance", goal: "improve" }],
    ["pf2e", "diplomacy request", { skill: "diplomacy", goal: "other" }],
    ["dnd2024", "influence animal handling +2", { skill: "animalHandling" }],
    ["pf2e", "Request", { skill: "diplomacy", goal: "other" }],
    ["dnd2024", "influence", { skill: "diplomacy" }],
    ["dnd2024", "influence intimidation", { skill: "intimidation" }],
    ["dnd2024", "animalHandling", { skill: "animalHandling" }],
  ])("in %s, /social %s is %j", async (set, line, request) => {
    const { player, say } = await playing(set);
    await say(player, `/social ${line}`);
    expect(latest(player).flags[MODULE].check[0]).toMatchObject(request);
  });

  test.each([
    ["dnd2024", "persuasion advantage vs Marta", "2d20kh"],
    ["dnd2024", "persuasion Disadvantage vs Marta", "2d20kl"],
    ["pf2e", "coerce misfortune vs Marta", "2d20kl"],
  ])("in %s, a GM's /social %s rolls %s", async (set, line, formula) => {
    const { gm, say } = await playing(set);
    gm.token(gm.aria.name).object.control();
    await say(gm, `/social ${line}`);
    expect(latest(gm).rolls[0].formula).toContain(formula);
  });

  test.each([
    ["pf2e", "coerce diplomacy", "no rule"],
    ["pf2e", "diplomacy worsen", "no rule"],
    ["pf2e", "diplomacy trust", "“trust”"],
    ["dnd2024", "persuasion about Borin", "no rule"],
    ["own", "guile diplomacy", "cannot be understood"],
    ["unbound", "coerce", "“coerce”"],
  ])("in %s, /social %s is refused", async (set, line, told) => {
    const { player, say } = await playing(set);
    await say(player, `/social ${line}`);
    expect([player.told(), player.game.messages.size]).toEqual([expect.stringContaining(told), 0]);
  });
});

describe("choosing", () => {
  test.each(["dnd5e", "pf2e"])("a %s world's GMs are offered its set once, and nothing changes", async (system) => {
    const table = openTable({ system });
    const player = await table.join("Player1");
    const [gm] = await Promise.all([table.join(), table.join()]);
    await table.settled();
    expect([gm.game.messages.size, latest(player).visible, value(gm, "ruleSet")]).toEqual([1, false, "unbound"]);
    await latest(gm).delete();
    await table.join();
    await table.settled();
    expect(gm.game.messages.size).toBe(0);
  });

  test("a change of set says what reads differently, writes to nobody, and names itself in later entries", async () => {
    const { table, gm, player } = await playing("unbound");
    await gm.set("playersSee", "degree");
    await gm.api.set(gm.marta, gm.aria, "positive");
    const before = plain(gm.marta.flags);
    await gm.set("ruleSet", "dnd2024");
    await table.settled();
    expect([gm.told(), player.told()]).toEqual([expect.stringContaining("Positive as Indifferent (1)"), ""]);
    expect(plain(gm.marta.flags)).toEqual(before);
    for (const { api, marta, aria } of [gm, player])
      expect(api.get(marta, aria)).toMatchObject({ degree: "positive", label: "Indifferent" });
    const id = await gm.api.shift(gm.marta, gm.borin, 1);
    expect(gm.marta.flags[MODULE].log[id].change[0].rules).toBe("dnd2024");
    await gm.set("ruleSet", "unbound");
    expect(gm.api.get(gm.marta, gm.aria).label).toBe("Positive");
  });

  test("it also tells of Neutral's new name, false fronts, typed difficulties and good days", async () => {
    const { table, gm } = await playing("unbound");
    await withTraits(gm.silas, { base: 10, shown: "positive" });
    await gm.set("ruleSet", "dnd2024");
    await table.settled();
    expect(gm.told()).toMatch(/Neutral as Indifferent and Positive as Indifferent \(1\).*Good days.*stays for Silas/);
  });

  test("an unknown set is announced as Unbound, which is then played", async () => {
    const { table, gm } = await playing("pf2e");
    await gm.set("ruleSet", "nonsense");
    await table.settled();
    expect(gm.told()).toContain("Rule set in use: Unbound");
  });

  test("dice that the module rolled for one set are not judged by another", async () => {
    const table = openTable();
    const [first, player] = [await table.join(), await table.join("Player1")];
    first.leave();
    await player.check(player.marta, player.aria, [9, 9]);
    table.world.store.settings[`${MODULE}.ruleSet`] = "pf2e";
    const gm = await table.join();
    await table.settled();
    expect(gm.result(gm.marta)).toMatchObject({ status: "refused", code: "otherRules" });
  });

  test("an own set travels in the export with its earlier versions, and Undo takes an import of it back", async () => {
    const { gm } = await playing("own");
    await gm.api.importData(ownFile({ ...COURT, formula: "1d20" }));
    const other = await openTable().join();
    const { id } = await other.api.importData(await gm.api.exportData("json"));
    for (const name of ["ruleSet", "ownRuleSet", "savedRuleSets"]) expect(value(other, name)).toEqual(value(gm, name));
    expect([value(other, "savedRuleSets").length, other.api.get(other.marta, other.aria).label]).toEqual([2, "Cool"]);
    await other.api.undoChange(id);
    expect([value(other, "ruleSet"), value(other, "ownRuleSet")]).toEqual(["unbound", {}]);
  });

  test("a file whose set cannot work is refused with the cause", async () => {
    const gm = await openTable().join();
    const steps = COURT.steps.with(1, { ...COURT.steps[1], to: 12 });
    const { code, message } = await refusal(() => gm.api.importData(ownFile({ ...COURT, steps })));
    expect([code, message]).toEqual(["badImport", expect.stringContaining("The totals of Cool and Warm overlap.")]);
    expect([value(gm, "ruleSet"), value(gm, "savedRuleSets")]).toEqual(["unbound", []]);
  });

  test("a stored set that cannot work is left as it is, and the GM is told", async () => {
    const gm = await openTable().join();
    await gm.set("ownRuleSet", { ...COURT, steps: [] });
    await gm.set("ruleSet", "own");
    expect(gm.told()).toContain("Unbound is in use until");
    expect([gm.api.get(gm.marta, gm.aria).label, value(gm, "ownRuleSet").steps]).toEqual(["Neutral", []]);
  });

  test.each([
    ["unbound", "hold autoApply systemDice winOver daysNeeded dayWindow intimidationOneStep"],
    ["pf2e", "hold autoApply systemDice winOverAnyway"],
    ["dnd2024", "hold autoApply sheetFavour systemDice winOverAnyway"],
    ["reaction", "reactionPath"],
  ])(
    "with Chemistry hidden, a dnd5e table under %s is shown these settings beyond the usual: %s",
    async (set, names) => {
      const { gm } = await playing(set, { system: "dnd5e" });
      await gm.set("chemistry", false);
      const usual = [
        "playersSee",
        "poolKnowledge",
        "publicNames",
        "syncDisposition",
        "badges",
        "chemistry",
        "lapseSeconds",
      ];
      const shown = [...gm.game.settings.settings.values()].filter(
        ({ namespace, config }) => namespace === MODULE && config,
      );
      expect(shown.map(({ key }) => key).filter((key) => !usual.includes(key))).toEqual(names.split(" "));
    },
  );
});
