// Notes as GMs keep them. The files in fixtures/prep, and the texts here, are invented look-alikes of real ones.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { details, factsOn, names, toward } from "./imported.js";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";
import { openTown } from "./town.js";

const prep = (name) => readFileSync(`tests/fixtures/prep/${name}`, "utf8");
const FRIENDLY = Array(3).fill("friendly");

/** Imports into the demo, which has a party, and gives what is new there. */
async function imported(input, options = {}, platform = {}) {
  const gm = await openTable(platform).join();
  const before = details(gm);
  const { id } = await gm.api.importData(input, { create: true, ...options });
  const people = Object.fromEntries(Object.entries(details(gm)).filter(([name]) => !(name in before)));
  const factions = names(gm.game.journal.filter((entry) => entry.id !== "npcAffinityWorld"));
  expect((await gm.api.importData(input, { create: true, ...options })).id).toBeUndefined();
  return { gm, id, people, factions, npc: (name) => gm.game.actors.getName(name) };
}

async function refused(input, options = {}) {
  const gm = await openTable().join();
  await gm.sandbox.settled();
  gm.sandbox.resetStats();
  const error = await refusal(() => gm.api.importData(input, { create: true, ...options }));
  expect(gm.sandbox.stats.writes).toBe(0);
  return error.message;
}

