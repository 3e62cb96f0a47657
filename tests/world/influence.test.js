// The influence encounter below the screen: the worked examples, each row of its table, and which rolls are attempts.
import { describe, expect, test, vi } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

const code = await bundle("tests/world/inside-influence.js", "iife");

const BLOCK = `Perception +8
Will +11
Discovery DC 14 Cooking Lore, DC 18 Perception, DC 16 Society
Influence Skills DC 15 Alcohol Lore (praising her cellar), DC 18 Crafting (mending the roof), DC 21 Diplomacy
Influence 2 She shares a rumour.
Influence 4 She lends the back room.
Resistances She hates flattery, which increases the DC by 2.
Weaknesses Asking after her son reduces the Diplomacy DC by 2.
Penalty A threat ends the talk a round early.`;

const PLAN = { rounds: 3, seconds: 900, tellsNames: true };

/** A banquet at which Marta has the profile above, and Aria's player has turned to her. Silas has no profile. */
async function openBanquet({ system = "pf2e", rules = "pf2e", block = BLOCK } = {}) {
  const table = openTable({ system });
  const join = (user) => table.join(user, { code });
  const [gm, player] = [await join(), await join("Player1")];
  await gm.set("ruleSet", rules);
  await gm.inside.paste(gm.marta, block);
  await gm.inside.saveEncounter({ guests: [gm.marta, gm.silas], ...PLAN });
  await table.settled();
  player.inside.addressGuest(player.marta);

  const latest = (client = gm) => client.game.messages.contents.at(-1);
  const lineId = (words) =>
    gm.inside.profileOf(gm.marta).find((line) => `${line.skill} ${line.text}`.includes(words)).id;

  /** Has Aria roll a skill from her sheet, with a face of the die and whatever bonus makes the total. */
  async function roll(slug, face, total = face) {
    const statistic = slug === "perception" ? player.aria.perception : player.aria.skills[slug];
    const modifier = total - face - statistic.mod;
    const modifiers = [new player.game.pf2e.Modifier({ slug: "luck", label: "Luck", modifier, type: "untyped" })];
    player.sandbox.dice([face]);
    await statistic.roll({ skipDialog: true, modifiers });
    await table.settled();
    return latest();
  }
  return {
    ...table,
    join,
    gm,
    player,
    latest,
    lineId,
    roll,
    apply: gm.inside.applyAttempt,
    points: () => gm.inside.influencePointsOf(gm.marta),
    judge: (message, choices = {}) =>
      plain(gm.inside.judgeAttempt(message, gm.inside.trustedAttemptOn(message), gm.marta, choices)),
    async learnt() {
      await table.settled();
      return plain(await player.api.facts(player.marta)).map(({ label, text }) => `${label}: ${text}`);
    },
  };
}

describe("the worked examples", () => {
  test("Crafting 28 makes 2 and tells the GM of the rumour; Diplomacy 19 with her weakness 3; Crafting 8 makes 2", async () => {
    const { gm, player, roll, apply, points, lineId, settled } = await openBanquet();
    await apply(await roll("crafting", 10, 28));
    await settled();
    expect([points(), gm.told().includes("Influence 2: She shares a rumour."), player.told()]).toEqual([2, true, ""]);
    await apply(await roll("diplomacy", 10, 19), { adjustments: [lineId("her son")] });
    expect(points()).toBe(3);
    await apply(await roll("crafting", 10, 8));
    expect(points()).toBe(2);
  });

  test("Crafting 17 on a natural 20 is a success, and Athletics 20 a failure against 21", async () => {
    const { roll, judge } = await openBanquet();
    expect(judge(await roll("crafting", 20, 17))).toMatchObject({ dc: 18, grade: "success", isListed: true });
    expect(judge(await roll("athletics", 10, 20))).toMatchObject({ dc: 21, grade: "failure", isListed: false });
  });
});

