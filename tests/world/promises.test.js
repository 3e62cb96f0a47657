// /promise, due dates, the notice that one has fallen due, and settling. intrigue.test.js has the API.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { parsePromise, splitDueDate } from "../../src/words/promise-grammar.ts";
import { openTable, plain } from "./table.js";

const code = await bundle("tests/world/inside-promises.js", "iife");
const [HOUR, DAY] = [3600, 86_400];
const LADY = "Lady Rosznar";

/** The demo, with two factions, an NPC whose name has accents, and an alias that Aria has taken off. */
async function openInn() {
  const table = openTable();
  const gm = await table.join("Gamemaster", { code });
  await gm.api.joinFaction(gm.brannoc, "Dyers' Guild");
  await gm.api.joinFaction(gm.guard, "Town Watch");
  await gm.Actor.create({ name: "Éloïse d'Arcy", type: "npc" });
  await gm.api.wearAlias(gm.aria, LADY);
  await gm.api.wearAlias(gm.aria, null);
  return { table, gm };
}

const target = (gm, name) => gm.token(name).object.setTarget();
const shortened = (text) => text.replace(" the Innkeeper", "").replace(" the Fence", "");
const sentences = ({ inside }) => plain(inside.allPromises().map(inside.promiseSentence)).map(shortened);

/** Types each line, and expects the promise that it makes. Each is undone, so that the next is the only one. */
async function expectRecorded(gm, cases) {
  for (const [line, sentence] of cases) {
    expect.soft(gm.inside.draftFromLine(line).note, line).toBeUndefined();
    await gm.say(`/promise ${line}`);
    await gm.sandbox.settled();
    expect.soft(sentences(gm), line).toEqual([sentence]);
    for (const { id } of gm.inside.allPromises()) await gm.api.undoChange(id);
  }
}

/** Expects each line to be unclear, with part of the note that says why and some of what the dialog is filled with. */
function expectUnsure({ inside }, cases) {
  const nameAt = (key) => shortened(inside.nameAt(key));
  for (const [line, note, filled] of cases) {
    const { holder, candidates, character, ...draft } = inside.draftFromLine(line);
    const names = {
      holder: holder && shortened(holder.name),
      candidates: candidates.map(nameAt),
      character: character && nameAt(character),
    };
    expect.soft(plain({ ...draft, ...names }), line).toMatchObject({ note: expect.stringContaining(note), ...filled });
  }
}