describe("the prep files", () => {
  test.each(
    Object.entries({
      "cell-like-a-heading.csv": {
        "Tilda Marsh": { notes: "Ferry keeper who counts every coin." },
        "Osk Renner": { notes: "Retired bailiff, half deaf." },
        "Bryn Callow": { notes: "Sells eels at the north gate." },
        "Wenna Pike": { notes: "Runs the night ferry." },
      },
      "an-actor-by-trade.txt": {
        "Tilda Marsh": { calling: "ferry keeper" },
        "Osk Renner": { calling: "actor" },
        "Bryn Callow": { calling: "eel seller" },
        "Wenna Pike": { calling: "smuggler" },
      },
      "heading-per-person.md": {
        "Tilda Marsh": {},
        "Osk Renner": { calling: "Bailiff", notes: "Told us about the flooded cellar" },
        "Bryn Callow": { calling: "Eel seller", notes: "Cousin of Tilda" },
        "Wenna Pike": {},
      },
      "bold-names.md": {
        "Tilda Marsh": { notes: "Keeps the ferry at Reed Landing, and wants paying first, always." },
        "Osk Renner": { notes: "Retired bailiff, half deaf, who remembers every debt in town." },
        "Bryn Callow": { notes: "Sells eels at the north gate." },
      },
      "wiki-links.md": { "Tilda Marsh": {}, "Osk Renner": {}, "Bryn Callow": {}, "Wenna Pike": {} },
      "faction-headings.md": {
        "Reed Wardens": { notes: "Keep the dykes, and tax whoever crosses them." },
        "The Lamplighters": { notes: "Smugglers who pose as a charity." },
        "House Verrin": { notes: "Old money from upriver." },
      },
    }),
  )("%s", async (file, expected) => {
    const { people, factions } = await imported(prep(file));
    expect([people, factions]).toEqual([expected, []]);
  });

  test("heading-and-fields.md", async () => {
    const { gm, people, npc } = await imported(prep("heading-and-fields.md"));
    expect(people).toEqual({
      "Tilda Marsh": { calling: "Ferry keeper", notes: "Lent us a boat" },
      "Osk Renner": { calling: "Bailiff", notes: "Holds the warrant" },
    });
    expect([toward(gm, npc("Tilda Marsh")), toward(gm, npc("Osk Renner"))]).toEqual([
      FRIENDLY,
      Array(3).fill("hostile"),
    ]);
  });

  test("front-matter.md", async () => {
    const { gm, people, npc } = await imported(prep("front-matter.md"));
    expect(people).toEqual({ "Tilda Marsh": { calling: "Ferry keeper", faction: "Reed Wardens" } });
    expect(toward(gm, npc("Tilda Marsh"))).toEqual(FRIENDLY);
    expect(factsOn(npc("Tilda Marsh"))).toEqual([
      "aliases: The Ferrywoman",
      "date: 2024-03-02",
      "alignment: Neutral",
      "portrait: tilda.png",
      "condition: Alive",
    ]);
  });

  test("faction-headings.md, as factions", async () => {
    const { gm, people, factions } = await imported(prep("faction-headings.md"), { as: "factions" });
    expect([people, factions]).toEqual([{}, ["House Verrin", "Reed Wardens", "The Lamplighters"]]);
    const [{ value }] = gm.game.journal.getName("House Verrin").flags[MODULE].details.description;
    expect(value).toBe("Old money from upriver.");
  });

  test("faction-standings.md", async () => {
    expect(await refused(prep("faction-standings.md"))).toMatch(/may be factions/);
    const { gm, id, people } = await imported(prep("faction-standings.md"), { as: "factions" });
    const standings = ["Reed Wardens", "The Lamplighters", "House Verrin"].map((faction) => toward(gm, { faction }));
    expect([people, standings]).toEqual([{}, ["friendly", "neutral", "hostile"].map((each) => Array(3).fill(each))]);
    await gm.api.undoChange(id);
    expect(gm.game.journal.getName("Reed Wardens")).toBeUndefined();
  });

  test("spanish-header.csv", async () => {
    const { people, factions } = await imported(prep("spanish-header.csv"));
    expect([people, factions]).toEqual([
      {
        "Paco Ribas": { calling: "Herrero", faction: "Gremio" },
        "Inés Soler": { calling: "Posadera", faction: "Gremio" },
      },
      ["Gremio"],
    ]);
  });

  test("capitalised-jobs.txt", async () => {
    const { gm, people, factions, npc } = await imported(prep("capitalised-jobs.txt"));
    expect([people, factions]).toEqual([
      { Odo: { calling: "Smith" }, Wat: { calling: "Smith" }, Pip: { calling: "Urchin" } },
      [],
    ]);
    expect(toward(gm, npc("Odo"))).toEqual(FRIENDLY);
  });

  test("grouped-list.txt", async () => {
    expect(await refused(prep("grouped-list.txt"))).toMatch(/Row 9: Tom is in row 6 too/);
  });

  test("blank-heading.csv", async () => {
    const { gm, people } = await imported(prep("blank-heading.csv"));
    expect([people, toward(gm, gm.marta)[0], gm.silas.flags[MODULE]]).toEqual([{}, "friendly", undefined]);
  });

  test("own-columns.csv", async () => {
    const table = openTable();
    const [gm, player] = [await table.join(), await table.join("Player1")];
    await gm.api.importData(prep("own-columns.csv"), { create: true });
    const odo = gm.game.actors.getName("Odo");
    await gm.api.introduce(odo);
    await table.settled();
    expect([toward(gm, odo), factsOn(odo)]).toEqual([
      FRIENDLY,
      ["Secret: Waters the ale", "Voice: Wheezes", "Location: The docks"],
    ]);
    expect(plain(await player.api.facts(player.game.actors.get(odo.id)))).toEqual([]);
  });

  test("grid-of-numbers.md", async () => {
    const text = prep("grid-of-numbers.md");
    expect(await refused(text)).toMatch(/“\+2” could be points or steps/);
    const steps = await imported(text, { numbers: "steps" });
    expect(toward(steps.gm, steps.npc("Odo"))).toEqual(["friendly", "negative", "neutral"]);
    const { gm, npc } = await imported(text, { numbers: "points" });
    const pointsOf = (name) => [gm.aria, gm.borin].map((each) => gm.api.points(npc(name), each).points);
    expect([pointsOf("Odo"), pointsOf("Wat"), toward(gm, npc("Odo"))[0]]).toEqual([[2, -1], [0, 1], "neutral"]);
  });
});