describe("an attempt to influence", () => {
  test.each([
    ["criticalSuccess", 3],
    ["success", 2],
    ["failure", 1],
    ["criticalFailure", 0],
  ])("that is a %s takes 1 point to %i", async (grade, expected) => {
    const { gm, roll, apply, points } = await openBanquet();
    await gm.inside.correctInfluence(gm.marta, 1);
    await apply(await roll("crafting", 10), { grade });
    expect(points()).toBe(expected);
  });

  test("never takes the points below 0, and moves no attitude and no track", async () => {
    const { gm, roll, apply, points } = await openBanquet();
    await gm.api.setTrack(gm.marta, "reputation");
    await apply(await roll("diplomacy", 2));
    await apply(await roll("diplomacy", 10, 21));
    expect([points(), gm.api.get(gm.marta, gm.aria).degree, gm.api.points(gm.marta, "party").points]).toEqual([
      1,
      "neutral",
      0,
    ]);
  });

  test("has its DC changed by 2 for a weakness or a resistance, and by 5 for a strong one", async () => {
    const { roll, judge, lineId } = await openBanquet({
      block: `${BLOCK}\nStrengths Talk of war increases the DC by 5.`,
    });
    const message = await roll("crafting", 10);
    const dcWith = (...words) => judge(message, { adjustments: words.map(lineId) }).dc;
    expect([dcWith(), dcWith("her son"), dcWith("flattery"), dcWith("war"), dcWith("war", "her son")]).toEqual([
      18, 16, 20, 23, 21,
    ]);
  });

  test("has only the middle rows in a set without critical grades, where Persuasion is Diplomacy", async () => {
    const { player, latest, judge, apply, points, settled } = await openBanquet({ system: "dnd5e", rules: "dnd2024" });
    for (const face of [20, 1]) {
      player.sandbox.dice([face]);
      await player.aria.rollSkill({ skill: "per" }, { configure: false });
      await settled();
      expect(judge(latest())).toMatchObject({ dc: 21, isListed: true, grade: face === 20 ? "success" : "failure" });
      await apply(latest());
    }
    expect(points()).toBe(1);
  });

  test("with a skill that is listed twice has the higher DC, and the lower once the GM ticks its line", async () => {
    const block =
      "Influence Skills DC 15 Diplomacy (about her son), DC 21 Diplomacy\nWeaknesses Ale lowers the DC by 2.";
    const { gm, roll, judge, lineId } = await openBanquet({ block });
    await gm.inside.paste(gm.marta, block);
    const message = await roll("diplomacy", 10, 16);
    const dcs = [[], ["her son"], ["her son", "Ale"]].map(
      (lines) => judge(message, { adjustments: lines.map(lineId) }).dc,
    );
    expect([dcs, gm.inside.profileOf(gm.marta).length]).toEqual([[21, 15, 13], 3]);
  });

  test("finds a Lore by its name, or as any Lore", async () => {
    const { roll, judge } = await openBanquet({
      block: "Influence Skills DC 15 alcohol lore, DC 19 any Lore, DC 25 Arcana",
    });
    expect([judge(await roll("alcohol-lore", 10)).dc, judge(await roll("lore-cooking", 10)).dc]).toEqual([15, 19]);
  });

  test("can be undone whatever came after it, and applied again", async () => {
    const { gm, roll, apply, points } = await openBanquet();
    const first = await roll("crafting", 10, 28);
    const { id } = await apply(first);
    await apply(await roll("crafting", 10, 18));
    await gm.api.undoChange(id);
    expect([points(), gm.inside.attemptStatus(first, gm.inside.trustedAttemptOn(first))]).toEqual([1, "undone"]);
    await apply(first);
    expect([points(), (await refusal(() => gm.api.redoChange(id))).code]).toEqual([3, "cannotRedo"]);
  });

  test("counts once when it is clicked twice, or by two GMs at once", async () => {
    const { gm, join, roll, apply, points, latest, settled } = await openBanquet();
    const other = await join("Assistant");
    const message = await roll("crafting", 10, 18);
    await Promise.all([apply(message), apply(message), other.inside.applyAttempt(latest(other))]);
    await settled();
    expect([points(), other.inside.influencePointsOf(other.marta), gm.inside.runningEncounter().round]).toEqual([
      1, 1, 1,
    ]);
  });
});