describe("/promise", () => {
  const BROTHER = "The party owes Marta: “Find his brother”. Due in 10 days.";

  test("takes its clauses in any order, letter case and punctuation", async () => {
    const { gm } = await openInn();
    const lines = [
      "Find his brother to Marta in 10 days",
      "Find his brother TO MARTA IN 10 DAYS.",
      "Find his brother in ten days to marta the innkeeper",
      "Find his brother, to Marta, within a tenday",
      "Find his brother to Marta 10 days",
      "Find his brother — to Marta (due in 10d)",
      "“Find his brother” to 'Marta' in 10 days' time",
      "to Marta: Find his brother in 10 days",
      "Find his brother from the party to Marta by 11 January",
    ];
    await expectRecorded(
      gm,
      lines.map((line) => [line, BROTHER]),
    );
    expect(shortened(gm.told())).toContain(`Promise recorded. ${BROTHER}`);
  });

  test("finds characters, aliases, factions and names with accents, on either side", async () => {
    const { gm } = await openInn();
    await expectRecorded(gm, [
      ["A song from Aria to eloise", "Aria owes Éloïse d'Arcy: “A song”. No due date."],
      ["A song from lady rosznar to Marta", `Aria as ${LADY} owes Marta: “A song”. No due date.`],
      ["Ten crowns to the guild next week", "The party owes Dyers' Guild: “Ten crowns”. Due in 7 days."],
      ["A barge from dyers guild", "Dyers' Guild owes the party: “A barge”. No due date."],
      ["50 gp from Silas to Borin in 2 weeks", "Silas owes Borin: “50 gp”. Due in 14 days."],
      ["A room to us from Marta tomorrow", "Marta owes the party: “A room”. Due tomorrow."],
    ]);
  });

  test("reads a sentence that says who owes", async () => {
    const { gm } = await openInn();
    target(gm, "Silas the Fence");
    await expectRecorded(gm, [
      ["Marta owes Aria 50 gold", "Marta owes Aria: “50 gold”. No due date."],
      ["marta owes the party a favour", "Marta owes the party: “a favour”. No due date."],
      ["Marta owes a room to Borin in 3 days", "Marta owes Borin: “a room”. Due in 3 days."],
      ["We owe Marta the money", "The party owes Marta: “the money”. No due date."],
      ["Aria owes Marta a letter to Silas", "Aria owes Marta: “a letter to Silas”. No due date."],
      ["Aria promises Marta to sing tomorrow", "Aria owes Marta: “sing”. Due tomorrow."],
      ["Marta promises to guard the door", "Marta owes the party: “guard the door”. No due date."],
      ["The Watch will look away", "Town Watch owes the party: “look away”. No due date."],
    ]);
  });

  test("is the alias's while a character has one on, and so never tells a player that the NPC knows it", async () => {
    const { gm } = await openInn();
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.seeThrough(gm.silas, gm.aria, LADY);
    await expectRecorded(gm, [
      ["A song from Aria to Marta", `Aria as ${LADY} owes Marta: “A song”. No due date.`],
      ["A song from Aria to Silas", `Aria as ${LADY} owes Silas: “A song”. No due date.`],
    ]);
  });

  test("leaves to the text the words that only look like its own", async () => {
    const { gm } = await openInn();
    const texts = [
      "Take the cart to the docks",
      "Give the ring to Silas",
      "Rescue her son from Silas",
      "Bring wine from the cellar",
      "Kill the rats in the cellar",
      "Keep it private",
      "Pay her (all of it)",
      "Pay <50 & run",
    ];
    await expectRecorded(gm, [
      ...texts.map((text) => [`${text} to Marta`, `The party owes Marta: “${text}”. No due date.`]),
      ['"Be back in 10 days" to Marta', "The party owes Marta: “Be back in 10 days”. No due date."],
    ]);
  });

  test("is about the NPC at hand if it names none", async () => {
    const { gm } = await openInn();
    target(gm, "Marta the Innkeeper");
    await expectRecorded(gm, [
      ["Find his brother in 10 days", BROTHER],
      ["A room to Aria", "Marta owes Aria: “A room”. No due date."],
      ["Return the ring to Marta", "The party owes Marta: “Return the ring”. No due date."],
      ["Ten crowns to Silas", "The party owes Silas: “Ten crowns”. No due date."],
    ]);
  });

  test("opens the dialog with all that it has understood, and says what it has not", async () => {
    const { gm } = await openInn();
    await gm.Actor.create({ name: "Silas Crane", type: "npc" });
    expectUnsure(gm, [
      ["Find him in 10 days", "Choose the NPC", { holder: null, text: "Find him", due: "in 10 days" }],
      ["Find him to Mrata in 10 days", "“to Mrata”", { holder: null, text: "Find him to Mrata", due: "in 10 days" }],
      ["Find him for Marta", "“for Marta”", { holder: "Marta", text: "Find him for Marta" }],
      ["Pay it back to Marta", "“to Marta”", { holder: "Marta", text: "Pay it back to Marta" }],
      ["Find him to Marta in a jiffy", "“in a jiffy” could not", { holder: "Marta", due: "in a jiffy" }],
      ["Find him to Marta by 31 February", "could not be read", { holder: "Marta", text: "Find him" }],
      ["Find him by Friday to Marta", "“by Friday”", { holder: "Marta", text: "Find him by Friday" }],
      ["A song from Aira to Marta", "“from Aira”", { holder: "Marta" }],
      ["Marta owes Aira a room", "“Aira”", { holder: "Marta", owedBy: "holder" }],
      ["Aria owes old debts to Marta", "“old”", { holder: "Marta", character: "Aria", text: "old debts" }],
      ["A song from Aria to silas", "more than one", { holder: null, candidates: ["Silas", "Silas Crane"] }],
      ["Rent from Brannoc to Marta", "A promise needs", { holder: "Old Brannoc", text: "Rent to Marta" }],
      ["A song from Aria to Borin", "A promise needs", { holder: null, character: "Aria", text: "A song to Borin" }],
      ["Drive the cart to town", "“to town”", { holder: null }],
      ["Show him to the door", "“to the door”", { holder: null }],
      ["to Marta in 10 days, shared", "Say what", { holder: "Marta", text: "", shared: true }],
    ]);
  });

  test("does not fall back on the NPC at hand where the text may name someone else, or turn it round", async () => {
    const { gm } = await openInn();
    target(gm, "Marta the Innkeeper");
    const both = { holder: "Marta", candidates: ["Marta", "Silas"] };
    expectUnsure(gm, [
      ["Deliver the letter to Silas", "“to Silas”", { ...both, text: "Deliver the letter to Silas" }],
      ["Find a horse for Silas", "“for Silas”", both],
      ["to Silas find a horse", "“to Silas”", both],
      ["Silas finds them a horse", "“Silas”", both],
      ["Get 50 gold from Silas to Aria", "“from Silas”", both],
      ["A barge from the gild", "“from the gild”", {}],
      ["She will hide them", "“She will hide them”", {}],
      ["Slias owes Aria a horse", "“owes Aria a horse”", {}],
    ]);
  });

  test("is private unless it says otherwise, and a player can neither make one nor hear of a private one", async () => {
    const { table, gm } = await openInn();
    const player = await table.join("Player1", { code });
    for (const line of ["A to Marta", "B to Marta in 2 days, shared", "C to Marta shared", "D to Marta, private"])
      await gm.say(`/promise ${line}`);
    await player.say("/promise E to Marta");
    await table.settled();
    const texts = (client) => plain(client.inside.allPromises()).map(({ text }) => text);
    expect([texts(gm).sort(), texts(player)]).toEqual([[..."ABCD"], [..."BC"]]);
    expect(player.told()).toMatch(/^[^\n]*GM[^\n]*$/);
    expect(gm.game.messages.size).toBe(0);
  });

  test("refuses a text that is too long", async () => {
    const { gm } = await openInn();
    await gm.say(`/promise ${"to go ".repeat(400)}to Marta`);
    await gm.sandbox.settled();
    expect([sentences(gm), gm.told()]).toEqual([[], expect.stringMatching(/2,?000/)]);
  });

  test("loses no word of any line, but for its own keywords", () => {
    const lexicon = {
      sideNamed: (words) => (/^(Marta|Aria)$/.test(words) ? words : null),
      hasRival: () => false,
      isDate: (words) => /^(in )?10 days$/.test(words),
    };
    const kept = ["Marta", "Aria", "10", "days", "pay", "give", "steal", "back", "for", "the"];
    const word = fc.constantFrom(...kept, "to", "from", "owes", "will", "in", "shared", ",", ":", '"');
    const count = (text) => text.split(/\W+/).filter((each) => kept.includes(each)).length;
    fc.assert(
      fc.property(fc.array(word, { maxLength: 12 }), (words) => {
        const { text, from = "", to = "", due = "" } = parsePromise(words.join(" "), lexicon);
        expect(count([text, from, to, due].join(" "))).toBe(count(words.join(" ")));
      }),
      { numRuns: 2000 },
    );
  });
});

