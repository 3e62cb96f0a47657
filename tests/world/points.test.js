// Tracks in a world: the worked examples, deeds and news that give points, what players see, and characters as members.
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, plain, refusal } from "./table.js";
import { DAY, GUILD, openTown, WATCH } from "./town.js";

const code = await bundle("tests/world/inside-points.js", "iife");

/** The town, in which the Guild has a track and the party or Aria has some points on it. */
async function openWith(track, points = 0, platform = undefined) {
  const town = await openTown(platform);
  town.gm.leave();
  const join = (user) => town.join(user, { code });
  const gm = await join();
  await gm.api.setTrack(GUILD, track);
  await gm.api.addPoints(GUILD, gm.aria, points);
  const standing = (who = gm.aria, holder = GUILD) => Object.values(plain(gm.api.points(holder, who)));
  const towardParty = (holder = GUILD) =>
    [gm.aria, gm.borin, gm.cass].map((each) => gm.api.get(holder, each).permanent);
  const sized = (worth) => gm.api.addPoints(GUILD, "party", worth, { sized: true });
  const deed = (effects, doers) => gm.api.recordDeed({ text: "Saved the ledgers", effects, doers });
  return { ...town, join, gm, standing, towardParty, sized, deed, guild: gm.faction(GUILD) };
}

const all = (degree) => [degree, degree, degree];

describe("the worked examples", () => {
  test("reputation 4 and a minor gain is 5, Liked, and Friendly toward each of the party", async () => {
    const { gm, standing, towardParty, sized } = await openWith("reputation", 4);
    const id = await sized(1);
    expect([standing(), towardParty(), towardParty(gm.marta)]).toEqual([
      [5, "Liked"],
      all("friendly"),
      all("friendly"),
    ]);
    expect(gm.told()).toContain("The party has a new rank with Guild: Liked.");
    await gm.api.undoChange(id);
    expect([standing(), towardParty()]).toEqual([[4, "Ignored"], all("neutral")]);
    await gm.api.redoChange(id);
    expect([standing(), towardParty()]).toEqual([[5, "Liked"], all("friendly")]);
  });

  test("at reputation 5 a minor gain leaves 5, and a moderate one makes 7", async () => {
    const { standing, sized } = await openWith("reputation", 5);
    await sized(1);
    expect(standing()).toEqual([5, "Liked"]);
    await sized(2);
    expect(standing()).toEqual([7, "Liked"]);
  });

  test("at reputation 30 a minor loss leaves 30, and a moderate one makes 28, Admired and Friendly", async () => {
    const { standing, towardParty, sized } = await openWith("reputation", 30);
    await sized(-1);
    expect([standing(), towardParty()]).toEqual([[30, "Revered"], all("helpful")]);
    await sized(-2);
    expect([standing(), towardParty()]).toEqual([[28, "Admired"], all("friendly")]);
  });

  test("reputation −4 and a major loss is −9, Disliked", async () => {
    const { standing, towardParty, sized } = await openWith("reputation", -4);
    await sized(-5);
    expect([standing(), towardParty()]).toEqual([[-9, "Disliked"], all("dislike")]);
  });

  test("a gain never lowers a degree that the GM has set, and a loss never raises one", async () => {
    const { gm, standing, towardParty } = await openWith("reputation", 4);
    await gm.api.set(GUILD, gm.aria, "helpful");
    await gm.api.addPoints(GUILD, "party", 1);
    expect([standing(), towardParty()]).toEqual([
      [5, "Liked"],
      ["helpful", "friendly", "friendly"],
    ]);
    await gm.api.set(GUILD, gm.borin, "hostile");
    await gm.api.addPoints(GUILD, "party", -1);
    expect(towardParty()).toEqual(["neutral", "hostile", "neutral"]);
  });

  test("Aria's renown 2 and +2 is Friendly toward her alone, and −10 then makes it 0 and Neutral", async () => {
    const { gm, standing, towardParty } = await openWith("renown", 2);
    await gm.api.addPoints(GUILD, gm.aria, 2);
    expect([standing(), standing(gm.borin), towardParty()]).toEqual([
      [4, "Rank 2"],
      [0, null],
      ["friendly", "neutral", "neutral"],
    ]);
    await gm.api.addPoints(GUILD, gm.aria, -10);
    expect([standing(), towardParty()]).toEqual([[0, null], all("neutral")]);
  });
});

