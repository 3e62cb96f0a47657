// The GM takes any message as a check and gives its grade, and a check of the table's own is played in a world.
import { describe, expect, test } from "vitest";
import { D100, TWO_D6, withCheck, withGrade } from "../rules/own-checks.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";
import { insideCode } from "./town.js";

const INSIDE = { code: insideCode };
const latest = ({ game }) => game.messages.contents.at(-1);
const standing = ({ api, marta, aria }) => api.get(marta, aria);
const fileOf = (ruleSet) => JSON.stringify({ module: MODULE, format: 3, ruleSet });

/** A GM and a player who has targeted Marta. `rules` is a built-in set's id, or a check of the table's own. */
async function playing(rules, platform) {
  const table = openTable(platform);
  const [gm, player] = [await table.join("Gamemaster", INSIDE), await table.join("Player1")];
  await (typeof rules === "string" ? gm.set("ruleSet", rules) : gm.api.importData(fileOf(withCheck(rules))));
  await table.settled();
  player.token(player.marta.name).object.setTarget();
  async function say(line, faces = [], client = player) {
    client.sandbox.dice(faces);
    await client.say(line);
    await table.settled();
    return latest(gm);
  }
  return { table, gm, player, say };
}

describe("a grade that the GM gives", () => {
  test.each([
    ["unbound", "success", "positive"],
    ["pf2e", "criticalSuccess", "helpful"],
    ["pf2e", "criticalFailure", "dislike"],
    ["dnd2024", "success", "neutral"],
    [TWO_D6, "criticalFailure", "negative"],
    [D100, "criticalSuccess", "friendly"],
  ])("makes a line of speech a check, and is undone: %#", async (rules, grade, degree) => {
    const { gm, say } = await playing(rules);
    const message = await say("Good evening.");
    await gm.inside.useAsCheck(message);
    await gm.inside.gradeCard(message, grade);
    expect(standing(gm).degree).toBe(degree);
    const { outcome } = gm.result(gm.marta);
    expect([outcome.total, outcome.tn, outcome.effects.includes("given")]).toEqual([undefined, undefined, true]);
    await gm.inside.undoCard(message);
    expect(standing(gm)).toMatchObject({ degree: "neutral", days: 0 });
  });

  test("is corrected to any other, counts once, and ignores the dice", async () => {
    const { gm, say } = await playing("pf2e");
    const message = await say("/r 1d100", [99]);
    await gm.inside.useAsCheck(message);
    const degrees = [];
    for (const grade of ["success", "success", "criticalSuccess", "failure", "criticalFailure", "success"]) {
      await gm.inside.gradeCard(message, grade);
      degrees.push(standing(gm).degree);
    }
    expect(degrees).toEqual(["friendly", "friendly", "helpful", "neutral", "dislike", "friendly"]);
    expect((await gm.api.log()).filter(({ status }) => status === "stands")).toHaveLength(1);
  });

  test("is corrected after the relation has changed, which stays", async () => {
    const { gm, say } = await playing("unbound");
    const message = await say("Good evening.");
    await gm.inside.useAsCheck(message);
    await gm.inside.gradeCard(message, "success");
    await gm.inside.commit(gm.marta, [{ type: "editChemistry", subject: keyOf(gm.aria), score: 6 }]);
    const seen = [];
    for (const grade of ["failure", "success", "failure"]) {
      await gm.inside.gradeCard(message, grade);
      const { degree, days, chemistry } = standing(gm);
      seen.push([degree, days, chemistry]);
    }
    expect(seen).toEqual([
      ["neutral", 0, 6],
      ["positive", 1, 6],
      ["neutral", 0, 6],
    ]);
  });

  test("needs no DC, is one of the set's own, and is only the GM's to give", async () => {
    const { table, gm, say } = await playing("pf2e");
    await gm.api.set(gm.marta, gm.aria, "friendly");
    const message = await say("Would you?");
    await gm.inside.useAsCheck(message);
    await gm.inside.gradeCard(message, "success", { goal: "other" });
    expect(gm.result(gm.marta).outcome.effects).toEqual(["given", "onTerms"]);

    await gm.set("ruleSet", "unbound");
    expect((await refusal(() => gm.inside.gradeCard(message, "criticalSuccess"))).code).toBe("badValue");
    const other = await table.join("Player2", INSIDE);
    expect((await refusal(() => other.inside.gradeCard(latest(other), "failure"))).code).toBe("gmOnly");
    expect(gm.result(gm.marta).outcome.effects).toEqual(["given", "onTerms"]);
  });

  test("is kept by a backup", async () => {
    const { gm, say } = await playing(D100);
    const message = await say("Good evening.");
    await gm.inside.useAsCheck(message);
    await gm.inside.gradeCard(message, "criticalSuccess");
    const other = await openTable().join();
    await other.api.importData(await gm.api.exportData("json"));
    const rowsOf = async ({ api, marta }) => plain(await api.log({ npc: marta, subject: gm.aria.uuid }));
    expect(await rowsOf(other)).toContainEqual(expect.objectContaining({ cause: "diplomacy", to: "friendly" }));
  });
});

