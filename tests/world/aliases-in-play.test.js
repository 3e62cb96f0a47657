// What a character does while they have an alias on, and what their player can learn of who knows it.
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

const code = await bundle("tests/world/inside-checks.js", "iife");
const LADY = "Lady Rosznar";
const DAY = 86_400;
const HIT = [10, 10];
const MISS = [1, 2];
const DIPLOMACY = { skill: "diplomacy" };
const lady = ({ aria }) => ({ alias: LADY, of: aria });
const latest = ({ game }) => game.messages.contents.at(-1);

/** A GM and Aria's player. Marta is Hostile to Aria, who has the lady's alias on. */
async function disguised(platform) {
  const table = openTable(platform);
  const [gm, player] = [await table.join("Gamemaster", { code }), await table.join("Player1", { code })];
  await gm.api.set(gm.marta, gm.aria, "hostile");
  await gm.api.wearAlias(gm.aria, LADY);
  await table.settled();
  const alias = gm.inside.wornAlias(gm.aria);
  return {
    ...table,
    gm,
    player,
    alias,
    /** One field of an NPC's standing toward Aria, and the same toward the lady. */
    both: (field = "degree", npc = gm.marta) => [gm.aria, lady(gm)].map((subject) => gm.api.get(npc, subject)[field]),
    async tell(npc = gm.marta, isKnown = true) {
      await gm.inside.markAliasKnown(npc, alias, isKnown);
      await table.settled();
    },
    /** Has the player roll against Marta, and gives the GM's copy of the card. */
    async roll(faces, options) {
      await table.settled();
      await player.check(player.marta, player.aria, faces, options);
      await table.settled();
      return latest(gm);
    },
  };
}

describe("a check under an alias", () => {
  test("moves the attitude toward the alias alone, and is undone and redone there", async () => {
    const { gm, both, roll } = await disguised();
    const card = await roll(HIT);
    expect(gm.result(gm.marta).outcome).toMatchObject({ tn: 12, from: "neutral", to: "positive" });
    expect(both()).toEqual(["hostile", "positive"]);
    const [{ id }] = await gm.api.log();

    await gm.api.wearAlias(gm.aria, null);
    await gm.inside.undoCard(card);
    expect(both()).toEqual(["hostile", "neutral"]);
    await gm.api.redoChange(id);
    expect(both()).toEqual(["hostile", "positive"]);
    expect(await gm.api.undo(gm.marta, lady(gm))).toBe(id);
  });

  test("has the alias's odds, while get, set and shift stay with the character", async () => {
    const { gm, both } = await disguised();
    const odds = () => gm.api.odds(gm.marta, gm.aria, DIPLOMACY);
    expect(odds()).toBe(0.45);
    await gm.api.set(gm.marta, gm.aria, "enraged");
    await gm.api.shift(gm.marta, gm.aria, 2);
    expect([...both(), odds()]).toEqual(["dislike", "neutral", 0.45]);
    await gm.api.wearAlias(gm.aria, null);
    expect(odds()).toBe(0.06);
  });

  test("starts a sheet's roll with the alias's advantage", async () => {
    const { gm, player, settled, tell } = await disguised({ system: "dnd5e" });
    await gm.set("ruleSet", "dnd2024");
    await gm.api.set(gm.marta, lady(gm), "friendly");
    player.token(player.marta.name).object.setTarget();
    async function advantage() {
      await settled();
      player.sandbox.dice(HIT);
      await player.aria.rollSkill({ skill: "per" }, { configure: false });
      return latest(player).rolls[0].options.advantageMode;
    }
    expect(await advantage()).toBe(1);
    await tell();
    expect(await advantage()).toBe(-1);
  });

  test("counts for whatever was worn at the roll, however late it is applied", async () => {
    const { gm, both, roll } = await disguised();
    await gm.set("hold", "all");
    const asLady = await roll(HIT);
    await gm.api.wearAlias(gm.aria, null);
    const asAria = await roll(MISS, { skill: "deception" });
    await gm.inside.applyCard(asLady);
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.inside.applyCard(asAria);
    expect([both(), both("lies")]).toEqual([
      ["hostile", "positive"],
      [1, 0],
    ]);
  });

  test("is the alias's when the GM makes a check of a line of speech", async () => {
    const { gm, player, both, settled } = await disguised();
    player.token(player.marta.name).object.setTarget();
    await player.say("Good evening.");
    await settled();
    await gm.inside.useAsCheck(latest(gm));
    await gm.inside.gradeCard(latest(gm), "success");
    expect(both()).toEqual(["hostile", "positive"]);
  });

  /** Has the player post a copy of a card of theirs, with another alias stamped on it. */
  async function restamp({ gm, player, roll, settled }, alias) {
    await gm.set("hold", "none");
    const [request] = plain((await roll(MISS)).flags[MODULE].check);
    player.sandbox.dice(HIT);
    await new player.Roll("2d10 + 5").toMessage({ flags: { [MODULE]: { check: [{ ...request, alias }] } } });
    await settled();
  }

  test("is the character's own if the card has somebody else's alias on it", async () => {
    const seats = await disguised();
    const { gm, both } = seats;
    await gm.api.wearAlias(gm.borin, "Brother Tom");
    await restamp(seats, gm.inside.wornAlias(gm.borin).key);
    expect(both()).toEqual(["dislike", "neutral"]);
    expect(gm.api.get(gm.marta, { alias: "Brother Tom", of: gm.borin }).degree).toBe("neutral");
  });

  test("waits for the GM if the card has an alias on it that has been removed", async () => {
    const seats = await disguised();
    const { gm, alias, both } = seats;
    await gm.inside.removeAlias(alias);
    await restamp(seats, alias.key);
    expect([gm.result(gm.marta).status, ...both()]).toEqual(["waiting", "hostile", "neutral"]);
  });

  test("uses up the character's attempt for the day, under any name", async () => {
    const { gm, roll } = await disguised();
    const statusOfRoll = async () => gm.result(gm.marta, await roll(MISS)).status;
    expect(await statusOfRoll()).toBe("applied");
    await gm.api.wearAlias(gm.aria, null);
    expect(await statusOfRoll()).toBe("waiting");
    await gm.game.time.advance(DAY);
    expect(await statusOfRoll()).toBe("applied");
    await gm.api.wearAlias(gm.aria, "The Widow");
    expect(await statusOfRoll()).toBe("waiting");
  });

  test("backfires on the alias, though it has been taken off", async () => {
    const { gm, both, roll } = await disguised();
    const card = await roll(MISS);
    await gm.api.wearAlias(gm.aria, null);
    await gm.inside.backfire(card, keyOf(gm.marta));
    expect(both()).toEqual(["hostile", "negative"]);
  });

  test("leaves its resentment with the alias, whose timer the character's speech restarts", async () => {
    const { gm, player, both, roll, settled } = await disguised();
    await roll(HIT, { skill: "intimidation" });
    expect(both("resentful")).toEqual([false, true]);
    await gm.game.time.advance(100);
    player.token(player.marta.name).object.setTarget();
    player.token("Aria").object.control();
    await player.say("/ic And another thing.");
    await settled();
    expect(both("revertsAt")).toEqual([null, gm.game.time.worldTime + 300]);
  });
});