describe("adding points", () => {
  test("leaves members with a degree of their own as they are, and writes to no member", async () => {
    const { gm, towardParty } = await openWith("reputation");
    await gm.api.set(gm.marta, gm.aria, "dislike");
    gm.sandbox.resetStats();
    await gm.api.addPoints(GUILD, "party", 5);
    expect([towardParty(gm.marta), gm.sandbox.stats.writes]).toEqual([["dislike", "friendly", "friendly"], 1]);
  });

  test("has a reason, a line in the chronicle, a row in the whole log, and a chart", async () => {
    const { gm, guild } = await openWith("renown", 2);
    const id = await gm.api.addPoints(GUILD, gm.aria, 1, { reason: "Carried a letter" });
    const quiet = await gm.api.addPoints(GUILD, gm.aria, 1, { reason: "Kept quiet" });
    expect(plain(gm.inside.chronicle({ text: "letter" }))).toMatchObject([{ id, cause: "points" }]);
    expect(plain(gm.inside.recordLines(id))).toEqual(["Aria: 2 → 3 points, now Rank 2"]);
    expect(gm.inside.gmRecap()).toContain("Aria: 3 → 4 points (Rank 2)");
    expect(plain(await gm.api.log({ subject: gm.aria, text: "quiet", all: true }))).toMatchObject([
      { id: quiet, cause: "points", from: null, status: "stands" },
    ]);
    const totals = () =>
      plain(gm.inside.pointsChartModel(guild, keyOf(gm.aria)).points).map(({ label }) => parseInt(label));
    expect(totals()).toEqual([0, 2, 3, 4]);
    await gm.api.undoChange(quiet);
    expect(totals()).toEqual([0, 2, 3]);
  });

  test("counts each of several quick calls, and a typed total after them", async () => {
    const { gm, guild, standing } = await openWith("renown");
    await Promise.all([1, 1, 1].map((points) => gm.api.addPoints(GUILD, gm.aria, points)));
    expect(standing()).toEqual([3, "Rank 2"]);
    await Promise.all([gm.api.addPoints(GUILD, gm.aria, 1), gm.inside.setPoints(guild, [keyOf(gm.aria)], 10)]);
    expect(standing()).toEqual([10, "Rank 3"]);
  });

  test("a small deed counts once, although its Undo crossed its being counted and it was then redone", async () => {
    const { gm, guild, join, settled, standing, sized } = await openWith("reputation", 10);
    const other = await join("Assistant");
    const id = await sized(1);
    await settled();
    await Promise.all([gm.inside.countAnyway(guild, id), other.api.undoChange(id)]);
    await settled();
    await gm.api.redoChange(id);
    expect([(await refusal(() => gm.inside.countAnyway(guild, id))).code, standing()]).toEqual([
      "alreadyCounted",
      [11, "Liked"],
    ]);
  });

  test("a restored world knows that a small deed was counted, although the deed's Undo crossed that", async () => {
    const { gm, guild, join, settled, sized } = await openWith("reputation", 10);
    const other = await join("Assistant");
    const id = await sized(1);
    await settled();
    await Promise.all([gm.inside.countAnyway(guild, id), other.api.undoChange(id)]);
    await settled();
    const { gm: restorer } = await openWith("reputation");
    await restorer.api.importData(await gm.api.exportData("json"));
    const statusFor = ({ inside }) => inside.chronicle().find((item) => item.id === id).status;
    expect([statusFor(gm), statusFor(restorer)]).toEqual(["partlyUndone", "partlyUndone"]);
  });

  test("a deed that is too small is recorded, says so, and can be counted all the same, once", async () => {
    const { gm, guild, standing, sized } = await openWith("reputation", 14);
    const id = await sized(1);
    const line = "A minor gain does not count for the party at this rank.";
    expect([plain(gm.inside.recordLines(id)), gm.told().includes(line)]).toEqual([[line], true]);
    await gm.inside.countAnyway(guild, id);
    expect([standing(), (await refusal(() => gm.inside.countAnyway(guild, id))).code]).toEqual([
      [15, "Admired"],
      "alreadyCounted",
    ]);
    await gm.api.undoChange(id);
    expect(standing()).toEqual([14, "Liked"]);
    await gm.api.redoChange(id);
    expect(standing()).toEqual([15, "Admired"]);
  });

  test("reads a rank's attitude as a step of the rule set", async () => {
    const { gm, towardParty } = await openWith("status");
    await gm.set("ruleSet", "dnd2024");
    await gm.api.addPoints(GUILD, "party", 1);
    expect(towardParty()).toEqual(all("neutral"));
    await gm.api.addPoints(GUILD, "party", 2);
    expect(towardParty()).toEqual(all("friendly"));
  });

  test("works on an NPC, and for an alias apart from its character", async () => {
    const { gm, standing } = await openWith("renown");
    await gm.api.setTrack(gm.silas, { name: "Trust", ranks: [{ at: 2, name: "Confidant", attitude: "helpful" }] });
    await gm.api.wearAlias(gm.aria, "Lady Rosznar");
    const lady = { alias: "Lady Rosznar", of: gm.aria };
    await gm.api.recordDeed({ text: "Paid up", doers: [gm.aria], effects: [{ who: gm.silas, points: 2 }] });
    expect([standing(lady, gm.silas), standing(gm.aria, gm.silas), gm.api.get(gm.silas, lady).permanent]).toEqual([
      [2, "Confidant"],
      [0, null],
      "helpful",
    ]);
  });

  test("on the row of an alias that has been seen through changes that row, and a deed the character's", async () => {
    const { gm } = await openWith("renown");
    await gm.api.setTrack(gm.silas, "renown");
    await gm.api.addPoints(gm.silas, gm.aria, 10);
    await gm.api.wearAlias(gm.aria, "Lady Rosznar");
    const deed = { text: "Paid up", doers: [gm.aria], effects: [{ who: gm.silas, points: 4 }] };
    await gm.api.recordDeed(deed);
    await gm.api.seeThrough(gm.silas, gm.aria, "Lady Rosznar");
    await gm.api.recordDeed(deed);
    const [lady] = gm.inside.aliasesOf(gm.aria);
    const { awarded } = await gm.inside.setPoints(gm.silas, [lady.key], 0);
    expect(plain(awarded)).toMatchObject([{ subject: lady.key, from: 4, to: 0 }]);
    expect(gm.api.points(gm.silas, gm.aria).points).toBe(14);
  });

  test("is refused without a track, for an NPC as earner, past the limit, and for a player", async () => {
    const { gm, join, standing } = await openWith("renown", 10_000);
    const player = await join("Player1");
    const attempts = [
      () => gm.api.addPoints(gm.silas, gm.aria, 1),
      () => gm.api.addPoints(GUILD, gm.marta, 1),
      () => gm.api.addPoints(GUILD, gm.aria, 1),
      () => gm.api.addPoints(GUILD, gm.aria, "2"),
      () => gm.api.setTrack(GUILD, "fame"),
      () => gm.api.setTrack(gm.aria, "renown"),
      () => player.api.addPoints(GUILD, player.aria, 1),
    ];
    const refusals = [];
    for (const attempt of attempts) refusals.push(await refusal(attempt));
    expect(refusals.map((each) => each.code)).toEqual(
      "noTrack notEarner outOfRange outOfRange badValue notNpc gmOnly".split(" "),
    );
    expect([refusals[2].message, standing()[0], gm.api.points(gm.silas, gm.aria)]).toEqual([
      "The total of points must be a whole number from -10000 to 10000, and not 10001.",
      10_000,
      null,
    ]);
  });

  test("removing a track keeps its points for when there is one again", async () => {
    const { gm, standing } = await openWith("renown", 4);
    await gm.api.setTrack(GUILD, null);
    expect(gm.api.points(GUILD, gm.aria)).toBeNull();
    await gm.api.setTrack(GUILD, "Renown");
    expect(standing()).toEqual([4, "Rank 2"]);
  });

  test.each([
    [{ system: "dnd5e" }, "renown"],
    [{ system: "pf2e" }, "reputation"],
    [{}, null],
  ])("a world of %j is offered %s", async (platform, preset) => {
    const { gm } = await openWith("status", 0, platform);
    expect(gm.inside.presetOfGame()).toBe(preset);
  });
});

