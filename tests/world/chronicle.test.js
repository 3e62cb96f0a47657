// The chronicle, the timeline of a relation, and recaps.
import { describe, expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { keyOf, plain } from "./table.js";
import { DAY, GUILD, LANTERN, openTown } from "./town.js";

describe("the chronicle", () => {
  test("has each change once, by the game's calendar, and none from a duplicate", async () => {
    const { gm } = await openTown();
    await gm.game.time.advance(2 * DAY);
    const deed = await gm.deed([GUILD, -1], [gm.silas, 1]);
    await gm.game.time.advance(-DAY);
    const flashback = await gm.api.set(gm.guard, gm.aria, "hostile", { reason: "Long before" });
    await gm.api.shareReason(flashback);
    await gm.silas.clone({ name: "Copy" }, { save: true });
    expect(plain(gm.inside.chronicle())).toMatchObject([
      {
        id: deed,
        reason: "Burned the dye works",
        lines: ["Guild toward the party", "Silas the Fence toward the party"],
      },
      { id: flashback, lines: ["Guard toward Aria"] },
      { lines: ["Old Brannoc joined Guild"] },
      { lines: ["Guild", "Marta the Innkeeper joined Guild"] },
    ]);
  });

  test("finds by words, by person and by faction", async () => {
    const { gm } = await openTown();
    const deed = await gm.deed([GUILD, -1]);
    const tie = await gm.api.set(gm.silas, gm.marta, "hostile", { reason: "She kept the café" });
    const { id: left } = await gm.inside.leave(gm.brannoc, gm.faction(GUILD));
    await gm.api.joinFaction(gm.brannoc, "Watch");
    const found = (filter) => plain(gm.inside.chronicle(filter)).map(({ id }) => id);
    expect([found({ text: " WORKS  burned" }), found({ text: "silas café" }), found({ text: "dragon" })]).toEqual([
      [deed],
      [tie],
      [],
    ]);
    expect(found({ who: [keyOf(gm.marta)] }).slice(0, 2)).toEqual([tie, deed]);
    expect(found({ who: [keyOf(gm.aria)] })).toEqual([deed]);
    expect(found({ who: [keyOf(gm.faction(GUILD))] })).toEqual([left, deed, expect.any(String), expect.any(String)]);
  });

  test("finds a change by the occupation and the faction of whom it changed, but not by their other reasons", async () => {
    const { gm } = await openTown();
    await gm.api.importData("Name,Role,Faction\nSilas the Fence,Prêteur,Ferrymen", { create: true });
    const first = await gm.api.set(gm.silas, gm.aria, "hostile", { reason: "Broke the scales" });
    const second = await gm.api.set(gm.silas, gm.marta, "friendly");
    await gm.api.set(gm.marta, gm.aria, "friendly");
    const found = (text) => plain(gm.inside.chronicle({ text })).map(({ id }) => id);
    expect([found("preteur set"), found("ferrymen set"), found("scales")]).toEqual([
      [second, first],
      [second, first],
      [first],
    ]);
  });

  test("says how a change stands", async () => {
    const { gm } = await openTown();
    const id = await gm.deed([gm.marta, 1], [gm.silas, 1]);
    const later = await gm.api.shift(gm.marta, gm.aria, 1);
    const statuses = [];
    for (const each of [null, id, later, id]) {
      if (each) await gm.api.undoChange(each);
      statuses.push(gm.inside.chronicle({ text: "dye" })[0].status);
    }
    expect(statuses).toEqual(["stands", "partlyUndone", "partlyUndone", "undone"]);
  });

  test("says the same of a change whatever the order of its documents", async () => {
    const { gm } = await openTown();
    const id = await gm.deed([GUILD, -1], [gm.silas, 1]);
    // Another GM's write crosses the deed on the faction, and so does not point back at it.
    const crossed = [gm.aria, gm.borin, gm.cass].map((character) => [
      `flags.npc-affinity.attitudes.${keyOf(character)}`,
      [{ v: 3, value: { permanent: "hostile" } }],
    ]);
    await gm.faction(GUILD).update(Object.fromEntries(crossed));
    expect(plain(gm.inside.statusBothWays(id))).toEqual(["stands", "stands"]);

    const other = await gm.deed([gm.marta, 1], [gm.guard, 1]);
    await gm.api.undo(gm.marta, gm.aria);
    for (const character of [gm.aria, gm.borin, gm.cass]) await gm.api.undo(gm.guard, character);
    expect(plain(gm.inside.statusBothWays(other))).toEqual(["partlyUndone", "partlyUndone"]);
  });

  test("describes and finds facts and promises, also once they have changed again", async () => {
    const { gm } = await openTown();
    const { api, inside, silas } = gm;
    const fact = await api.addFact(silas, { label: "Secret", text: "Has a key" });
    const told = await api.revealFact(fact, [gm.aria, gm.borin]);
    const { id: hidden } = await inside.hideFact(silas, fact, [gm.borin]);
    const made = await api.addPromise({ from: gm.cass, to: silas, text: "A boat" });
    const kept = await api.settlePromise(made, "kept");
    expect(plain([told, hidden, made, kept].map(inside.recordLines))).toEqual([
      ["Revealed to Aria and Borin: “Secret: Has a key”"],
      ["Hidden again from Borin: “Secret: Has a key”"],
      ["Cass promised Silas the Fence: “A boat”"],
      ["Cass kept a promise to Silas the Fence: “A boat”"],
    ]);
    const found = (filter) => plain(inside.chronicle(filter)).map(({ id }) => id);
    expect([found({ text: "boat" }), found({ who: [keyOf(gm.cass)] })]).toEqual(Array(2).fill([kept, made]));
    expect(found({ text: "key" })).toEqual([hidden, told, fact]);
  });

  test("has the checks and deeds that moved nothing, and finds an alias's under its character", async () => {
    const { gm } = await openTown();
    await gm.api.recordDeed({ text: "Slept in a barn", doers: [gm.aria], effects: [] });
    await gm.api.wearAlias(gm.aria, "Lady Rosznar");
    await gm.check(gm.silas, gm.aria, [1, 2], { goal: "other" });
    for (const filter of [{ who: [keyOf(gm.aria)] }, { text: "aria" }])
      expect(plain(gm.inside.chronicle(filter))).toMatchObject([
        { cause: "diplomacy", lines: ["Silas the Fence toward Aria as Lady Rosznar"] },
        { cause: "aliasWorn" },
        { reason: "Slept in a barn", lines: ["Aria"] },
      ]);
  });

  test("has what format 1 logged, and each of its relations' courses ends where it stands", async () => {
    const { world, join, gm: first } = await openTown();
    first.leave();
    loadWorld(world, "tests/fixtures/format-1/campaign/world.json");
    const gm = await join();
    const rows = plain(await gm.api.log()).filter(
      ({ npc, subject }) => npc.startsWith("Actor") && subject && gm.fromUuidSync(subject),
    );
    const ids = gm.inside.chronicle().map(({ id }) => id);
    expect(rows.length).toBeGreaterThan(10);
    for (const { id, npc, subject } of rows.filter((row) => gm.api.get(row.npc, row.subject))) {
      expect(ids).toContain(id);
      expect(gm.inside.timeline(gm.fromUuidSync(npc), gm.fromUuidSync(subject)).at(-1)[0]).toBe(
        gm.api.get(npc, subject).permanent,
      );
    }
  });
});

describe("a relation's timeline", () => {
  test("takes from its faction, its default and resentment, and nothing from what was undone or temporary", async () => {
    const { gm } = await openTown();
    const { api, marta, aria } = gm;
    await api.setDefault(GUILD, "positive");
    await gm.deed([GUILD, 1]);
    await api.undoChange(await api.set(marta, aria, "enraged"));
    await gm.check(marta, aria, [10, 10], { skill: "intimidation" });
    await gm.game.time.advance(DAY);
    const lapsed = plain(gm.inside.timeline(marta, aria));
    expect(lapsed).toEqual([
      ["neutral", "neutral", null],
      ["positive", "factionDefault", "default"],
      ["friendly", "factionDegree", "deed"],
      ["positive", "own", "resentment"],
    ]);

    await api.set(GUILD, aria, "hostile");
    await api.shift(marta, aria, 2);
    expect(plain(gm.inside.timeline(marta, aria))).toEqual([...lapsed, ["helpful", "own", "set"]]);
  });

  test("goes by the faction that was followed at the time", async () => {
    const { gm } = await openTown();
    const { api, marta, aria } = gm;
    await api.joinFaction(marta, "Lantern");
    await api.set(LANTERN, aria, "devoted");
    await api.set(GUILD, aria, "dislike");
    await gm.inside.follow(marta, gm.faction(LANTERN));
    await api.set(GUILD, aria, "hostile");
    await gm.inside.removeFaction(gm.faction(LANTERN).id);
    await api.setDefault(marta, "positive");
    expect(
      gm.inside
        .timeline(marta, aria)
        .map(([degree]) => degree)
        .join(" "),
    ).toBe("neutral dislike devoted hostile positive");
  });

  test("of a token is its actor's until it has its own", async () => {
    const { gm } = await openTown();
    await gm.api.set(gm.guard, gm.aria, "friendly");
    await gm.api.shift(gm.doorGuard, gm.aria, 1);
    await gm.api.set(gm.guard, gm.aria, "hostile");
    const timeline = (npc) =>
      gm.inside
        .timeline(npc, gm.aria)
        .map(([degree]) => degree)
        .join(" ");
    expect([timeline(gm.doorGuard), timeline(gm.barGuard)]).toEqual([
      "neutral friendly helpful",
      "neutral friendly hostile",
    ]);
  });
});

describe("a recap", () => {
  async function withSecrets() {
    const { gm, ...town } = await openTown();
    const { api } = gm;
    await gm.token("Silas the Fence").update({ name: "Old Beggar" });
    await api.joinFaction(gm.silas, "Guild", { secret: true });
    await api.joinFaction(gm.guard, "Guild", { secret: true });
    await api.setDefault(gm.guard, "friendly");
    await api.introduce(gm.marta);
    for (const npc of [gm.silas, gm.guard]) await api.introduce(npc);
    await api.introduce(gm.brannoc, [gm.aria]);
    await api.giveReading(gm.marta, gm.aria, { degree: "devoted" });
    await api.shareReason(await gm.deed([GUILD, -2], [gm.doorGuard, 1, DAY]));
    await api.recordDeed({ text: "Were seen at the docks", effects: [{ who: gm.marta, steps: -1 }] });
    await api.undoChange(
      await api.recordDeed({ text: "Never happened", shared: true, effects: [{ who: gm.marta, steps: 1 }] }),
    );
    return { gm, ...town };
  }

  test("for the GM has all that stands", async () => {
    const text = (await withSecrets()).gm.inside.gmRecap();
    expect(text).toContain("Cooled toward the party, from Friendly to Neutral: “Burned the dye works”.");
    for (const part of ["Were seen at the docks", "Silas the Fence joined Guild in secret", "Door Guard +1"])
      expect(text).toContain(part);
    expect(text).not.toContain("Never happened");
  });

  test("for the players has what all of them know, and ties no secret member to a deed", async () => {
    const { gm } = await withSecrets();
    expect(gm.inside.playersRecap([gm.aria, gm.borin, gm.cass]).trim().split("\n\n")).toEqual([
      "Deeds\n- Burned the dye works",
      "Guard\n- Met.",
      "Marta the Innkeeper\n- Met at The Gilded Goose.\n- Burned the dye works",
      "Old Beggar\n- Met at The Gilded Goose.",
    ]);
  });

  test("for one character has their own meetings and readings, since the chosen time", async () => {
    const { gm } = await withSecrets();
    const text = gm.inside.playersRecap([gm.aria]);
    for (const part of ["Old Brannoc", "Seemed Devoted toward Aria."]) expect(text).toContain(part);
    expect(gm.inside.playersRecap([gm.aria], gm.game.time.worldTime + 1)).not.toMatch(/Marta|Brannoc/);
  });

  test("as a page keeps users' text as text, and opens only to its readers", async () => {
    const { gm, join } = await openTown();
    const sections = [{ heading: "<b>Marta</b>", lines: ["@UUID[Actor.x]{her} rolled [[/r 1d6]] <img src=x>"] }];
    await gm.inside.writeRecap("For Aria", sections, [gm.aria]);
    await gm.inside.writeRecap("For me", sections, []);
    expect(gm.game.journal.getName("For me").pages.contents[0].text.content).not.toMatch(/<b>|<img|@UUID\[|\[\[/);
    const visible = async (user) =>
      (await join(user)).game.journal.filter((each) => each.visible).map(({ name }) => name);
    expect([await visible("Player1"), await visible("Player2")]).toEqual([["For Aria"], []]);
  });
});