describe("a due date", () => {
  const NOW = 9 * HOUR;

  async function daysUntil(platform, options, typed) {
    const gm = await openTable(platform).join("Gamemaster", { code, ...options });
    await gm.game.time.set(NOW);
    const dues = typed.map((words) => [words, gm.inside.readDueDate(words)]);
    return Object.fromEntries(dues.map(([words, due]) => [words, due === null ? null : (due - NOW) / DAY]));
  }

  test.each([
    ["generic", "1925", { "in twenty-one days": 21, "3 wks": 21, "a fortnight": 14, "in 12 hours": 0.5 }],
    ["generic", "1925", { "in a month": 31, "in 2 months": 59, "next year": 365, "the day after tomorrow": 2 }],
    ["generic", "1925", { "by 3 February": 33, "on Feb 3rd": 33, "the 3rd of february, 1926": 398 }],
    ["generic", "1925", { "31 December 1924": -1, "31 December": 364, "30 February": null, February: null }],
    ["generic", "1925", { soon: null, "in -3 days": null, "in 1.5 weeks": null, "3/2": null, "": null }],
    ["generic", "bare", { "day 34": 33, "in a month": null }],
    ["dnd5e", "harptos", { "by 3 Alturiak": 33, midwinter: 30, "in a tenday": 10, "in a month": 31, "3 May": null }],
  ])("in %s with the calendar %s is so many days away: %j", async (system, calendar, days) => {
    expect(await daysUntil({ system }, { calendar }, Object.keys(days))).toEqual(days);
  });

  test.each([
    ["generic", "gregorian"],
    ["generic", "bare"],
    ["dnd5e", "harptos"],
    ["dnd5e", "gregorian"],
    ["pf2e", undefined],
  ])("in %s with the calendar %s can be typed as the game's clock words it", async (system, calendar) => {
    const gm = await openTable({ system }).join("Gamemaster", { code, calendar });
    const times = [1, 30, 59, 364, 365, 800].map((days) => gm.game.time.worldTime + days * DAY);
    expect(times.map((time) => gm.inside.readDueDate(gm.inside.dayName(time)))).toEqual(times);
  });

  test("of today lasts until midnight, and the promise is worded by the clock from then on", async () => {
    const { gm } = await openInn();
    await gm.game.time.set(NOW);
    await gm.say("/promise Pay to Marta today");
    await gm.sandbox.settled();
    const worded = [];
    for (const time of [DAY - 1, DAY, 11 * DAY]) {
      await gm.game.time.set(time);
      worded.push(sentences(gm)[0].split("”. ")[1]);
    }
    expect(worded).toEqual(["Due today.", "Overdue by 1 day.", "Overdue by 11 days."]);
  });

  test("is split off a text only if it ends it, and can be read", () => {
    const split = (line) => splitDueDate(line, (words) => words === "in 10 days");
    expect(split("Take it to Silas, in 10 days.")).toEqual({ text: "Take it to Silas", due: "in 10 days" });
    for (const text of ["Meet in 10 days at the mill", "Wait in the cellar"]) expect(split(text)).toEqual({ text });
  });
});