describe("a deed", () => {
  test("gives a pool its points once, and each doer theirs on a track for each", async () => {
    const { gm, standing, deed } = await openWith("reputation");
    await gm.api.joinFaction(gm.silas, "Watch");
    await gm.api.setTrack(WATCH, "renown");
    const effects = [GUILD, WATCH].map((who) => ({ who, points: 2 }));
    const id = await deed(effects, [gm.aria, gm.borin]);
    const totals = () => [standing()[0], ...[gm.aria, gm.borin, gm.cass].map((each) => standing(each, WATCH)[0])];
    expect(totals()).toEqual([2, 2, 2, 0]);
    await gm.api.undoChange(id);
    expect(totals()).toEqual([0, 0, 0, 0]);
  });

  test("applies its steps first, and then the rank's attitude", async () => {
    const { gm, towardParty, deed } = await openWith("reputation", 4);
    await deed([{ who: GUILD, steps: 1, points: 1 }], [gm.aria]);
    expect(towardParty()).toEqual(all("friendly"));
    await deed([{ who: GUILD, steps: 1, points: 10 }], [gm.aria]);
    expect(towardParty()).toEqual(["helpful", "friendly", "friendly"]);
  });

  test("that gives a member only points lets them move with their faction's steps, which come first", async () => {
    const { gm, deed } = await openWith("reputation");
    await gm.api.setTrack(gm.marta, "renown");
    await deed([
      { who: GUILD, steps: 3 },
      { who: gm.marta, points: 3 },
    ]);
    expect(gm.degrees([GUILD, gm.marta, gm.brannoc])).toEqual(all("helpful"));
  });

  test("counts only the largest of two awards to one target", async () => {
    const { standing, deed } = await openWith("renown");
    await deed([1, 2].map((points) => ({ who: GUILD, points })));
    expect(standing()[0]).toBe(2);
  });

  test("with a delay gives its points when the news is applied, by the rank at that time", async () => {
    const { gm, guild, standing, deed } = await openWith("reputation", 4);
    const id = await deed([{ who: GUILD, points: 1, sized: true, delay: DAY }]);
    await gm.api.addPoints(GUILD, "party", 1);
    await gm.game.time.advance(DAY);
    const applied = await gm.inside.applyNews(gm.inside.pendingNews()[0].id);
    expect(standing()).toEqual([5, "Liked"]);
    await gm.inside.countAnyway(guild, applied.id);
    expect(standing()).toEqual([6, "Liked"]);
    await gm.api.undoChange(id);
    expect([standing(), gm.inside.pendingNews().length]).toEqual([[5, "Liked"], 0]);
  });

  test("is refused whole if a target of its points has no track, and tells hooks of its points", async () => {
    const { gm, deed } = await openWith("renown");
    const heard = [];
    gm.Hooks.on("npc-affinity.deed", ({ effects }) => heard.push(plain({ ...effects[0], who: effects[0].who.name })));
    const effects = [
      { who: GUILD, steps: 1 },
      { who: gm.silas, points: 1 },
    ];
    expect([(await refusal(() => deed(effects))).code, gm.degrees([GUILD])]).toEqual(["noTrack", ["neutral"]]);
    await deed([{ who: GUILD, points: 2 }]);
    expect(heard).toEqual([{ who: "Guild", steps: 0, delay: 0, points: 2 }]);
  });

  test("is previewed with its points, and with everyone whom the new rank moves", async () => {
    const { gm, guild } = await openWith("renown", 2);
    await gm.api.set(gm.brannoc, gm.aria, "dislike");
    const effects = [{ who: keyOf(guild), steps: null, award: { points: 2 }, delay: 0 }];
    const preview = plain(gm.inside.previewDeed({ doers: [keyOf(gm.aria)], text: "", effects }));
    expect([preview.points[0].text, preview.movedKeys]).toEqual([
      "Aria: 2 → 4 points · Aria has a new rank with Guild: Rank 2.",
      [guild, gm.marta].map(keyOf),
    ]);
  });

  test("suggests a point to a rival with a track, and an unticked step to one without", async () => {
    const { gm, guild } = await openWith("renown");
    await gm.api.joinFaction(gm.guard, "Watch");
    await gm.api.setTrack(WATCH, "reputation");
    for (const rival of [WATCH, gm.silas]) await gm.api.set(rival, GUILD, "hostile");
    const draft = new gm.inside.DeedDraft([{ who: keyOf(guild), steps: null, award: { points: 2 }, delay: "" }]);
    expect(plain(draft.suggested)).toMatchObject([
      { who: keyOf(gm.faction(WATCH)), steps: null, award: { points: -1, sized: true }, kept: true },
      { who: keyOf(gm.silas), steps: -1, kept: false },
    ]);
  });
});