describe("an attempt to discover", () => {
  const ALCOHOL = "Influence skill: Alcohol Lore (praising her cellar)";
  const CRAFTING = "Influence skill: Crafting (mending the roof)";

  test("is suggested by Perception and by a skill that is listed only for discovery", async () => {
    const { roll, judge } = await openBanquet({ block: `${BLOCK}\nInfluence Skills DC 20 Society` });
    const suggestions = [];
    for (const slug of ["perception", "lore-cooking", "society", "athletics"])
      suggestions.push(judge(await roll(slug, 10)));
    expect(suggestions.map(({ use, dc }) => `${use} ${dc}`)).toEqual([
      "discovery 18",
      "discovery 14",
      "influence 20",
      "influence 21",
    ]);
  });

  test.each([
    ["criticalSuccess", [ALCOHOL, CRAFTING]],
    ["success", [ALCOHOL]],
    ["failure", []],
  ])("that is a %s gives %j, and no points", async (grade, expected) => {
    const { roll, apply, points, lineId, learnt } = await openBanquet();
    await apply(await roll("perception", 10), { grade }, { lines: ["Alcohol", "Crafting"].map(lineId) });
    expect([await learnt(), points()]).toEqual([expected, 0]);
  });

  test("offers the easiest skill that is not yet known, and each bias, resistance and weakness", async () => {
    const { gm, roll, apply, lineId } = await openBanquet({ block: `${BLOCK}\nBias She trusts dwarves.` });
    const offered = () => plain(gm.inside.discoverableLines(gm.marta, 1)).map(({ skill, type }) => skill ?? type);
    expect(offered()).toEqual(["Alcohol Lore", "resistance", "weakness", "bias"]);
    await apply(await roll("perception", 18), {}, { lines: [lineId("Alcohol")] });
    expect(offered()).toEqual(["Crafting", "resistance", "weakness", "bias"]);
  });

  test("that is a critical failure gives one false fact, which looks true, counts for nothing and can be undone", async () => {
    const { gm, roll, apply, judge, learnt } = await openBanquet();
    const message = await roll("perception", 2);
    expect((await refusal(() => apply(message))).code).toBe("noText");
    const { id } = await apply(
      message,
      {},
      { falsehood: { type: "influence", name: "Athletics", text: "lifting kegs" } },
    );
    expect(await learnt()).toEqual(["Influence skill: Athletics (lifting kegs)"]);
    expect(judge(await roll("athletics", 10))).toMatchObject({ dc: 21, isListed: false });
    await gm.api.undoChange(id);
    expect([await learnt(), gm.inside.profileOf(gm.marta).some(({ isFalse }) => isFalse)]).toEqual([[], false]);
  });

  test("tells no DC, even one that is written into a line's own words", async () => {
    const { gm, roll, apply, lineId, learnt } = await openBanquet();
    const text = "Gifts lower the DC to 12, or DC 11 for wine";
    await gm.inside.saveProfile(gm.marta, [{ type: "weakness", name: "", number: null, text }]);
    await apply(await roll("perception", 18), {}, { lines: [lineId("Gifts")] });
    expect(await learnt()).toEqual(["Weakness: Gifts lower the DC, or DC for wine"]);
  });

  test("tells no DC from a plain fact of the stat block, even once that has been edited", async () => {
    const { gm, learnt } = await openBanquet({ block: "Penalty A threat raises every DC to 25." });
    const [{ id, text }] = await gm.api.facts(gm.marta);
    await gm.api.revealFact(id);
    expect([text, await learnt()]).toEqual(["A threat raises every DC to 25.", ["Penalty: A threat raises every DC."]]);
    expect(await gm.api.revealFact(id)).toBeUndefined();
    await gm.inside.editFact(gm.marta, id, { text: "A threat makes it DC 30." });
    await gm.api.revealFact(id);
    await gm.api.revealFact(await gm.api.addFact(gm.marta, { label: "Cellar", text: "The lock is DC 20." }));
    expect(await learnt()).toEqual(["Penalty: A threat makes it DC.", "Cellar: The lock is DC 20."]);
  });

  test("tells no second DC that a hint has without the word", async () => {
    const { roll, apply, lineId, learnt } = await openBanquet({
      block: "Discovery DC 10 Perception\nInfluence Skills DC 21 Diplomacy (18 if her 2 sons are there)",
    });
    await apply(await roll("perception", 10, 12), {}, { lines: [lineId("Diplomacy")] });
    expect(await learnt()).toEqual(["Influence skill: Diplomacy (… if her 2 sons are there)"]);
  });

  test("is blind from the room's button, and stays as it was rolled from the sheet", async () => {
    const { player, roll, latest, settled } = await openBanquet();
    const { rollAttempt, guestFor } = player.inside;
    const isBlind = async (use) => {
      await rollAttempt(player.aria, guestFor(player.marta), { skill: ["cooking lore"], use });
      await settled();
      return [latest().rolls.length, latest().blind];
    };
    expect([await isBlind("discovery"), await isBlind("influence"), (await roll("perception", 10)).blind]).toEqual([
      [1, true],
      [1, false],
      false,
    ]);
  });

  test("stays blind, as does its reroll, where pf2e is set to show secret checks", async () => {
    const { gm, player, latest, settled } = await openBanquet();
    await gm.game.settings.set("pf2e", "metagame_secretChecks", true);
    await settled();
    const { rollAttempt, guestFor } = player.inside;
    await rollAttempt(player.aria, guestFor(player.marta), { skill: ["Society"], use: "discovery" });
    expect(latest(player)).toMatchObject({ blind: true, isContentVisible: false });
    await player.game.pf2e.Check.rerollFromMessage(latest(player));
    expect(latest(player).flags.pf2e.context.isReroll).toBe(true);
    expect(latest(player)).toMatchObject({ blind: true, isContentVisible: false });
  });
});