describe("a promise that falls due", () => {
  const notices = (client) => shortened(client.told()).match(/^.*fallen due.*$/gm) ?? [];
  const promise = (gm, text, days) =>
    gm.api.addPromise({ from: "party", to: gm.marta, text, due: days * DAY, shared: true });

  test("is announced to the GM once for each page load, and nothing is stored", async () => {
    const { table, gm } = await openInn();
    const player = await table.join("Player1");
    await gm.game.time.set(0);
    await promise(gm, "Pay", 10);
    const writes = [];
    for (const type of ["Actor", "JournalEntry", "User"]) gm.Hooks.on(`update${type}`, () => writes.push(type));
    await gm.game.time.set(10 * DAY - 1);
    expect(notices(gm)).toEqual([]);
    for (const days of [10, 11, 9, 12]) await gm.game.time.set(days * DAY);
    await table.settled();
    expect(notices(gm)).toEqual(["A promise has fallen due. The party owes Marta: “Pay”. Due today."]);
    expect([notices(player), writes]).toEqual([[], []]);

    gm.leave();
    expect(notices(await table.join())).toEqual([expect.stringContaining("Overdue by 2 days")]);
  });

  test("shares one notice with others, and has none once it is settled", async () => {
    const { gm } = await openInn();
    await promise(gm, "Pay", 10);
    await promise(gm, "Sing", 11);
    await gm.api.settlePromise(await promise(gm, "Dance", 12), "kept");
    await gm.game.time.set(21 * DAY);
    expect(notices(gm)).toEqual([expect.stringMatching(/^2 promises have fallen due.*Pay.*Sing[^“]*$/)]);
  });

  test("is announced at once if it is made too late", async () => {
    const { table, gm } = await openInn();
    await promise(gm, "Pay", -1);
    await table.settled();
    expect(notices(gm)).toHaveLength(1);
  });
});