describe("a player", () => {
  test("sees nothing, the rank, or the rank and the points, and only of their own characters", async () => {
    const { gm, guild, join, settled } = await openWith("renown", 4);
    const player = await join("Player1");
    const seen = async (shown) => {
      await gm.inside.editTrack(guild, () => ({ shown }));
      await settled();
      const row = player.inside.knownStandingModel(player.aria, keyOf(guild))?.rows[0];
      const listed = player.inside.knownFactions(player.aria).length;
      return plain([player.api.points(GUILD, player.aria), row?.bar.length ?? null, row?.points ?? null, listed]);
    };
    expect(await seen("nothing")).toEqual([null, null, null, 0]);
    expect(await seen("rank")).toEqual([{ points: null, rank: "Rank 2" }, 40, "", 1]);
    expect(await seen("points")).toEqual([{ points: 4, rank: "Rank 2" }, 42.9, "4 points", 1]);
    expect(player.api.points(GUILD, player.borin)).toBeNull();
  });

  test("is not told of a new rank, and sees what it earns only once that is revealed", async () => {
    const track = (revealed) => ({ shown: "rank", ranks: [{ at: 3, earns: "A room at the hall", revealed }] });
    const { gm, guild, join, settled } = await openWith(track(false));
    const player = await join("Player1");
    const earned = () => plain(player.inside.knownStandingModel(player.aria, keyOf(guild)).earned);
    await gm.api.addPoints(GUILD, gm.aria, 3);
    await settled();
    expect([gm.told().includes("It earns: A room at the hall"), player.told(), earned()]).toEqual([true, "", []]);
    await gm.api.setTrack(GUILD, track(true));
    await settled();
    expect(earned()).toEqual([{ rank: "Rank 1", earns: "A room at the hall", isReached: true }]);
  });
});