describe("first impressions, meetings and downtime under an alias", () => {
  const namesMetUnder = ({ inside, aria }, npc) =>
    plain(inside.meetingsOf(aria, keyOf(npc))).map(({ aliases = [], onlyAsAlias = false }) => [aliases, onlyAsAlias]);

  test("an NPC's Chemistry and random attitude are toward the alias, and a character's toward the character", async () => {
    const { gm, alias, both } = await disguised();
    const { score } = await gm.api.rollChemistry(gm.silas, gm.aria);
    expect(both("chemistry", gm.silas)).toEqual([null, score]);
    expect(namesMetUnder(gm, gm.silas)).toEqual([[[alias.key], true]]);
    await gm.api.undo(gm.silas, lady(gm));
    expect([both("chemistry", gm.silas), namesMetUnder(gm, gm.silas)]).toEqual([[null, null], []]);

    gm.sandbox.dice([6, 5, 5]);
    await gm.api.rollAffinity(gm.marta, gm.aria);
    expect(both()).toEqual(["hostile", "friendly"]);

    await gm.api.rollChemistry(gm.borin, gm.aria);
    await gm.api.wearAlias(gm.aria, null);
    expect((await refusal(() => gm.api.rollChemistry(gm.borin, gm.aria))).code).toBe("alreadyMet");
  });

  test("in a crowd, each NPC's Chemistry is toward whom they take the character for", async () => {
    const { gm, tell } = await disguised();
    await tell(gm.silas);
    await gm.inside.rollChemistryForCrowd([gm.marta, gm.silas], [gm.aria], false);
    await tell(gm.silas, false);
    const hasScore = (npc) => [gm.aria, lady(gm)].map((subject) => gm.api.get(npc, subject).chemistry !== null);
    expect([gm.marta, gm.silas].map(hasScore)).toEqual([
      [false, true],
      [true, false],
    ]);
  });

  test("a check and Introduce note the name that the character went by", async () => {
    const { gm, alias, roll } = await disguised();
    await roll(HIT);
    await gm.api.introduce(gm.silas, [gm.aria]);
    const asLadyOnly = [[[alias.key], true]];
    expect([gm.marta, gm.silas].map((npc) => namesMetUnder(gm, npc))).toEqual([asLadyOnly, asLadyOnly]);
    expect(await gm.api.introduce(gm.silas, [gm.aria])).toBeUndefined();

    await gm.api.wearAlias(gm.aria, null);
    const id = await gm.api.introduce(gm.silas, [gm.aria]);
    expect(namesMetUnder(gm, gm.silas)).toEqual([[[alias.key], false]]);
    await gm.api.undoChange(id);
    expect(namesMetUnder(gm, gm.silas)).toEqual(asLadyOnly);
  });

  test("downtime wins an NPC over to the alias, in one change", async () => {
    const { gm, both } = await disguised();
    gm.sandbox.dice(Array(5).fill(HIT).flat());
    const { id } = await gm.inside.passDowntime([{ character: gm.aria, npc: gm.marta, ...DIPLOMACY }], 5);
    expect(both()).toEqual(["hostile", "positive"]);
    expect(latest(gm).flags[MODULE].notice[0].lines[0].text).toMatch(/^Aria as Lady Rosznar worked on Marta/);
    await gm.api.undoChange(id);
    expect(both()).toEqual(["hostile", "neutral"]);
    await gm.api.redoChange(id);
    expect(both()).toEqual(["hostile", "positive"]);
  });

  test("a reading is kept under the alias, whether or not the NPC knows it", async () => {
    const { gm, alias, tell } = await disguised();
    const readings = () =>
      [keyOf(gm.aria), alias.key].map((subject) =>
        plain(gm.inside.readingsOf(gm.aria, keyOf(gm.marta), subject)).map(({ degree }) => degree),
      );
    await gm.api.giveReading(gm.marta, gm.aria);
    expect(readings()).toEqual([[], ["neutral"]]);
    await tell();
    const id = await gm.api.giveReading(gm.marta, gm.aria);
    expect(readings()).toEqual([[], ["hostile"]]);
    await gm.api.undoChange(id);
    expect(readings()).toEqual([[], ["neutral"]]);
  });

  test("a token's disposition follows the alias on and off", async () => {
    const { gm, player, settled, tell } = await disguised();
    await gm.api.set(gm.marta, gm.cass, "hostile");
    for (const subject of [gm.borin, lady(gm)]) await gm.api.set(gm.marta, subject, "friendly");
    async function dispositionAfter(change) {
      await change;
      await settled();
      return gm.token(gm.marta.name).disposition;
    }
    expect(await dispositionAfter(gm.set("syncDisposition", true))).toBe(1);
    expect(await dispositionAfter(player.api.wearAlias(player.aria, null))).toBe(-1);
    expect(await dispositionAfter(player.api.wearAlias(player.aria, LADY))).toBe(1);
    expect(await dispositionAfter(tell())).toBe(-1);
  });
});