describe("a reroll", () => {
  async function reroll({ player, latest, settled }, face) {
    player.sandbox.dice([face]);
    await player.game.pf2e.Check.rerollFromMessage(latest(player));
    await settled();
    return latest();
  }

  test("replaces the first result in its place, is no second attempt, and does not bring it back when undone", async () => {
    const banquet = await openBanquet();
    const { gm, roll, apply, points } = banquet;
    await gm.inside.correctInfluence(gm.marta, 1);
    await apply(await roll("crafting", 2));
    await gm.inside.correctInfluence(gm.marta, 1);
    const again = await reroll(banquet, 18);
    expect([points(), gm.inside.isSecondAttempt(again, gm.inside.trustedAttemptOn(again))]).toEqual([1, false]);
    const { id } = await apply(again);
    expect(points()).toBe(3);
    await gm.api.undoChange(id);
    expect(points()).toBe(2);
  });

  test("takes back the false fact of the first roll", async () => {
    const banquet = await openBanquet();
    const { roll, apply, lineId, learnt } = banquet;
    await apply(await roll("perception", 2), {}, { falsehood: { type: "bias", name: "", text: "Loves cats" } });
    await apply(await reroll(banquet, 19), { grade: "success" }, { lines: [lineId("her son")] });
    expect(await learnt()).toEqual(["Weakness: Asking after her son reduces the Diplomacy DC by 2."]);
  });
});

