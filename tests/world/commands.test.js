import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAffinityCommand, parseChemistryCommand, parseSocialCommand } from "../../src/ui/chat-commands/parse.ts";
import { MODULE, openTable } from "./table.js";

describe("the grammar", () => {
  test.each([
    ["diplomacy +3", { skill: "diplomacy", bonus: 3 }],
    ["  PERSUASION   + 3 ", { skill: "diplomacy", bonus: 3 }],
    ["diplomacy+3", { skill: "diplomacy", bonus: 3 }],
    ["Deception, worsen, −2", { skill: "deception", goal: "worsen", bonus: -2 }],
    ["intimidation vs. Guard 2 +1", { skill: "intimidation", vs: "Guard 2", bonus: 1 }],
    [
      "performance vs “The Other One” about 'Old Brannoc'",
      { skill: "performance", vs: "The Other One", about: "Old Brannoc" },
    ],
    ["diplomacy about D'Arcy vs Unit-7", { skill: "diplomacy", about: "D'Arcy", vs: "Unit-7" }],
    ["other diplomacy trust tn 15 slight 2", { skill: "diplomacy", goal: "other", trust: true, tn: 15, favour: -2 }],
  ])("/social %s", (line, meaning) => expect(parseSocialCommand(line)).toEqual(meaning));

  test.each(["juggling", "diplomacy deception", "diplomacy vs", "diplomacy +1 +2"])("/social %s is refused", (line) =>
    expect(() => parseSocialCommand(line)).toThrow("badCommand"),
  );

  test.each([
    ["+1 Marta because she got her rent", { verb: "shift", steps: 1, name: "Marta", reason: "she got her rent" }],
    [" − 2 temp Guard 2 toward Aria", { verb: "shift", steps: -2, temporary: true, name: "Guard 2", toward: "Aria" }],
    ["-1", { verb: "shift", steps: -1 }],
    [
      'hostile Silas, Because: "friendly" toward +1',
      { verb: "hostile", name: "Silas", reason: '"friendly" toward +1' },
    ],
    ["Marta +1", { verb: "shift", steps: 1, name: "Marta" }],
    ["Marta+1", { verb: "shift", steps: 1, name: "Marta" }],
    ["Guard 2 - 2 temp toward Aria", { verb: "shift", steps: -2, temporary: true, name: "Guard 2", toward: "Aria" }],
    [
      '"Old Day" toward Aria -1 because no',
      { verb: "shift", steps: -1, name: "Old Day", toward: "Aria", reason: "no" },
    ],
    ["Marta is friendly", { verb: "friendly", name: "Marta" }],
    ["Marta roll +2 toward Aria", { verb: "roll", modifier: 2, name: "Marta", toward: "Aria" }],
    ["friendly Guard -2", { verb: "friendly", name: "Guard -2" }],
    ['"Guard -2"', { name: "Guard -2" }],
    ["Unit-7", { name: "Unit-7" }],
    ["friendly Marta toward the party", { verb: "friendly", name: "Marta", group: "party" }],
    ["Marta towards The Whole Party +1", { verb: "shift", steps: 1, name: "Marta", group: "party" }],
    ["Marta hostile toward anyone else.", { verb: "hostile", name: "Marta", group: "default" }],
    ['hostile Marta toward "The Party"', { verb: "hostile", name: "Marta", toward: "The Party" }],
    ["+1 Marta because...they paid", { verb: "shift", steps: 1, name: "Marta", reason: "they paid" }],
    ["-1 Silas - because he lied", { verb: "shift", steps: -1, name: "Silas", reason: "he lied" }],
    ['+1 "Because Man"', { verb: "shift", steps: 1, name: "Because Man" }],
  ])("/affinity %s", (line, meaning) => expect(parseAffinityCommand(line)).toEqual(meaning));

  test.each([
    ["Marta open to talk toward Aria", { verb: "positive", name: "Marta", toward: "Aria" }],
    ["Guard -2", { name: "Guard -2" }],
    ["Guard -2 toward Aria", { name: "Guard -2", toward: "Aria" }],
    ["Guard -2 +1", { verb: "shift", steps: 1, name: "Guard -2" }],
    ["Marta toward Guard -2", { name: "Marta", toward: "Guard -2" }],
    ["Mr Friendly", { name: "Mr Friendly" }],
  ])("/affinity %s, with the world's own names", (line, meaning) => {
    const isName = (words) => ["Marta", "Aria", "Guard -2", "Mr Friendly"].includes(words);
    expect(parseAffinityCommand(line, new Map([["open to talk", "positive"]]), isName)).toEqual(meaning);
  });

  test.each(["+1 Marta because", "+1 hostile Marta"])("/affinity %s is refused", (line) =>
    expect(() => parseAffinityCommand(line)).toThrow("badCommand"),
  );

  test("any line is understood or refused, and never crashes", () => {
    const word = fc.oneof(
      fc.string(),
      fc.constantFrom("vs", "about", "toward", "diplomacy", "roll", "+", "-3", '"', "'", "tn", "__proto__"),
    );
    const property = fc.property(
      fc.array(word),
      fc.constantFrom(parseSocialCommand, parseChemistryCommand, parseAffinityCommand),
      (words, parse) => {
        try {
          for (const value of Object.values(parse(words.join(" ")))) expect(value).not.toBeNaN();
        } catch (error) {
          expect(error.code).toBe("badCommand");
        }
      },
    );
    fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  test("order, case and spacing make no difference", () => {
    const parts = ["deception", "worsen", "+4", 'vs "Silas the Fence"', 'about "Aria"'];
    const property = fc.property(
      fc.shuffledSubarray(parts, { minLength: 5 }),
      fc.constantFrom(" ", "   ", "\t", "\u00a0"),
      fc.boolean(),
      (order, gap, loud) => {
        const line = order.map((part) => (loud ? part.replace(/^\w+/, (word) => word.toUpperCase()) : part)).join(gap);
        expect(parseSocialCommand(line)).toEqual({
          skill: "deception",
          goal: "worsen",
          bonus: 4,
          vs: "Silas the Fence",
          about: "Aria",
        });
      },
    );
    fc.assert(property, { seed: 2 });
  });
});

async function run(client, line, faces = []) {
  client.sandbox.dice(faces);
  await client.say(line);
  await client.sandbox.settled();
}

describe("at the table", () => {
  test("/affinity with steps moves each of the party from where they stand, as one change with its reason", async () => {
    const gm = await openTable().join();
    const degrees = () => [gm.aria, gm.borin, gm.cass].map((each) => gm.api.get(gm.marta, each).degree);
    await gm.api.set(gm.marta, gm.aria, "helpful");
    await run(gm, "/affinity -2 marta because They burned <b>the</b> dye works");
    expect(degrees()).toEqual(["positive", "dislike", "dislike"]);
    expect(gm.told()).toContain("Marta the Innkeeper is Positive toward Aria, Dislike toward Borin,");
    const rows = await gm.api.log({ text: "They burned <b>the</b> dye works" });
    expect([rows.length, new Set(rows.map(({ id }) => id)).size]).toEqual([3, 1]);
    await run(gm, "/affinity +1 temporary marta toward Borin");
    expect(gm.api.get(gm.marta, gm.borin)).toMatchObject({ permanent: "dislike", temporary: "negative" });

    for (const line of ["+1.5 marta", "marta because why", "day because why", "+1 Aria"])
      await run(gm, `/affinity ${line}`);
    expect(gm.sandbox.notifications.filter(({ type }) => type.startsWith("warn"))).toHaveLength(4);
    expect(await gm.api.log()).toHaveLength(5);
  });

  test("a command can be toward the party, whoever is selected, or toward anyone else", async () => {
    const gm = await openTable({ core: 13 }).join();
    const party = [gm.aria, gm.borin, gm.cass];
    const degrees = (npc) => [...party, gm.guard].map((subject) => gm.api.get(npc, subject).degree);
    gm.token("Aria").object.control();
    await run(gm, "/affinity friendly Marta toward the party");
    await run(gm, "/affinity Marta +1");
    await run(gm, "/affinity Marta -2 toward anyone else");
    expect(degrees(gm.marta)).toEqual(["helpful", "friendly", "friendly", "dislike"]);
    expect(gm.told()).toContain("Marta the Innkeeper is Dislike by default.");
    await run(gm, "/affinity Brannoc roll toward the party", [1, 1, 1, 4, 4, 4, 6, 6, 6]);
    expect(degrees(gm.brannoc)).toEqual(["hostile", "neutral", "helpful", "neutral"]);
    await run(gm, "/chemistry Silas toward the party", Array(24).fill(6));
    expect(party.map((subject) => gm.api.get(gm.silas, subject).chemistry)).toEqual([8, 8, 8]);
  });

  test("/social finds the NPC by name, by target, or in conversation", async () => {
    const table = openTable({ core: 13 });
    const [gm, player] = [await table.join(), await table.join("Player1")];
    await gm.brannoc.update({ [`flags.${MODULE}.talking`]: [{ v: 1, since: 0 }] });
    await table.settled();
    await run(player, "/social diplomacy", [9, 9]);
    player.token("Door Guard").object.setTarget();
    await run(player, "/Social persuasion worsen", [9, 9, 9]);
    await run(player, "/social deception vs marta about  SILAS", [9, 9, 9]);
    await table.settled();
    const degrees = [
      [gm.brannoc, gm.aria],
      [gm.doorGuard, gm.aria],
      [gm.marta, gm.silas],
    ].map((pair) => gm.api.get(...pair).degree);
    expect(degrees).toEqual(["positive", "negative", "positive"]);
  });

  test.each([
    ["/social juggling", /“juggling”.*Use: \/social/],
    ["/social diplomacy vs Nobody", /“Nobody”/],
    ["/social diplomacy +5000 vs Marta", /-1000 to 1000/],
    ["/affinity devoted Marta", /Only a GM/],
    ["/chemistry help", /Use: \/chemistry/],
  ])("%s posts nothing, and says why", async (line, message) => {
    const player = await openTable({ core: 13 }).join("Player1");
    await run(player, line);
    expect(player.told()).toMatch(message);
    expect(player.game.messages.size).toBe(0);
  });

  test("/affinity and /chemistry act for the GM", async () => {
    const gm = await openTable({ core: 13 }).join();
    await run(gm, "/affinity Friendly marta");
    await run(gm, "/affinity hostile temporary Marta toward Borin");
    await run(gm, "/chemistry silas toward aria +1", Array(9).fill(6));
    await run(gm, "/affinity roll Brannoc toward Cass", [6, 6, 6]);
    const degrees = () =>
      [
        [gm.marta, gm.aria],
        [gm.marta, gm.borin],
        [gm.silas, gm.aria],
        [gm.brannoc, gm.cass],
      ].map((pair) => gm.api.get(...pair).degree);
    expect(degrees()).toEqual(["friendly", "hostile", "helpful", "helpful"]);
    const { worldTime } = gm.game.time;
    await run(gm, "/affinity end");
    expect([degrees()[1], gm.game.time.worldTime]).toEqual(["friendly", worldTime]);
    for (const line of ["/affinity wait", "/affinity day"]) await run(gm, line);
    expect(gm.game.time.worldTime - worldTime).toBe(86_700);
  });
});

describe("a typed word is honoured or refused", () => {
  test("trust makes a check a request to trust", async () => {
    const gm = await openTable({ core: 13 }).join();
    gm.sandbox.dice([6, 6, 6, 6, 6, 6, 1, 1]);
    await gm.api.rollChemistry(gm.marta, gm.aria);
    gm.token("Aria").object.control();
    await run(gm, "/social diplomacy trust vs Marta", [4, 4, 4]);
    expect(gm.result(gm.marta).outcome).toMatchObject({
      trust: 2,
      total: 10,
      tn: 12,
      from: "friendly",
      to: "friendly",
    });
  });

  test.each([
    ["/social diplomacy improve trust vs Marta", /“trust”/],
    ["/affinity roll temporary Marta toward Aria", /cannot be temporary/],
    ["/affinity temporary Marta", /“temporary”/],
    ["/affinity day temporary", /“temporary”/],
    ["/affinity board Marta", /“Marta”/],
    ["/affinity day toward the party", /“party”/],
    ["/affinity Marta friendly temporary toward anyone else", /cannot be temporary/],
    ["/chemistry Marta toward the party +2", /“\+2”/],
    ["/affinity wait 0", /minutes must be/],
  ])("%s writes nothing, and says why", async (line, message) => {
    const gm = await openTable({ core: 13 }).join();
    gm.token("Aria").object.control();
    await run(gm, line);
    expect(gm.told()).toMatch(message);
    expect(gm.sandbox.stats.writes).toBe(0);
  });

  test("the help names every word of /social", async () => {
    const gm = await openTable({ core: 13 }).join();
    await run(gm, "/social help");
    for (const word of ["trust", "tn N", "favour N", "slight N"]) expect(gm.told()).toContain(word);
  });

  test("the macro that waits for the lapse waits as long as that is", async () => {
    const gm = await openTable({ core: 13 }).join();
    await gm.set("lapseSeconds", 3600);
    const { worldTime } = gm.game.time;
    await run(gm, JSON.parse(readFileSync("packs/macros/wait-for-the-lapse.json", "utf8")).command);
    expect(gm.game.time.worldTime - worldTime).toBe(3600);
  });

  test("an actor's name means its targeted token, and not every token of it", async () => {
    const gm = await openTable({ core: 13 }).join();
    gm.token("Borin").object.control();
    gm.token("Door Guard").object.setTarget();
    await run(gm, "/social intimidation vs guard", [9, 9]);
    const degrees = [gm.doorGuard, gm.barGuard, gm.guard].map((npc) => gm.api.get(npc, gm.borin).degree);
    expect(degrees).toEqual(["helpful", "neutral", "neutral"]);
  });
});

test("/affinity takes an alias for its subject, and rolls toward one only while it is worn", async () => {
  const gm = await openTable().join();
  const lady = { alias: "Lady Rosznar", of: gm.aria };
  const degrees = () => [gm.aria, lady].map((subject) => gm.api.get(gm.marta, subject).permanent);
  async function run(line) {
    await gm.say(line);
    await gm.sandbox.settled();
  }
  await gm.api.wearAlias(gm.aria, lady.alias);
  await run("/affinity Marta friendly toward rosznar");
  await run("/affinity Marta -1 toward Aria");
  expect(degrees()).toEqual(["negative", "friendly"]);

  await gm.api.wearAlias(gm.aria, null);
  await run("/affinity Marta roll toward Lady Rosznar");
  expect(gm.told().split("\n").at(-1)).toMatch(/Aria.*Lady Rosznar/);
  expect([degrees(), gm.game.messages.size]).toEqual([["negative", "friendly"], 0]);
});

describe("with several NPCs targeted, /social is one speech", () => {
  async function speak(degrees, line, faces) {
    const table = openTable({ core: 13 });
    const [gm, player] = [await table.join(), await table.join("Player1")];
    const npcs = [gm.marta, gm.brannoc];
    for (const [index, npc] of npcs.entries()) await gm.api.set(npc, gm.aria, degrees[index]);
    await table.settled();
    for (const { name } of npcs) player.token(name).object.setTarget(true, { releaseOthers: false });
    await run(player, line, faces);
    await table.settled();
    const formulas = gm.game.messages.contents.map(({ rolls }) => rolls[0].formula).join();
    return { formulas, degrees: npcs.map((npc) => gm.api.get(npc, gm.aria).degree), told: player.told() };
  }

  test("that each judges by their own Target Number", async () =>
    expect(await speak(["neutral", "dislike"], "/social diplomacy +0", [6, 7])).toMatchObject({
      formulas: "2d10",
      degrees: ["positive", "dislike"],
    }));

  test.each([
    [["friendly", "positive"], "3d10kh2"],
    [["friendly", "neutral"], "2d10"],
    [["friendly", "hostile"], "2d10"],
    [["dislike", "hostile"], "3d10kl2"],
  ])("that to %j rolls %s", async (degrees, formulas) =>
    expect(await speak(degrees, "/social diplomacy other +0", [])).toMatchObject({ formulas }),
  );

  test("that is refused only if nobody can be moved", async () => {
    expect((await speak(["devoted", "neutral"], "/social diplomacy", [9, 9])).degrees).toEqual(["devoted", "positive"]);
    const stuck = await speak(["devoted", "devoted"], "/social diplomacy", []);
    expect(stuck).toMatchObject({ formulas: "", told: expect.stringContaining("cannot be moved") });
  });
});