describe("an NPC who knows the alias", () => {
  test("takes one speech for the character's, while the next listener takes it for the alias's", async () => {
    const { gm, player, both, settled, tell } = await disguised();
    await tell();
    player.token(player.marta.name).object.setTarget();
    player.token(player.silas.name).object.setTarget(true, { releaseOthers: false });
    await player.say("Good evening, both.");
    await settled();
    await gm.inside.useAsCheck(latest(gm));
    await gm.inside.gradeCard(latest(gm), "success");
    expect([both(), both("degree", gm.silas)]).toEqual([
      ["dislike", "dislike"],
      ["neutral", "positive"],
    ]);
  });

  test("does not move an earlier check to the character when its grade is corrected", async () => {
    const { gm, both, roll, tell } = await disguised();
    const card = await roll(MISS);
    await tell();
    await gm.inside.gradeCard(card, "success");
    await tell(gm.marta, false);
    expect(both()).toEqual(["hostile", "positive"]);
  });

  test("holds a lie that the alias told against the character, in one change", async () => {
    const { gm, both, roll, tell } = await disguised();
    await roll(MISS, { skill: "deception" });
    await tell();
    await gm.api.revealLie(gm.marta, gm.aria);
    await tell(gm.marta, false);
    expect([...both("permanent"), ...both("lies")]).toEqual(["enraged", "neutral", 0, 0]);
    await gm.api.undo(gm.marta, gm.aria);
    expect([...both("permanent"), ...both("lies")]).toEqual(["hostile", "neutral", 0, 1]);
  });

  test("looks to the player like one who does not, while attitudes are hidden", async () => {
    async function seenByPlayer(isKnown) {
      const { gm, player, alias, roll, tell } = await disguised();
      await gm.api.set(gm.marta, lady(gm), "dislike");
      await tell(gm.marta, isKnown);
      const heard = [];
      player.Hooks.on(`${MODULE}.change`, (change) => heard.push(change));
      const odds = player.api.odds(player.marta, player.aria, DIPLOMACY);
      const { flags, rolls, flavor } = await roll(HIT, { bonus: 5 });
      const [meeting] = player.inside.meetingsOf(player.aria, keyOf(player.marta));
      return plain({
        odds,
        heard,
        flavor,
        formula: rolls[0].formula,
        isStamped: flags[MODULE].check[0].alias === alias.key,
        shown: gm.result(gm.marta).shown ?? null,
        standings: [player.aria, lady(player)].map((subject) => player.api.get(player.marta, subject)),
        metOnlyAsAlias: meeting.onlyAsAlias,
        hint: player.inside.knownAliasText(player.marta, player.aria),
      });
    }
    const seen = await seenByPlayer(true);
    expect(seen).toEqual(await seenByPlayer(false));
    expect(seen).toMatchObject({ odds: null, heard: [], shown: null, standings: [null, null], hint: null });
  });

  test("gives the player the true odds and attitude where the settings show those anyway", async () => {
    const { gm, player, roll, tell } = await disguised();
    await gm.set("playersSee", "degree");
    await tell();
    expect(player.api.odds(player.marta, player.aria, { ...DIPLOMACY, bonus: 3 })).toBe(0.06);
    await roll(HIT, { bonus: 3 });
    expect(gm.result(gm.marta).shown).toBe("dislike");
  });

  test("is pointed out to the GM in the dialogs, whose lists show everyone the alias that is worn", async () => {
    const { gm, player, tell } = await disguised();
    expect(plain(player.inside.listed([player.aria, player.borin]))).toEqual(["Aria as Lady Rosznar", "Borin"]);
    expect(gm.inside.knownAliasText(gm.marta, gm.aria)).toBeNull();
    await tell();
    expect(gm.inside.knownAliasText(gm.marta, gm.aria)).toBe("Marta the Innkeeper knows that Lady Rosznar is Aria.");
  });
});