describe("a pf2e reroll after the relation has changed", () => {
  const chemistry = (gm) => gm.inside.commit(gm.marta, [{ type: "editChemistry", subject: keyOf(gm.aria), score: 6 }]);
  const anotherCheck = (gm) => gm.check(gm.marta, gm.aria, [13]);
  const set = (degree, options) => (gm) => gm.api.set(gm.marta, gm.aria, degree, options);

  test.each([
    ["make-an-impression", [13, 13], chemistry, { degree: "friendly", chemistry: 6 }],
    ["make-an-impression", [13, 5], chemistry, { degree: "neutral", chemistry: 6 }],
    ["make-an-impression", [1, 13], chemistry, { degree: "friendly" }],
    ["make-an-impression", [13, 5], anotherCheck, { degree: "friendly" }],
    ["make-an-impression", [13, 5], set("hostile", { temporary: true }), { degree: "hostile" }],
    ["make-an-impression", [13, 13], set("dislike"), { degree: "neutral", permanent: "dislike" }],
    ["coerce", [1, 19], chemistry, { permanent: "neutral", resentful: true }],
    ["lie", [19, 2], set("friendly"), { degree: "friendly", lies: 0 }],
  ])("counts alone, and the later change stays: %s %j, case %#", async (name, faces, change, after) => {
    const { table, gm, player } = await playing("pf2e", { system: "pf2e" });
    await gm.set("autoApply", true);
    await table.settled();
    const [skill, slug] = { coerce: ["intimidation", "will"], lie: ["deception", "perception"] }[name] ?? [
      "diplomacy",
      "will",
    ];
    player.sandbox.dice(faces);
    const options = { skipDialog: true, extraRollOptions: [`action:${name}`], target: player.marta, dc: { slug } };
    await player.aria.skills[skill].roll(options);
    await table.settled();
    const first = latest(player);
    await change(gm);
    await table.settled();
    const before = plain(standing(gm));

    await player.game.pf2e.Check.rerollFromMessage(first);
    await table.settled();
    expect(plain(standing(gm))).toEqual(before);
    await gm.inside.applyCard(latest(gm));
    expect(standing(gm)).toMatchObject(after);
    await gm.inside.undoCard(latest(gm));
    expect(plain(standing(gm))).toEqual(before);
  });
});

