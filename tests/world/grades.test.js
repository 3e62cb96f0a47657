// The GM takes any message as a check and gives its grade, and a check of the table's own is played in a world.
import fc from "fast-check";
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

  /** Has the GM take a new line of the player's as a check, and give it a grade. */
  async function graded({ gm, say }, grade, edits) {
    const message = await say("Good evening.");
    await gm.inside.useAsCheck(message);
    await gm.inside.gradeCard(message, grade, edits);
    return message;
  }

  test("is corrected when nothing is left of the first, and History says that that was taken back", async () => {
    const seats = await playing("unbound");
    const { gm } = seats;
    const message = await graded(seats, "success");
    await gm.api.set(gm.marta, gm.aria, "dislike");
    await gm.inside.gradeCard(message, "failure");
    expect(gm.inside.cardResult(message, gm.marta).outcome.success).toBe(false);
    expect(gm.inside.history(gm.marta, gm.aria)).toEqual([
      ["diplomacy", "stands"],
      ["takenBack", "stands"],
      ["set", "stands"],
      ["diplomacy", "takenBack"],
    ]);

    const [, set] = await gm.api.log();
    expect((await refusal(() => gm.api.undoChange(set.id))).code).toBe("changedSince");
    await gm.api.undo(gm.marta, gm.aria);
    expect(gm.inside.cardResult(message, gm.marta).outcome.success).toBe(true);
    await gm.api.undo(gm.marta, gm.aria);
    expect(standing(gm).degree).toBe("positive");
  });

  test("leaves nothing when it is corrected after a later change, and then undone", async () => {
    const seats = await playing("pf2e");
    const { gm } = seats;
    const message = await graded(seats, "success");
    await gm.inside.commit(gm.marta, [{ type: "editChemistry", subject: keyOf(gm.aria), score: 6 }]);
    await gm.inside.gradeCard(message, "criticalSuccess");
    expect(gm.result(gm.marta).outcome).toMatchObject({ from: "neutral", to: "helpful" });
    const causes = gm.inside.history(gm.marta, gm.aria).map(([cause]) => cause);
    expect(causes).toEqual(["diplomacy", "takenBack", "chemistry", "diplomacy"]);
    await gm.inside.undoCard(message);
    expect(standing(gm)).toMatchObject({ degree: "neutral", chemistry: 6 });

    const { id } = (await gm.api.log()).at(-1);
    for (const each of gm.inside.changesBackTo(id)) await gm.api.undoChange(each);
    expect(standing(gm)).toMatchObject({ degree: "neutral", chemistry: null });
  });

  test("takes its own step and good day with it, and no other check's", async () => {
    const seats = await playing("unbound");
    const { gm } = seats;
    await gm.api.set(gm.marta, gm.aria, "dislike");
    const cards = [];
    for (const checks of [1, 1, 2]) {
      await gm.game.time.advance(86_400);
      for (let count = 0; count < checks; count++) cards.push(await graded(seats, "success"));
    }
    const seen = [];
    for (const index of [2, 0, 3, 1]) {
      await gm.inside.gradeCard(cards[index], "failure");
      seen.push(`${standing(gm).degree} ${standing(gm).days}`);
    }
    expect(seen).toEqual(["negative 3", "negative 2", "dislike 1", "dislike 0"]);
  });

  test("leaves the resentment that a later threat has earned too", async () => {
    const seats = await playing("unbound");
    const threat = { skill: "intimidation" };
    const cards = [
      await graded(seats, "success", { ...threat, goal: "other" }),
      await graded(seats, "success", threat),
    ];
    const seen = [];
    for (const card of cards) {
      await seats.gm.inside.gradeCard(card, "failure");
      seen.push(standing(seats.gm).resentful);
    }
    expect(seen).toEqual([true, false]);
  });

  test("leaves the degree that a later threat has set outright, and one that has lapsed", async () => {
    const seats = await playing("unbound");
    const { gm } = seats;
    const first = await graded(seats, "success");
    await graded(seats, "success", { skill: "intimidation" });
    await gm.inside.gradeCard(first, "failure");
    expect(standing(gm).degree).toBe("helpful");

    await gm.set("ruleSet", "pf2e");
    await gm.api.set(gm.marta, gm.aria, "neutral");
    const second = await graded(seats, "success");
    await graded(seats, "criticalFailure");
    await gm.game.time.advance(86_400);
    const { degree } = standing(gm);
    await gm.inside.gradeCard(second, "failure");
    expect(standing(gm).degree).toBe(degree);
  });

  test("comes to the same as if each card had had its last grade from the start", async () => {
    const click = fc.tuple(fc.nat(2), fc.constantFrom("success", "failure"));
    await fc.assert(
      fc.asyncProperty(fc.array(click, { minLength: 3, maxLength: 7 }), async (clicks) => {
        const seats = await playing(TWO_D6);
        const { gm } = seats;
        const cards = new Map();
        for (const [index, grade] of clicks) {
          const card = cards.get(index)?.card;
          if (card) await gm.inside.gradeCard(card, grade);
          cards.set(index, { card: card ?? (await graded(seats, grade)), grade });
          const successes = [...cards.values()].filter((each) => each.grade === "success").length;
          const degree = ["neutral", "positive", "friendly", "helpful"][successes];
          expect(standing(gm)).toMatchObject({ degree, days: Math.sign(successes) });
          for (const each of cards.values())
            expect(gm.inside.cardResult(each.card, gm.marta).outcome.grade).toBe(each.grade);
        }
      }),
      { numRuns: 10 },
    );
  });

  test("is not one that the player wrote on the message beforehand", async () => {
    const seats = await playing("unbound");
    const { table, gm, player, say } = seats;
    const { results } = plain((await graded(seats, "failure")).flags[MODULE]);
    const message = await say("Trust me.");
    Object.assign(Object.values(results)[0][0].outcome, { success: true });
    await latest(player).update({ flags: { [MODULE]: { results } } });
    await table.settled();
    await gm.inside.useAsCheck(message);
    expect(gm.inside.cardResult(message, gm.marta)).toBeNull();
  });

  test("is a meeting with whom the player has targeted, and not with whom only the GM has", async () => {
    const seats = await playing("unbound");
    const { gm } = seats;
    const known = () => gm.inside.peopleKnown(gm.aria).map(({ key }) => key);
    await graded(seats, "success");
    expect(known()).toEqual([keyOf(gm.marta)]);
    gm.token(gm.brannoc.name).object.setTarget();
    await graded(seats, "success");
    expect(known()).toEqual([keyOf(gm.marta)]);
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
    expect(gm.inside.history(gm.marta, gm.aria).at(-1)).toEqual([expect.any(String), "takenBack"]);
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