describe("what programs and the history are told of an alias", () => {
  test("hooks give the character as the subject, with the alias's name", async () => {
    const { gm, player, roll, settled } = await disguised();
    await gm.set("playersSee", "degree");
    await gm.api.joinFaction(gm.brannoc, "Guild");
    const heard = [];
    const listener =
      (name) =>
      ({ subject, alias, to }) =>
        void heard.push([name, subject.name, alias, to].join());
    gm.Hooks.on(`${MODULE}.preChange`, ({ changes }) => changes.forEach(listener("before")));
    player.Hooks.on(`${MODULE}.change`, listener("player"));
    await roll(HIT);
    await gm.api.set(gm.marta, gm.aria, "enraged");
    await settled();
    gm.Hooks.on(`${MODULE}.factionChange`, listener("faction"));
    await gm.api.set({ faction: "Guild" }, lady(gm), "friendly");
    expect(heard).toEqual(
      expect.arrayContaining([
        "before,Aria,Lady Rosznar,positive",
        "player,Aria,Lady Rosznar,positive",
        "player,Aria,,enraged",
        "faction,Aria,Lady Rosznar,friendly",
      ]),
    );
  });

  test("the log's rows do too, and a character's rows include those of their aliases", async () => {
    const { gm, roll } = await disguised();
    await roll(HIT);
    await gm.api.set(gm.marta, gm.borin, "friendly");
    const rowsFor = async (subject) =>
      plain(await gm.api.log({ subject })).map((row) => [row.cause, row.subject, row.alias]);
    const check = ["diplomacy", gm.aria.uuid, LADY];
    expect(await rowsFor(gm.aria)).toEqual([check, ["set", gm.aria.uuid, undefined]]);
    expect(await rowsFor(lady(gm))).toEqual([check]);
  });

  test("one that is seen through is among the lies found out, and one that is merely known is not", async () => {
    const { gm, tell } = await disguised();
    const lies = (npc) => plain(gm.inside.liesFoundOut(npc)).map(({ liar, label }) => [liar, label]);
    const found = [[keyOf(gm.aria), "Passed as Lady Rosznar"]];
    await tell(gm.silas);
    const id = await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect([lies(gm.marta), lies(gm.silas)]).toEqual([found, []]);
    await gm.api.undoChange(id);
    expect(lies(gm.marta)).toEqual([]);
    await gm.api.redoChange(id);
    expect(lies(gm.marta)).toEqual(found);
  });
});