describe("other shapes of notes", () => {
  test("a gallery with front matter is read by its table, and refused while most of it would be lost", async () => {
    const index =
      "---\ntitle: Reed Landing\ndescription: Who is who\n---\n| Name | Role |\n|-|-|\n| Odo | smith |\n| Wat | cook |\n";
    expect((await imported(index)).people).toEqual({ Odo: { calling: "smith" }, Wat: { calling: "cook" } });
    expect(await refused(`${index}\n### Odo\n${"He keeps the forge going all night.\n".repeat(6)}`)).toMatch(
      /Some of this text/,
    );
  });

  test("people under headings of mixed levels are not dropped in silence", async () => {
    const text = `### Odo\n${"Owes us for the boat that he sank.\n".repeat(6)}## Wat\n## Pip`;
    expect(await refused(text)).toMatch(/Some of this text/);
  });

  test("several labels on one line are several fields, and what only an editor shows is dropped", async () => {
    const text = [
      "## Odo (he/him)\n**Role:** Smith | **Age:** 40\n![[odo.png]]\n<!-- to do:\nmore -->",
      "```dataview\nTABLE x FROM y\n```\n> [!info]\n> ```ad-summary\n> **Voice**:: hoarse\n> ```",
      "### Relationships\n- Wat: his brother\n\n## Wat\n| Field | Value |\n|-|-|\n| Role | Cook |",
    ].join("\n");
    const { people, npc } = await imported(text);
    expect(people).toEqual({ Odo: { calling: "Smith", notes: "he/him" }, Wat: { calling: "Cook" } });
    expect(factsOn(npc("Odo"))).toEqual(["Age: 40", "Voice: hoarse", "Relationships: Wat: his brother"]);
  });

  test("an age or an address after a name is no occupation", async () => {
    const { people } = await imported("- **Odo** (25) - brother of Wat\n- Wat: https://example.org/wat");
    expect(people).toEqual({ Odo: { notes: "25, brother of Wat" }, Wat: { notes: "https://example.org/wat" } });
  });

  const FOLDER = [
    {
      name: "vault/People/odo.md",
      text: "---\ntitle: Odo, Smith\ntype: npc\nnpc:\n  race: Dwarf\nfaction: [[Orgs/guild|Guild]]\n---\nLimps.",
    },
    { name: "vault/People/Wat Reed.md", text: "## Appearance\nTall.\n## Relationships\n- [[Odo]]\n- [[Pip]]" },
    { name: "vault/People/03.md", text: "# Pip - urchin\n**Faction:** She runs errands for whoever pays her." },
    { name: "vault/Factions/Guild.md", text: "Goal: Own the river\n\nOld and rich." },
  ];

  test("in a folder each note is a person or a faction, named by its title, its heading or its file", async () => {
    const { gm, people, factions, npc } = await imported(FOLDER);
    expect(people).toEqual({
      Odo: { calling: "Smith", faction: "Guild", notes: "Limps." },
      "Wat Reed": {},
      Pip: { calling: "urchin" },
    });
    expect([factions, ...["Odo", "Wat Reed", "Pip"].map((name) => factsOn(npc(name)))]).toEqual([
      ["Guild"],
      ["npc: race: Dwarf"],
      ["Appearance: Tall.", "Relationships: Odo\nPip"],
      ["Faction: She runs errands for whoever pays her."],
    ]);
    expect(gm.game.journal.getName("Guild").flags[MODULE].details.goal[0].value).toBe("Own the river");
  });

  test.each([
    [{ name: "vault/Locations/Mill.md", text: "By the weir." }, /Mill.md: .*Locations/],
    [{ name: "vault/02 Locations/Saltmarsh/Mill.md", text: "By the weir." }, /Mill.md: .*02 Locations/],
    [{ name: "vault/Mill.md", text: "---\ntype: location\n---\n" }, /Mill.md: .*location/],
    [{ name: "vault/People/Tam.md", text: "---\nname: [Tam\n---\n" }, /Tam.md: .*front matter cannot be read/],
    [{ name: "all.json", text: '{"module":"npc-affinity"}' }, /all.json.* by itself/],
  ])("a file among them that is no person is named: %#", async (file, message) => {
    expect(await refused([...FOLDER, file])).toMatch(message);
  });

  test.each([
    [
      "## Odo\nRole: smith\n- Big nose\n- Red beard\n## Wat\nRole: cook\n- Tall",
      { Odo: { calling: "smith", notes: "Big nose\nRed beard" }, Wat: { calling: "cook", notes: "Tall" } },
    ],
    ["# Odo\n**Role:** smith\n## Family\n- [[Wat]] - brother\n- [[Pip]] - son", { Odo: { calling: "smith" } }],
    [
      "---\nrole: smith\ntitle: Captain\n---\n# Odo\n## Attacks\n| Name | Hit |\n|-|-|\n| Oar | +3 |",
      { Odo: { calling: "smith" } },
    ],
    ["# Wick\n\nThe lamplighter.", { Wick: { notes: "The lamplighter." } }],
    ["Odo\nRole: smith\nAge: 40\n\nWat\nRole: cook", { Odo: { calling: "smith" }, Wat: { calling: "cook" } }],
    [
      "Will - smith\n[[Pip#Shop]] - cook - has 2*3*4 gp",
      { Will: { calling: "smith" }, Pip: { calling: "cook", notes: "has 2*3*4 gp" } },
    ],
    ["Nom;Prénom;Hostile;Standing;Beauty\nDupont;Jean;oui;Respected;15", { "Jean Dupont": {} }],
    [
      "## Odo\nRole: smith\n> [!secret] Killed the duke\n\nFaction:\nWatch\n\nBig nose\n## Wat",
      { Odo: { calling: "smith", faction: "Watch", notes: "Big nose" }, Wat: {} },
    ],
  ])("%j", async (text, expected) => {
    expect((await imported(text)).people).toEqual(expected);
  });

  test.each([
    ["## Odo\nFerryman.\n- Big nose\n- Red beard\n## Wat\nSmith.\n- Tall", /Some of this text/],
    ["# Docks\nOdo\n- Wat - smith\n3. Ysolde (herbalist)\nPip, urchin", /Some of this text/],
    ["Odo, ferryman, trade\nWat, cook, food", /Row 1 is read as the header/],
    ["| Item name | Price |\n|-|-|\n| Ring | 5 |", /not clear which column/],
    ["Name,Elin,Rook\nOdo,friendly,hostile", /No actor was found for “Elin”/],
  ])("%j leaves a doubt", async (text, message) => {
    expect(await refused(text)).toMatch(message);
  });

  test("a heading or an outer item adds its faction to those that someone has, in secret if it says so", async () => {
    const gm = await openTable().join();
    await gm.api.joinFaction(gm.silas, "Cult", { secret: true });
    await gm.api.joinFaction(gm.guard, "Watch");
    await gm.api.importData("## Watch\n- Silas the Fence\n## Cult\n- Odo (secret)", { create: true });
    await gm.api.importData("- Watch\n  - Wat - smith\n- Cult\n  - Pip", { create: true });
    await gm.api.importData("Tam - Cult (secret)", { create: true });
    const factions = ["Silas the Fence", "Odo", "Wat", "Pip", "Tam"].map((name) => details(gm)[name].faction);
    expect(factions).toEqual(["Cult* + Watch", "Cult*", "Watch", "Cult", "Cult*"]);
  });

  test("a note that is too long for the dossier goes on in hidden facts", async () => {
    const paragraphs = ["a", "b", "c"].map((letter) => `${letter} `.repeat(450).trim());
    const { people, npc } = await imported(`## Odo\n${paragraphs.join("\n\n")}\n## Wat`);
    expect([people.Odo.notes, factsOn(npc("Odo"))]).toEqual([
      paragraphs.slice(0, 2).join("\n"),
      [`Notes: ${paragraphs[2]}`],
    ]);
  });

  test.each(["[", "*", "(", ">", '"', "[[a", "<!--", "- ", "a,", "|"])(
    "a line of 20,000 %s is read or refused",
    async (piece) => {
      const gm = await openTable().join();
      const line = piece.repeat(20_000);
      for (const text of [`Odo\n${line}`, `Name,Faction\nOdo,${line}`, `---\nname: Odo\nx: ${line}\n---\n`]) {
        const outcome = await gm.api.importData(text).then(
          () => "imported",
          ({ code }) => code,
        );
        expect(outcome).toBe("badImport");
      }
    },
  );
});