describe("a check of the table's own", () => {
  test("/social rolls its dice with the bonus, and the API gives its grade and its odds", async () => {
    const { gm, say } = await playing(TWO_D6);
    expect((await say("/social diplomacy +1", [4, 5])).rolls[0].formula).toBe("2d6 + 1");
    expect(gm.result(gm.marta).outcome).toMatchObject({ grade: "success", total: 10, to: "positive" });
    expect(gm.api.odds(gm.marta, gm.borin, { skill: "diplomacy", bonus: 1 })).toBe(10 / 36);
    expect(await gm.check(gm.marta, gm.borin, [3, 3], { bonus: 0 })).toMatchObject({
      success: false,
      grade: "criticalFailure",
    });
  });

  test("a skill to roll under comes from the roll, from Details or from a data path, and is else refused", async () => {
    const { gm, say } = await playing(D100);
    await gm.inside.commit(gm.aria, [{ type: "traits", traits: { skills: { deception: 35 } } }]);
    await gm.set("diplomacyPath", "");
    const unknown = await refusal(() => gm.check(gm.marta, gm.aria, []));
    expect([unknown.code, gm.game.messages.size]).toEqual(["noSkill", 0]);
    expect(unknown.message).toMatch(/^Aria's Diplomacy is not known/);
    const courtship = { character: gm.aria, npc: gm.marta, skill: "diplomacy" };
    expect((await refusal(() => gm.inside.passDowntime([courtship], 1))).code).toBe("noSkill");

    expect((await say("/social diplomacy 70", [71])).rolls[0].formula).toBe("1d100");
    expect(gm.result(gm.marta).outcome).toMatchObject({ tn: 70, success: false });
    expect(await gm.check(gm.marta, gm.aria, [99], { skill: "deception" })).toMatchObject({ tn: 35 });
    await gm.set("diplomacyPath", "percentages.charm");
    expect(await gm.check(gm.marta, gm.aria, [40])).toMatchObject({ tn: 60, grade: "criticalSuccess" });
  });

  test("downtime rolls it, and its good days win the NPC over", async () => {
    const { gm } = await playing(D100);
    await gm.set("diplomacyPath", "percentages.charm");
    gm.sandbox.dice([60, 61, 1, 60, 60, 60]);
    await gm.inside.passDowntime([{ character: gm.aria, npc: gm.marta, skill: "diplomacy" }], 6);
    expect(standing(gm).permanent).toBe("positive");
  });

  test("dnd5e's d20 is neither rolled nor judged for it, and its bonus is no skill to roll under", async () => {
    const { table, gm, player, say } = await playing(TWO_D6, { system: "dnd5e" });
    await gm.set("autoApply", true);
    await table.settled();
    await player.aria.rollSkill({ skill: "per" }, { configure: false });
    await table.settled();
    expect(gm.result(gm.marta)).toBeNull();
    expect((await say("/social diplomacy")).rolls[0].formula).toBe("2d6 + 3");
    await gm.api.importData(fileOf(withCheck(D100)));
    expect((await refusal(() => gm.check(gm.marta, gm.aria, []))).code).toBe("noSkill");
  });

  test("it travels in a backup", async () => {
    const { gm } = await playing(TWO_D6);
    const other = await openTable().join();
    const backup = await gm.api.exportData("json");
    await other.api.importData(backup);
    expect(other.api.odds(other.marta, other.aria, { skill: "diplomacy", bonus: 1 })).toBe(10 / 36);
  });

  test("a held roll still counts after a grade is renamed, and not after a band is moved", async () => {
    const { gm, say } = await playing(TWO_D6);
    await gm.set("hold", "all");
    const held = [await say("/social diplomacy +0", [5, 5]), await say("/social diplomacy +0", [5, 5])];
    await gm.api.importData(fileOf(withCheck(withGrade(TWO_D6, "success", { name: "Strong hit" }))));
    await gm.inside.applyCard(held[0]);
    expect(standing(gm).degree).toBe("positive");
    await gm.api.importData(
      fileOf(withCheck(withGrade(withGrade(TWO_D6, "success", { from: 11 }), "failure", { to: 10 }))),
    );
    expect((await refusal(() => gm.inside.applyCard(held[1]))).code).toBe("otherRules");
  });
});