describe("a character in a faction", () => {
  async function openRivals() {
    const town = await openWith("renown");
    await town.gm.api.joinFaction(town.gm.silas, "Watch");
    await town.gm.api.set(WATCH, GUILD, "hostile");
    return town;
  }

  test("is treated as the faction's by its rivals, unless something else is set, or it is a secret", async () => {
    const { gm, towardParty } = await openRivals();
    await gm.api.set(WATCH, gm.cass, "friendly");
    const id = await gm.api.joinFaction(gm.aria, "Guild");
    await gm.api.joinFaction(gm.borin, "Guild", { secret: true });
    await gm.api.joinFaction(gm.cass, "Guild");
    expect([towardParty(WATCH), towardParty(gm.silas)]).toEqual(Array(2).fill(["hostile", "neutral", "friendly"]));
    await gm.api.wearAlias(gm.aria, "Lady Rosznar");
    expect(gm.api.get(gm.silas, { alias: "Lady Rosznar", of: gm.aria }).permanent).toBe("neutral");
    await gm.api.undoChange(id);
    expect(gm.degrees([gm.silas])).toEqual(["neutral"]);
  });

  test("fires the change hook for those who move, and their chart starts from before", async () => {
    const { gm } = await openRivals();
    const heard = [];
    gm.Hooks.on("npc-affinity.change", ({ npc, subject, to, cause }) =>
      heard.push([npc.name, subject.name, to, cause]),
    );
    await gm.api.joinFaction(gm.aria, "Guild");
    expect(heard).toEqual([["Silas the Fence", "Aria", "hostile", "faction"]]);
    expect(plain(gm.inside.timeline(gm.silas, gm.aria))).toEqual([
      ["neutral", "neutral", null],
      ["hostile", "factionSide", "membership"],
    ]);
  });

  test("does not change what resentment cost before they joined", async () => {
    const { gm } = await openRivals();
    await gm.check(gm.silas, gm.aria, [10, 10, 10, 10], { skill: "intimidation" });
    await gm.game.time.advance(DAY);
    const before = gm.degrees([gm.silas]);
    await gm.api.joinFaction(gm.aria, "Guild");
    expect([before, gm.degrees([gm.silas])]).toEqual([["negative"], ["negative"]]);
  });

  test("has their membership and title on their own page, and on nobody else's", async () => {
    const { gm, guild, join } = await openRivals();
    await gm.api.joinFaction(gm.aria, "Guild", { secret: true });
    await gm.inside.saveTitle(gm.aria, guild.id, "Agent");
    const [first, second] = [await join("Player1"), await join("Player2")];
    expect(plain(first.inside.knownFactions(first.aria))).toMatchObject([
      { name: "Guild", membership: { title: "Agent", secret: true } },
    ]);
    expect(plain(second.inside.knownFactions(second.borin))).toEqual([]);
    expect((await refusal(() => first.api.joinFaction(first.aria, "Watch"))).code).toBe("gmOnly");
  });
});

test("a goal's clock is ticked, resized and undone", async () => {
  const { gm, guild } = await openWith("renown");
  const { saveGoalClock, goalClockOf } = gm.inside;
  await Promise.all([saveGoalClock(guild, { size: 8 }), saveGoalClock(guild, { filled: 7 })]);
  const { id } = await saveGoalClock(guild, { size: 6 });
  expect([plain(goalClockOf(guild)), plain(gm.inside.recordLines(id))]).toEqual([
    { size: 6, filled: 6 },
    ["Goal clock at 6 of 6"],
  ]);
  await gm.api.undoChange(id);
  expect(plain(goalClockOf(guild))).toEqual({ size: 8, filled: 7 });
});