describe("columns", () => {
  test("in order, they say what the cells of a list are", async () => {
    const { gm, people, npc } = await imported("Guild, Odo, 7, hostile, x", {
      columns: ["faction", "Name", "beauty", "Borin", null],
    });
    expect([people, toward(gm, npc("Odo"))]).toEqual([
      { Odo: { faction: "Guild", beauty: 7 } },
      ["neutral", "hostile", "neutral"],
    ]);
  });

  test("by heading, they make a header of the GM's own words", async () => {
    const { people, npc } = await imported("Crew,Folk,Haunt\nGuild,Odo,Docks", {
      columns: { folk: "name", Crew: "Faction" },
    });
    expect([people, factsOn(npc("Odo"))]).toEqual([{ Odo: { faction: "Guild" } }, ["Haunt: Docks"]]);
  });

  test.each([
    [{ columns: { Crow: "faction" } }, /No column has the heading “Crow”/],
    [{ columns: ["name", "colour"] }, /“colour”/],
    [{ as: "ships" }, /“ships”/],
  ])("%j is refused", async (options, message) => {
    expect(await refused("Name,Crew\nOdo,Guild", options)).toMatch(message);
  });

  test("points are totals on the track that is there, and are refused beyond it", async () => {
    const gm = await openTable().join();
    await gm.api.setTrack(gm.marta, "reputation");
    await gm.api.addPoints(gm.marta, gm.aria, 3);
    const { id } = await gm.api.importData("Name,Points\nMarta the Innkeeper,16");
    expect(plain(gm.api.points(gm.marta, gm.borin))).toEqual({ points: 16, rank: "Admired" });
    expect((await refusal(() => gm.api.importData("Name,Points\nMarta the Innkeeper,51"))).message).toMatch(
      /Row 2: .*50/,
    );
    await gm.api.undoChange(id);
    expect(gm.api.points(gm.marta, gm.borin).points).toBe(3);
  });

  test("a changed cell rewrites its fact, and leaves the others", async () => {
    const gm = await openTable().join();
    await gm.api.importData("Name,Secret (false),Voice\nGuard,Sleeps,Gruff");
    await gm.api.importData("Name,Secret\nGuard,Drinks");
    expect(factsOn(gm.guard)).toEqual(["Secret: Drinks (false)", "Voice: Gruff"]);
  });
});