describe("a roll", () => {
  const partsOf = (message) => Object.keys(message.flags[MODULE] ?? {});

  test("at a guest is an attempt and no ordinary check, however it is made", async () => {
    const { gm, player, roll, latest, settled } = await openBanquet();
    player.token("Silas the Fence").object.setTarget();
    expect(gm.inside.trustedAttemptOn(await roll("diplomacy", 20)).npc).toBe(keyOf(gm.silas));
    expect(player.api.odds(player.silas, player.aria, { skill: "diplomacy" })).toBeNull();
    await player.check(player.silas, player.aria, [20]);
    await settled();
    expect([partsOf(latest()), gm.api.get(gm.silas, gm.aria).degree]).toEqual([["attempt"], "neutral"]);
  });

  test("with the module's own dice is judged by the rule set", async () => {
    const { player, latest, judge, settled } = await openBanquet({ system: "generic", rules: "unbound" });
    expect((await player.check(player.marta, player.aria, [9, 9], { bonus: 3 })).total).toBe(21);
    await settled();
    expect(judge(latest())).toMatchObject({ total: 21, dc: 21, grade: "success" });
  });

  test("that is blind does not ask a player who rolls real dice for their faces", async () => {
    const { gm, player, latest, settled } = await openBanquet({ system: "generic", rules: "unbound" });
    await player.check(player.marta, player.aria, [9, 9]);
    expect(player.sandbox.interactiveRolls).toHaveLength(1);
    await gm.inside.commit(gm.marta, [{ type: "traits", traits: { blind: true } }]);
    await settled();
    await player.check(player.marta, player.aria, [9, 9]);
    expect([latest(player).blind, player.sandbox.interactiveRolls.length]).toEqual([true, 1]);
  });

  test.each([
    ["Treat Wounds", "medicine", ["action:treat-wounds"]],
    ["Recall Knowledge", "society", ["action:recall-knowledge:society", "secret"]],
    ["Sneak", "stealth", ["self:action:slug:sneak"]],
    ["Tumble Through", "acrobatics", ["action:tumble-through"]],
  ])("for %s is no attempt until the GM makes it one, and then its dice count", async (_name, slug, options) => {
    const { gm, player, latest, judge, settled } = await openBanquet();
    player.sandbox.dice([11]);
    const { total } = await player.aria.skills[slug].roll({ skipDialog: true, extraRollOptions: options });
    await settled();
    expect(partsOf(latest())).toEqual([]);
    await gm.inside.useAsAttempt(latest());
    await gm.inside.editAttempt(latest(), { npc: keyOf(gm.marta) });
    expect(judge(latest()).total).toBe(total);
  });

  test.each(["make-an-impression", "request", "perform", "perform:singing", "influence", "discover"])(
    "for the action %s is an attempt",
    async (action) => {
      const { player, latest } = await openBanquet();
      await player.aria.skills.diplomacy.roll({ skipDialog: true, extraRollOptions: [`action:${action}`] });
      expect(partsOf(latest(player))).toEqual(["attempt"]);
    },
  );

  test("that names another character as its target is no attempt", async () => {
    const { player, latest } = await openBanquet();
    const lie = { skipDialog: true, extraRollOptions: ["action:lie"], dc: { slug: "perception" } };
    await player.aria.skills.deception.roll({ ...lie, target: player.borin });
    expect(partsOf(latest(player))).not.toContain("attempt");
  });

  test("at anyone else is an ordinary check, and so is every roll once the encounter has ended", async () => {
    const { gm, player, roll, settled } = await openBanquet();
    player.token("Old Brannoc").object.setTarget();
    expect([partsOf(await roll("diplomacy", 10))[0], partsOf(await roll("crafting", 10))]).toEqual(["check", []]);
    await gm.inside.endEncounter();
    await settled();
    player.token("Marta the Innkeeper").object.setTarget();
    expect(partsOf(await roll("diplomacy", 10))[0]).toBe("check");
  });

  test("from the sheet has no advantage at a guest, unless it is in combat and so an ordinary check", async () => {
    const { gm, player, latest, settled } = await openBanquet({ system: "dnd5e", rules: "dnd2024" });
    await gm.api.set(gm.marta, gm.aria, "friendly");
    player.token("Marta the Innkeeper").object.setTarget();
    async function persuade() {
      await settled();
      await player.aria.rollSkill({ skill: "per" }, { configure: false });
      return [partsOf(latest(player))[0], latest(player).rolls[0].options.advantageMode];
    }
    expect(await persuade()).toEqual(["attempt", 0]);
    await (await gm.Combat.create({})).startCombat();
    expect(await persuade()).toEqual(["check", 1]);
  });

  test("at a guest is an attempt while the dialog of a check at someone else is still open", async () => {
    const { player, roll } = await openBanquet();
    const { skills } = player.aria;
    vi.spyOn(player.aria, "skills", "get").mockReturnValue(skills);
    const dialog = vi.spyOn(skills.diplomacy, "roll").mockReturnValueOnce(new Promise(() => {}));
    void player.api.check(player.brannoc, player.aria, { skill: "diplomacy" });
    await vi.waitFor(() => expect(dialog).toHaveBeenCalled());
    expect(partsOf(await roll("crafting", 10))).toEqual(["attempt"]);
  });

  test("of another skill from the sheet is not taken for the one whose dialog is still open", async () => {
    const { gm, player, roll } = await openBanquet();
    const { skills } = player.aria;
    vi.spyOn(player.aria, "skills", "get").mockReturnValue(skills);
    const dialog = vi.spyOn(skills.society, "roll").mockReturnValueOnce(new Promise(() => {}));
    void player.inside.rollAttempt(player.aria, player.inside.guestFor(player.silas), {
      skill: ["Society"],
      use: "discovery",
    });
    await vi.waitFor(() => expect(dialog).toHaveBeenCalled());
    const message = await roll("crafting", 10);
    expect([gm.inside.trustedAttemptOn(message).npc, Boolean(message.blind)]).toEqual([keyOf(gm.marta), false]);
  });

  test("at nobody waits for the GM to name the guest", async () => {
    const { gm, join, latest, apply, points, settled } = await openBanquet();
    const other = await join("Player2");
    other.sandbox.dice([19]);
    await other.borin.skills.crafting.roll({ skipDialog: true });
    await settled();
    expect((await refusal(() => apply(latest()))).code).toBe("noGuest");
    await gm.inside.editAttempt(latest(), { npc: keyOf(gm.marta) });
    await apply(latest());
    expect(points()).toBe(1);
  });

  test("counts only for a character whom its sender owns, and replaces only that character's result", async () => {
    const { gm, join, roll, apply, points, latest, settled } = await openBanquet();
    const first = await roll("crafting", 10, 28);
    const { id } = await apply(first);
    const other = await join("Player2");
    async function forge(edits) {
      const [card] = plain(first.flags[MODULE].attempt);
      await other.ChatMessage.create({ content: "x", flags: { [MODULE]: { attempt: [{ ...card, ...edits }] } } });
      await settled();
      return apply(latest(), { grade: "success" });
    }
    expect((await refusal(() => forge({}))).code).toBe("badCard");
    await forge({ roller: keyOf(gm.borin), rerolls: id });
    expect(points()).toBe(3);
  });
});

