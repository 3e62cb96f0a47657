import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseAffinity, parseChemistry, parseSocial } from "../../src/ui/commands/parse.ts";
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
  ])("/social %s", (line, meaning) => expect(parseSocial(line)).toEqual(meaning));

  test.each(["juggling", "diplomacy deception", "diplomacy vs", "diplomacy +1 +2"])("/social %s is refused", (line) =>
    expect(() => parseSocial(line)).toThrow("badCommand"),
  );

  test("any line is understood or refused, and never crashes", () => {
    const word = fc.oneof(
      fc.string(),
      fc.constantFrom("vs", "about", "toward", "diplomacy", "roll", "+", "-3", '"', "'", "tn", "__proto__"),
    );
    const property = fc.property(
      fc.array(word),
      fc.constantFrom(parseSocial, parseChemistry, parseAffinity),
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
        expect(parseSocial(line)).toEqual({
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

describe("at the table", () => {
  async function run(client, line, faces = []) {
    client.sandbox.dice(faces);
    await client.say(line);
    await client.sandbox.settled();
  }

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
    ["/social diplomacy", /No NPC is chosen.*Use: \/social/],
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