describe.each(["table", "notes"])("the cast as %s", (format) => {
  const ODD = ["=1+1", "'=2", "- a\n\n# b\n---\nRole: c", 'Say "so", or; not', "[[link]] **bold**", "friendly", "7"];

  async function richWorld() {
    const gm = await openTable().join();
    const odd = [
      "Twin",
      "Twin",
      "Notes",
      "Aldric, Duke of Vell",
      "We met him once.",
      "a/b: c?",
      "1. Guard",
      "Zoë",
      "Zoe",
    ];
    const made = await gm.Actor.createDocuments(odd.map((name) => ({ name, type: "npc" })));
    const quoted = (text) => `"${text.replace(/^['=-]/, "'$&").replaceAll('"', '""')}"`;
    const rows = ODD.map((text, index) => [`x [${made[index].uuid}]`, text, text, text].map(quoted));
    await gm.api.importData(["Name,Role,Wants,Notes", ...rows].join("\n"));
    await gm.api.importData(
      "Name,Default,Beauty,Borin,Rumour (false)\nMarta the Innkeeper,dislike,7,devoted,Is a witch",
    );
    for (const label of ["", "Secret", "Secret", "Attitude", "Aria", "Name", "a: b"])
      for (const text of [`${label} ${ODD[2]}`.trim(), "hostile"].slice(0, label === "Secret" ? 2 : 1))
        await gm.api.addFact(gm.silas, { label, text: `${text}${factsOn(gm.silas).length}` });
    await gm.api.addFact(gm.guard, { label: "Mood", text: "hostile" });
    await gm.api.joinFaction(gm.marta, "Hammer, Tongs");
    await gm.api.joinFaction(gm.silas, "Independent");
    await gm.api.joinFaction(gm.silas, "Lantern", { secret: true });
    return gm;
  }

  const castOf = (gm) => {
    const npcs = gm.game.actors.filter(({ type }) => type === "npc");
    return [details(gm), plain(npcs.map((npc) => [npc.name, factsOn(npc).sort(), toward(gm, npc)])).sort()];
  };

  test("imports again with no change", async () => {
    const gm = await richWorld();
    expect(plain(await gm.api.importData(await gm.api.exportData(format), { create: true }))).toEqual({
      changed: 0,
      skipped: [],
      failed: [],
    });
  });

  test("makes the same cast in a world that lacks it", async () => {
    const [gm, other] = [await richWorld(), await openTable().join()];
    await other.Scene.deleteDocuments(other.game.scenes.map(({ id }) => id));
    await other.Actor.deleteDocuments(other.game.actors.filter(({ type }) => type === "npc").map(({ id }) => id));
    const exported = await gm.api.exportData(format);
    await other.api.importData(exported, { create: true });
    expect(castOf(other)[1]).toEqual(castOf(gm)[1]);
    expect(plain(await other.api.exportData(format))).toEqual(plain(exported));
  });

  test("keeps an attitude toward a character who is missing from becoming one toward everybody", async () => {
    const gm = await openTable().join();
    await gm.api.set(gm.marta, gm.aria, "devoted");
    const other = await openTable({ demo: false }).join();
    const { skipped } = await other.api.importData(await gm.api.exportData(format), {
      create: true,
      skipBadRows: true,
    });
    expect([plain(skipped), details(other)["Marta the Innkeeper"]]).toEqual([["No actor was found for “Aria”."], {}]);
  });

  test("gives a token none of its actor's facts a second time", async () => {
    const [gm, other] = [await openTable().join(), await openTable().join()];
    await gm.api.addFact(gm.guard, { label: "Voice", text: "Gruff" });
    await gm.api.set(gm.doorGuard, gm.aria, "hostile");
    await other.api.importData(await gm.api.exportData(format));
    expect([toward(other, other.doorGuard)[0], (await other.api.facts(other.doorGuard)).length]).toEqual([
      "hostile",
      1,
    ]);
  });

  test("brings a fact from a stat block that is still told without its DC", async () => {
    const table = openTable();
    const [{ gm }, other, player] = [await openTown(), await table.join(), await table.join("Player1")];
    const value = { on: keyOf(gm.marta), label: "Will", text: "DC 20 to sway", hidesDcs: true };
    await gm.inside.commit(gm.marta, [], { cause: "factAdded", put: { "facts/willFact": { value } } });
    await other.api.importData(await gm.api.exportData(format), { create: true });
    await other.api.introduce(other.marta);
    await other.api.revealFact(Object.keys(other.marta.flags[MODULE].facts)[0]);
    await table.settled();
    const told = plain(await player.api.facts(player.marta));
    expect(told.map(({ label, text }) => [label, text])).toEqual([["Will", "DC to sway"]]);
  });

  test("imports past the limit on rows", async () => {
    const gm = await openTable({ demo: false }).join();
    await gm.Actor.createDocuments(Array.from({ length: 5001 }, (_, index) => ({ name: `Odo ${index}`, type: "npc" })));
    expect((await gm.api.importData(await gm.api.exportData(format))).skipped).toHaveLength(0);
  });
});