describe("an encounter", () => {
  test("shows every seat who has acted, marks a second attempt, and starts each round afresh, later in the day", async () => {
    const { gm, player, roll, apply, settled } = await openBanquet();
    const turn = () => {
      const { id, round } = player.inside.runningEncounter();
      return player.inside.turnsIn({ encounter: id, round })(player.aria);
    };
    const isSecond = (message) => gm.inside.isSecondAttempt(message, gm.inside.trustedAttemptOn(message));
    const [before, started] = [turn(), gm.game.time.worldTime];
    const first = await roll("crafting", 10);
    const waiting = turn();
    await apply(first);
    const second = await roll("crafting", 10);
    expect([before, waiting, turn(), isSecond(first), isSecond(second)]).toEqual([
      "ready",
      "rolled",
      "acted",
      false,
      true,
    ]);
    await gm.inside.moveRound(1);
    await settled();
    expect([turn(), gm.game.time.worldTime - started]).toEqual(["ready", 900]);
    await gm.inside.moveRound(-1);
    await settled();
    expect([turn(), gm.game.time.worldTime - started]).toEqual(["acted", 0]);
  });

  test("goes back by the length that a round had, though the rounds have since been made longer", async () => {
    const { gm } = await openBanquet();
    const started = gm.game.time.worldTime;
    async function elapsedAfter(way) {
      await gm.inside.moveRound(way);
      return gm.game.time.worldTime - started;
    }
    await gm.inside.moveRound(1);
    await gm.inside.saveEncounter({ guests: [gm.marta], ...PLAN, seconds: 3600 });
    expect([await elapsedAfter(1), await elapsedAfter(-1), await elapsedAfter(-1)]).toEqual([4500, 900, 0]);
    expect([await elapsedAfter(1), await elapsedAfter(-1)]).toEqual([3600, 0]);
  });

  test("goes on under another GM, who applies a roll that was made while none was there", async () => {
    const { gm, join, roll, apply, latest } = await openBanquet();
    await apply(await roll("crafting", 10, 18));
    gm.leave();
    await roll("crafting", 10, 18);
    const next = await join("Assistant");
    await next.inside.applyAttempt(latest(next));
    expect([next.inside.influencePointsOf(next.marta), next.inside.encounterGuests().length]).toEqual([2, 2]);
  });

  test("ends with one summary for the GMs, is in the recap, and is opened again by Undo", async () => {
    const { gm, roll, apply, latest } = await openBanquet();
    await apply(await roll("crafting", 10, 28));
    const { id } = await gm.inside.endEncounter();
    expect(plain(latest().flags[MODULE].notice[0].lines)).toMatchObject([
      { text: "Marta the Innkeeper: 2 influence points", notes: ["Influence 2: She shares a rumour."] },
      { text: "Silas the Fence: 0 influence points", notes: [] },
    ]);
    expect([latest().whisper.length, gm.inside.runningEncounter()]).toEqual([2, null]);
    expect(gm.inside.gmRecap()).toContain("Marta the Innkeeper: 2 influence points");
    expect(gm.inside.chronicle({ who: [keyOf(gm.marta)] })[0].id).toBe(id);
    await gm.api.undoChange(id);
    expect(gm.inside.runningEncounter().round).toBe(1);
  });

  test("keeps a guest's points from the last one, unless the GM starts them again", async () => {
    const { gm, points } = await openBanquet();
    const again = async (restarted) => {
      await gm.inside.endEncounter();
      return gm.inside.saveEncounter({ guests: [gm.marta], restarted, ...PLAN });
    };
    await gm.inside.correctInfluence(gm.marta, 3);
    await again([]);
    const kept = points();
    const { id } = await again([gm.marta]);
    const restarted = points();
    await gm.api.undoChange(id);
    expect([kept, restarted, points()]).toEqual([3, 0, 3]);
  });

  test("follows a guest who turns out to be someone else, and goes on without one who is deleted", async () => {
    const { gm, roll, apply, settled } = await openBanquet();
    await apply(await roll("crafting", 10, 28));
    const heir = await gm.Actor.create({ name: "Marta the Younger", type: "npc" });
    await gm.api.samePerson(gm.marta, heir);
    await gm.silas.delete();
    await settled();
    expect(plain(gm.inside.encounterGuests().map(({ npc }) => [npc.name, gm.inside.influencePointsOf(npc)]))).toEqual([
      ["Marta the Younger", 2],
    ]);
  });

  test("is refused without guests or checks, for a character, and for a player", async () => {
    const { gm, player } = await openBanquet();
    const codeFor = async (client, plan) =>
      (await refusal(() => client.inside.saveEncounter({ ...PLAN, ...plan }))).code;
    expect([
      await codeFor(gm, { guests: [] }),
      await codeFor(gm, { guests: [gm.aria] }),
      await codeFor(gm, { guests: [gm.marta], rounds: 0 }),
      await codeFor(player, { guests: [player.marta] }),
      (await refusal(() => gm.inside.moveRound(-1))).code,
    ]).toEqual(["noGuests", "notNpc", "outOfRange", "gmOnly", "outOfRange"]);
    await gm.set("ruleSet", "reaction");
    expect(await codeFor(gm, { guests: [gm.marta] })).toBe("noChecks");
  });
});