describe("settling a promise", () => {
  async function openWithPromise(sidesOf = () => ({})) {
    const { gm } = await openInn();
    await gm.api.addPromise({ from: "party", to: gm.marta, text: "Find her brother", ...sidesOf(gm) });
    const current = () => gm.inside.allPromises()[0];
    return {
      gm,
      settle: (as, step = true) => gm.inside.settlePromise(current(), as, { step }),
      status: () => current().settled?.as ?? "open",
      offers: () => plain(gm.inside.stepOffers(current())).map(({ moves }) => moves),
      degrees: (holder = gm.marta) => [gm.aria, gm.borin, gm.cass].map((each) => gm.api.get(holder, each).permanent),
    };
  }

  test.each([
    ["kept", true, ["helpful", "positive", "positive"]],
    ["broken", true, ["positive", "negative", "negative"]],
    ["kept", false, ["friendly", "neutral", "neutral"]],
    ["dropped", true, ["friendly", "neutral", "neutral"]],
  ])("as %s, with a step: %s, leaves the party at %j, and one Undo takes it all back", async (as, step, after) => {
    const { gm, settle, status, degrees } = await openWithPromise();
    await gm.api.set(gm.marta, gm.aria, "friendly");
    const { id } = await settle(as, step);
    expect([status(), degrees()]).toEqual([as, after]);
    const hasMoved = after[1] !== "neutral";
    expect(plain(gm.inside.reasons(gm.marta, gm.borin))).toEqual(hasMoved ? ["Find her brother"] : []);
    await gm.api.undoChange(id);
    expect([status(), degrees()]).toEqual(["open", ["friendly", "neutral", "neutral"]]);
  });

  test("offers the moves that it then makes, and leaves out whoever is at the end of the scale", async () => {
    const { gm, settle, offers, degrees } = await openWithPromise();
    await gm.api.set(gm.marta, gm.aria, "devoted");
    expect(offers()).toEqual([
      "Neutral → Positive toward Borin and Cass",
      "Devoted → Helpful toward Aria; Neutral → Negative toward Borin and Cass",
    ]);
    await settle("kept");
    expect(degrees()).toEqual(["devoted", "positive", "positive"]);
  });

  test("twice at once makes one step", async () => {
    const { settle, degrees } = await openWithPromise((gm) => ({ from: gm.borin }));
    await Promise.all([settle("broken"), settle("broken")]);
    expect(degrees()).toEqual(["neutral", "negative", "neutral"]);
  });

  test("with a faction moves the faction, and those who follow it", async () => {
    const { gm, settle, degrees } = await openWithPromise((gm) => ({ from: gm.cass, to: { faction: "Dyers' Guild" } }));
    await settle("kept");
    expect(degrees(gm.brannoc)).toEqual(["neutral", "neutral", "positive"]);
  });

  test.each([
    [false, ["neutral", "positive"]],
    [true, ["positive", "positive"]],
  ])("of an alias, known to the NPC: %s, leaves Aria and the alias at %j", async (isKnown, after) => {
    const { gm, settle } = await openWithPromise(({ aria }) => ({ from: { alias: LADY, of: aria } }));
    if (isKnown) {
      await gm.api.seeThrough(gm.marta, gm.aria, LADY);
      await gm.api.set(gm.marta, gm.aria, "neutral");
    }
    await settle("kept");
    expect([gm.aria, { alias: LADY, of: gm.aria }].map((each) => gm.api.get(gm.marta, each).permanent)).toEqual(after);
  });

  test("of the party moves the attitude toward whoever the NPC takes each of them for, as a deed does", async () => {
    const { gm, settle, offers, degrees } = await openWithPromise();
    await gm.api.wearAlias(gm.aria, LADY);
    expect(offers()[0]).toContain(LADY);
    await settle("kept");
    expect(degrees()).toEqual(["neutral", "positive", "positive"]);
    expect(gm.api.get(gm.marta, { alias: LADY, of: gm.aria }).permanent).toBe("positive");
  });
});