test("a heading that adds a faction leaves someone in a deleted one, which Undo can give back", async () => {
  const { gm } = await openTown();
  await gm.api.joinFaction(gm.silas, "Watch");
  const { id } = await gm.inside.removeFaction(gm.game.journal.getName("Guild").id);
  await gm.api.importData("## Watch\n- Marta the Innkeeper");
  await gm.api.undoChange(id);
  expect(details(gm)["Marta the Innkeeper"].faction).toBe("Guild + Watch");
});

test("a fact from a stat block that an import rewrites is still told without its DC", async () => {
  const { gm, ...table } = await openTown();
  const player = await table.join("Player1");
  const id = "willFact";
  const value = { on: keyOf(gm.marta), label: "Will", text: "DC 20 to sway", hidesDcs: true };
  await gm.inside.commit(gm.marta, [], { cause: "factAdded", put: { [`facts/${id}`]: { value } } });
  await gm.api.importData("Name,Will\nMarta the Innkeeper,DC 22 to sway");
  await gm.api.introduce(gm.marta);
  await gm.api.revealFact(id);
  await table.settled();
  expect(plain(await player.api.facts(player.marta)).map(({ text }) => text)).toEqual(["DC to sway"]);
});

test("a heading that says “no DCs” hides them in a fact that is there already, word for word", async () => {
  const { gm, ...table } = await openTown();
  const player = await table.join("Player1");
  await gm.api.importData("Name,Will\nMarta the Innkeeper,DC 22 to sway");
  const marked = 'Name,"Will (fact, no DCs)"\nMarta the Innkeeper,DC 22 to sway';
  await gm.api.importData(marked);
  await gm.api.introduce(gm.marta);
  await gm.api.revealFact(Object.keys(gm.marta.flags[MODULE].facts)[0]);
  await table.settled();
  expect(plain(await player.api.facts(player.marta)).map(({ text }) => text)).toEqual(["DC to sway"]);
  expect((await gm.api.importData(marked)).id).toBeUndefined();
});