describe("a profile", () => {
  test("that is pasted again keeps what players know, takes the new DCs, and doubles nothing", async () => {
    const { gm, lineId, learnt } = await openBanquet();
    const facts = async () => plain(await gm.api.facts(gm.marta));
    const before = await facts();
    await gm.api.revealFact(before.find(({ text }) => text.startsWith("Crafting")).id);
    await gm.inside.paste(gm.marta, BLOCK.replace("DC 18 Crafting", "DC 19 Crafting"));
    expect([(await facts()).length, before.length, await learnt()]).toEqual([
      13,
      13,
      ["Influence skill: Crafting (mending the roof)"],
    ]);
    expect(gm.inside.profileOf(gm.marta).find(({ skill }) => skill === "Crafting").dc).toBe(19);
    await gm.inside.saveProfile(gm.marta, [], [lineId("Crafting")]);
    expect(await learnt()).toEqual([]);
  });

  test("keeps the GM's corrections and added rows when the pasted text is edited", async () => {
    const { gm } = await openBanquet();
    const draft = new gm.inside.ProfileDraft(gm.silas);
    draft.paste("Influence Skills DC 15 Arcana, DC 18 Craftng, DC 21 Diplomacy");
    draft.edit(draft.rows[0].key, { number: 16 });
    draft.remove(draft.rows[2].key);
    draft.edit(draft.add().key, { name: "Society", number: 20 });
    draft.paste("Influence Skills DC 15 Arcana, DC 18 Crafting, DC 21 Diplomacy");
    expect(plain(draft.rows).map(({ name, number }) => `${name} ${number}`)).toEqual([
      "Arcana 16",
      "Crafting 18",
      "Society 20",
    ]);
  });

  test("is refused whole if a skill lacks its DC, or past 100 lines", async () => {
    const { gm } = await openBanquet();
    const line = { type: "influence", name: "Arcana", number: 10, text: "" };
    const codeFor = async (lines) => (await refusal(() => gm.inside.saveProfile(gm.silas, lines))).code;
    expect([await codeFor([line, { ...line, number: null }]), await codeFor(Array(101).fill(line))]).toEqual([
      "noDc",
      "tooManyLines",
    ]);
    expect(gm.inside.profileOf(gm.silas)).toHaveLength(0);
  });
});

test("the demos have a faction with renown, and a reputation with a guest who is ready", async () => {
  const openDemo = (system) => openTable({ system, past: true, ownGame: true }).join("Gamemaster", { code });
  const GUILD = { faction: "Dyers' Guild" };
  const [dnd, pathfinder] = [await openDemo("dnd5e"), await openDemo("pf2e")];
  expect(plain([dnd.api.points(GUILD, dnd.cass), pathfinder.api.points(GUILD, "party")])).toEqual([
    { points: 2, rank: "Vat hand" },
    { points: 2, rank: "Ignored" },
  ]);
  expect(pathfinder.inside.profileOf(pathfinder.marta)).toHaveLength(10);
  const trackIn = (client) => plain(client.game.journal.getName(GUILD.faction).flags[MODULE].track.table[0].value);
  const seeded = trackIn(pathfinder);
  await pathfinder.api.setTrack(GUILD, "reputation");
  expect(seeded).toEqual({ ...trackIn(pathfinder), shown: "rank" });
});
