import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { details, factsOn, names, toward } from "./imported.js";
import { MODULE, openTable, plain, refusal } from "./table.js";

const CREATE = { create: true };
const MARTA = "Marta the Innkeeper";

const emptyWorld = (options) => openTable({ demo: false, ...options }).join();

describe("files as GMs keep them", () => {
  test.each(["NPC", "", "Townsfolk"])(
    "under “%s”, a misspelt name is reported, and no other column is taken for the names",
    async (corner) => {
      const gm = await openTable().join();
      const text = `${corner},Aria,Reports to\nOld Branoc,enraged,Silas the Fence\nGuard,devoted,${MARTA}`;
      const { skipped } = await gm.api.importData(text, { skipBadRows: true });
      expect(plain(skipped)).toEqual(["Row 2: No actor was found for “Old Branoc”."]);
      expect([gm.guard, gm.silas, gm.marta].map((npc) => toward(gm, npc)[0])).toEqual([
        "devoted",
        "neutral",
        "neutral",
      ]);
    },
  );

  const orders = (items) =>
    items.length < 2
      ? [items]
      : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

  /** Every order of a grid's columns, as text, with where the names and the places stand. */
  function gridsWith(corner, place) {
    const [names, places] = [
      [corner, MARTA, "Guard"],
      [place, "Mill Lane", "The gatehouse"],
    ];
    return orders([names, places, ["Aria", "devoted", "enraged"], ["Borin", "hostile", "helpful"]]).map((order) => ({
      text: [0, 1, 2].map((row) => order.map((column) => column[row])).join("\n"),
      gap: order.indexOf(names) - order.indexOf(places),
    }));
  }

  test.each([
    ["NPC", "", () => true],
    ["NPC", "Lives at", () => true],
    ...["", "Townsfolk"].flatMap((corner) => ["", "Lives at"].map((place) => [corner, place, ({ gap }) => gap < 0])),
  ])(
    "names under “%s” and places under “%s” import in any order, unless the places could be unknown people",
    async (corner, place, isClear) => {
      const gm = await openTable().join();
      for (const grid of gridsWith(corner, place)) {
        const result = await gm.api.importData(grid.text).catch((error) => error);
        if (!isClear(grid)) {
          expect(result.message, grid.text).toContain("No actor was found for “Mill Lane”");
          continue;
        }
        const degrees = [gm.marta, gm.guard].flatMap((npc) => toward(gm, npc).slice(0, 2));
        expect(degrees, grid.text).toEqual(["devoted", "hostile", "enraged", "helpful"]);
        await gm.api.undoChange(result.id);
      }
    },
  );

  test("a grid may have its degrees in the first column, and its names under any word", async () => {
    const gm = await openTable().join();
    await gm.api.importData(`Aria,Townsfolk\ndevoted,${MARTA}\nenraged,Guard`);
    expect([gm.marta, gm.guard].map((npc) => toward(gm, npc)[0])).toEqual(["devoted", "enraged"]);
  });

  test("Attitude is toward the whole party, but for a character with a cell of their own, and notes are kept", async () => {
    const gm = await openTable().join();
    await gm.api.importData(`NPC,Attitude,Borin,Notes\n${MARTA},friendly,,Owed 5 gp, or 6\nGuard,dislike,hostile,`);
    expect(toward(gm, gm.marta)).toEqual(["friendly", "friendly", "friendly"]);
    expect(toward(gm, gm.guard)).toEqual(["dislike", "hostile", "dislike"]);
    expect(details(gm)[MARTA]).toEqual({ notes: "Owed 5 gp, or 6" });
  });

  test("Default, Faction, Role and Wants are read, and a second time change nothing", async () => {
    const gm = await openTable().join();
    for (const name of ["Watch", "Hammer, Tongs"]) await gm.api.joinFaction(gm.silas, name);
    const text = `Name,Default,Faction,Role,Wants\n${MARTA},Dislike,"hammer, tongs; Watch (secret)",Innkeeper,Peace`;
    const { id } = await gm.api.importData(text);
    expect(details(gm)[MARTA]).toEqual({
      default: "dislike",
      faction: "Hammer, Tongs + Watch*",
      calling: "Innkeeper",
      wants: "Peace",
    });
    expect((await gm.api.importData(text.replace(" (secret)", ""))).id).toBeUndefined();
    await gm.api.undoChange(id);
    expect(details(gm)[MARTA]).toEqual({});
  });

  test("a Markdown table with rules and bold names", async () => {
    const gm = await openTable().join();
    await gm.api.importData(
      `## The inn\n\n| **NPC** | **Aria** | Borin |\n|:--|:--:|--:|\n| **${MARTA}** | *friendly* | hostile |\n| [[Guard]] | | dislike |`,
    );
    expect([...toward(gm, gm.marta), toward(gm, gm.guard)[1]]).toEqual(["friendly", "hostile", "neutral", "dislike"]);
  });

  test.each(["\t", ","])("cells that start with a quotation mark, set apart by %j", async (separator) => {
    const gm = await openTable().join();
    const jack = await gm.Actor.create({ name: '"Lucky" Jack', type: "npc" });
    const rows = ["NPC~Aria~Notes", '"Lucky" Jack~friendly~"Trust me" he says', 'Guard~hostile~"Two\n""lines"""'];
    await gm.api.importData(rows.join("\n").replaceAll("~", separator));
    expect(toward(gm, jack)[0]).toBe("friendly");
    expect(details(gm)).toMatchObject({
      [jack.name]: { notes: '"Trust me" he says' },
      Guard: { notes: 'Two\n"lines"' },
    });
  });

  test("a degree in a column of notes is a note, and in a column of prose is a fact", async () => {
    const gm = await openTable().join();
    await gm.api.importData(`NPC,Aria,Notes,Manner\n${MARTA},hostile,friendly,friendly\nGuard,dislike,,gruff`);
    expect(toward(gm, gm.marta)).toEqual(["hostile", "neutral", "neutral"]);
    expect([details(gm)[MARTA], factsOn(gm.marta)]).toEqual([{ notes: "friendly" }, ["Manner: friendly"]]);
  });

  test("a degree that only followed the old default is kept through a new one", async () => {
    const gm = await openTable().join();
    await gm.api.importData(`NPC,Default,Aria\n${MARTA},hostile,neutral`);
    expect(toward(gm, gm.marta)).toEqual(["neutral", "hostile", "hostile"]);
  });

  test("a character who is called as a heading is still a character", async () => {
    const gm = await openTable().join();
    await gm.aria.update({ name: "Default" });
    await gm.borin.update({ name: "Name" });
    const id = await gm.api.set(gm.marta, gm.game.actors.getName("Default"), "devoted");
    const csv = await gm.api.exportData("csv");
    await gm.api.undoChange(id);
    await gm.api.importData(csv);
    expect(gm.api.get(gm.marta, gm.game.actors.getName("Default")).permanent).toBe("devoted");
    expect(details(gm)[MARTA]).toEqual({});
  });

  test.each([
    ...["Affinity", "Attitude", "Party", "Role"].map((corner) => `${corner},Aria,Borin\n${MARTA},friendly,`),
    `Who,NPC,Aria\nx,${MARTA},friendly`,
    `Name,NPC,Aria\nMarta,${MARTA},friendly`,
    `Campaign:,Curse of X\n,Aria,Borin,Cass\n${MARTA},friendly,,`,
    ...["Faction", "Party", "Disposition", "Default"].map((own) => `NPC,Aria,${own}\n${MARTA},friendly,grumpy`),
    ...["caf\uFFFD", "x".repeat(2100)].map((note) => `NPC,Aria,Notes\n${MARTA},friendly,${note}`),
    ...[`${MARTA},friendly,b`, "Tavern folk,,in the inn", "Aria,,the bard"].map(
      (row) => `NPC,Aria,Notes\n${MARTA},friendly,a\n${row}`,
    ),
    `NPC,Aria,Alignment\n${MARTA},friendly,Neutral\nGuard,,Neutral\nOld Brannoc,,Lawful Good`,
  ])("a grid's own columns hold up none of its degrees: %#", async (text) => {
    const gm = await openTable().join();
    await gm.api.importData(text);
    expect(toward(gm, gm.marta)).toEqual(["friendly", "neutral", "neutral"]);
    expect([undefined, "a", "a\nb"]).toContain(details(gm)[MARTA].notes);
  });

  test("a faction that exists is found as a list writes it, and makes no faction of the roles beside it", async () => {
    const gm = await openTable().join();
    await gm.api.joinFaction(gm.silas, "The Dyers' Guild");
    await gm.api.importData("Odo - smith\nWat - Dyers Guild\nPip - urchin", CREATE);
    expect(details(gm)).toMatchObject({ Odo: { calling: "smith" }, Wat: { faction: "The Dyers' Guild" } });
    expect([names(gm.game.journal), details(gm).Wat.calling]).toEqual([["The Dyers' Guild"], undefined]);
    await gm.api.importData("Dyers' Guild:\n- Col\n- Maud\n## At the docks\n- Tam", CREATE);
    expect(["Col", "Maud", "Tam"].map((name) => details(gm)[name].faction)).toEqual([
      "The Dyers' Guild",
      "The Dyers' Guild",
      undefined,
    ]);
  });

  test.each([
    ["Name,Faction\nGuard,Guild", /Row 2: No faction was found for “Guild”/],
    ["Name,Role\nOdo,Ferryman", /Row 2: No actor was found for “Odo”/],
    ["Odo\nGuard", /Row 1: No actor was found for “Odo”/],
  ])("without `create`, %j is refused", async (text, message) => {
    const gm = await openTable().join();
    gm.sandbox.resetStats();
    expect((await refusal(() => gm.api.importData(text))).message).toMatch(message);
    expect(gm.sandbox.stats.writes).toBe(0);
  });
});

describe("a list", () => {
  const ROLES = { Odo: { calling: "ferryman" }, "Anne-Marie": { calling: "smith" }, Wat: {} };
  const NAMES = { Odo: {}, "Anne-Marie": {}, Wat: {} };
  const TOWN = {
    Odo: { faction: "Guild", default: "friendly" },
    "Anne-Marie": { faction: "Watch", default: "hostile" },
    Wat: { default: "neutral" },
  };

  /** Without a header, no faction is made. */
  const UNHEADED = {
    Odo: { calling: "Guild", default: "friendly" },
    "Anne-Marie": { calling: "Watch", default: "hostile" },
    Wat: { default: "neutral" },
  };

  test.each([
    ["Odo", { Odo: {} }],
    [
      "Odo\n- Wat - smith\n3. Ysolde (herbalist)\nPip, urchin, friendly",
      {
        Odo: {},
        Wat: { calling: "smith" },
        Ysolde: { calling: "herbalist" },
        Pip: { calling: "urchin", default: "friendly" },
      },
    ],
    ["Name: Odo\nRole: ferryman\n\nName: Anne-Marie\nRole: smith\n\nName: Wat", ROLES],
    [
      "Name,Attitude,Beauty\nOdo\0,unknown,n/a\nWat,hostile,7\nPip,,3",
      { Odo: {}, Wat: { default: "hostile", beauty: 7 }, Pip: { beauty: 3 } },
    ],
    ["Osk, actor\nWat, smith", { Osk: { calling: "actor" }, Wat: { calling: "smith" } }],
    ["First name,Last name,Job\nOdo,Reed,ferryman", { "Odo Reed": { calling: "ferryman" } }],
    ["Nom;Métier\nOdo;ferryman\nAnne-Marie;smith\nWat;", ROLES],
    ["NSC,Fraktion,Haltung\nOdo,Guild,freundlich\nAnne-Marie,Watch,Feindlich\nWat,keine,neutral", TOWN],
    ["Odo\n\nAnne-Marie\nWat\n", NAMES],
    ["NPCs\n- Odo\n* Anne-Marie\n- [ ] [[Wat]]", NAMES],
    ["# Town\n1. Odo\n2) Anne-Marie\nAt the docks:\n3. **Wat**", NAMES],
    ["•\tOdo\n•\tAnne-Marie\n•\tWat", NAMES],
    ["Odo - ferryman\nAnne-Marie – smith\nWat", ROLES],
    ["- **Odo:** ferryman\n- **Anne-Marie**: smith\n- Wat", ROLES],
    ["Odo\u00a0-\u00a0ferryman\nAnne-Marie\u00a0-\u00a0smith\nWat", ROLES],
    ["```csv\nName,Role\nOdo,ferryman\nAnne-Marie,smith\nWat\n```", ROLES],
    ["Odo - ferryman - Wants: gold", { Odo: { calling: "ferryman", notes: "Wants: gold" } }],
    ["My town,,\n,,\nOdo,Guild,friendly\nAnne-Marie,Watch,hostile\nWat,,neutral", UNHEADED],
    ["Odo (ferryman)\nAnne-Marie (smith)\nWat", ROLES],
    ["Odo, ferryman\nAnne-Marie, smith\nWat", ROLES],
    ["@UUID[Actor.abcdefghijklmnop]{Odo} - ferryman\nAnne-Marie - smith\nWat", ROLES],
    ["Odo (smith, friendly)", { Odo: { calling: "smith", default: "friendly" } }],
    [
      "- Odo\n  - wants his oar, and 5 gp\n  - fears dogs\n- Wat",
      { Odo: { notes: "wants his oar, and 5 gp\nfears dogs" }, Wat: {} },
    ],
    [
      "Odo, Smith, friendly\nWat, Baker, hostile\nPip, Urchin, neutral",
      {
        Odo: { calling: "Smith", default: "friendly" },
        Wat: { calling: "Baker", default: "hostile" },
        Pip: { calling: "Urchin", default: "neutral" },
      },
    ],
    [
      "Name,Faction\nOdo,The Watch\nWat,watch\nPip,Independent",
      { Odo: { faction: "The Watch" }, Wat: { faction: "The Watch" }, Pip: {} },
    ],
    ["Odo - ferryman\nAnne-Marie, smith\nWat", ROLES],
    ["Odo - Guard\nWat - Guard", { Odo: { calling: "Guard" }, Wat: { calling: "Guard" } }],
    ["Odo - rows, and sings\nWat - hostile", { Odo: { calling: "rows, and sings" }, Wat: { default: "hostile" } }],
    ["Name, Faction, Attitude\nOdo, Guild, Friendly\nAnne-Marie, Watch, hostile\nWat, none, neutral", TOWN],
    ["Odo, Guild, Friendly\nAnne-Marie, Watch, hostile\nWat, neutral", UNHEADED],
    ["Odo\tGuild\tFriendly\nAnne-Marie\tWatch\thostile\nWat\t\tneutral", UNHEADED],
    ["Name - Faction - Attitude\nOdo - Guild - friendly\nAnne-Marie - Watch - hostile\nWat - none - neutral", TOWN],
    [
      "My town\nDisposition;Faction(s);Race;NPC\nfriendly;Guild;Elf;Odo\nhostile;Watch;;Anne-Marie\nneutral;-;;Wat",
      TOWN,
    ],
    [
      "Odo, Ferryman, Guild, friendly, owes 5, or 6\nWat, Smith, Guild, dislike",
      {
        Odo: { calling: "Ferryman", default: "friendly", notes: "Guild, owes 5, or 6" },
        Wat: { calling: "Smith", default: "dislike", notes: "Guild" },
      },
    ],
    [
      "Name,Faction\nOdo,Guild / Watch (secret)\nWat,watch, Guild",
      { Odo: { faction: "Guild + Watch*" }, Wat: { faction: "Watch + Guild" } },
    ],
  ])("%j", async (text, expected) => {
    const gm = await emptyWorld();
    await gm.api.importData(text, CREATE);
    expect(details(gm)).toEqual(expected);
    expect((await gm.api.importData(text, CREATE)).id).toBeUndefined();
  });

  test.each([
    ["Odo, Guild, freindly\nWat, Guild, hostile\nPip, Guild, hostile", /Row 1: The attitude must be .*“freindly”/],
    ["Name,Attitude,Default\nOdo,friendly,hostile", /Row 2: Odo's default attitude is given twice/],
    ["Name,Role\nOdo,ferryman\nOdo,smith", /Row 3: Odo is in row 2 too/],
    ["Zo\uFFFD\nWat", /Row 1: .*CSV UTF-8/],
    [`Name,Notes\nOdo,${"x".repeat(2001)}`, /Row 2: .*2000 characters/],
    ["friendly,Guild,Odo\nhostile,Watch,Wat", /not clear which column has the names/],
    ["Zoë\nWat\nzoe", /Row 3: zoe is in row 1 too/],
    ["Role,Attitude\nFerryman,friendly", /not clear which column has the names/],
    ["Odo\nWe met him at the docks", /Row 2: .*sentence/],
    ["Name,Points\nOdo,2\nTotal,2", /Row 3: .*heading/],
    ["Odo\n2024-03-02", /Row 2: .*date/],
    ["Odo\n3 March 2024", /Row 2: .*date/],
    ["Odo\nodo.png", /Row 2: .*file/],
    ["Odo\n{{title}}", /Row 2: .*template/],
    [`Odo\n${"o".repeat(81)}`, /Row 2: .*80 characters/],
    ["| Item | Price |\n|-|-|\n| Rope | 1 gp |", /not clear which column has the names/],
    ["Name,Aria\nOdo,friendly", /“Aria” holds attitudes, but nobody has that name/],
  ])("a bad one makes nobody: %#", async (text, message) => {
    const gm = await emptyWorld();
    await gm.sandbox.settled();
    gm.sandbox.resetStats();
    expect((await refusal(() => gm.api.importData(text, CREATE))).message).toMatch(message);
    expect(gm.sandbox.stats.writes).toBe(0);
  });

  test("a row that is skipped makes neither its NPC nor its faction", async () => {
    const gm = await emptyWorld();
    const text = "Name,Faction,Attitude,Odo\nOdo,Guild,chummy\nWat,Watch,hostile,devoted";
    await gm.api.importData(text, { create: true, skipBadRows: true });
    expect([names(gm.game.actors), names(gm.game.journal)]).toEqual([["Wat"], ["Watch"]]);
    expect(gm.game.actors.getName("Wat").flags[MODULE].attitudes).toBeUndefined();
  });

  test("any text makes only people whom one Undo removes, or is refused with nothing written", async () => {
    const gm = await emptyWorld();
    const piece = fc.oneof(
      fc.string(),
      fc.constantFrom(",", " - ", "\t", "\n", "\n", '"', "Name", "Faction", "friendly", "**", "1. ", "(x)"),
    );
    const property = fc.asyncProperty(fc.array(piece, { size: "medium", maxLength: 20 }), async (pieces) => {
      gm.sandbox.resetStats();
      const result = await gm.api
        .importData(pieces.join(""), CREATE)
        .catch((error) => void expect([error.code, gm.sandbox.stats.writes]).toEqual(["badImport", 0]));
      if (result?.id) await gm.api.undoChange(result.id);
      expect([gm.game.actors.size, factionEntries(gm)]).toEqual([0, []]);
    });
    await fc.assert(property, { seed: 6, numRuns: 300 });
  });
});

/** The journal entries but the module's own, in which Undo keeps what it has deleted. */
const factionEntries = ({ game }) => names(game.journal.filter(({ id }) => id !== "npcAffinityWorld"));

describe("a plain NPC", () => {
  test.each(["generic", "dnd5e", "pf2e"])("in %s is linked, filed, and no player's", async (system) => {
    const table = openTable({ system });
    const [gm, player] = [await table.join(), await table.join("Player1")];
    for (const name of ["Odo", "Wat"]) await gm.api.importData(`${name}, friendly`, CREATE);
    const odo = gm.game.actors.getName("Odo");
    expect(plain(odo)).toMatchObject({ type: "npc", prototypeToken: { name: "Odo", actorLink: true } });
    expect([odo.folder.type, names(odo.folder.contents)]).toEqual(["Actor", ["Odo", "Wat"]]);
    expect(toward(gm, odo)).toEqual(["friendly", "friendly", "friendly"]);
    await table.settled();
    const [token] = await gm.game.scenes.contents[0].createEmbeddedDocuments("Token", [
      (await odo.getTokenDocument()).toObject(),
    ]);
    expect(token.disposition).toBe(gm.CONST.TOKEN_DISPOSITIONS.NEUTRAL);
    expect(player.game.actors.get(odo.id).visible).toBe(false);
    expect((await refusal(() => player.api.importData("Pip", CREATE))).code).toBe("gmOnly");
  });

  test("in a system with no NPC type has one for people, and the mark", async () => {
    const gm = await emptyWorld();
    gm.Actor.implementation.TYPES.splice(0, Infinity, "ship", "character");
    gm.game.documentTypes.Actor.splice(0, Infinity, "base", "ship", "character");
    await gm.api.importData("Odo", CREATE);
    expect([gm.game.actors.getName("Odo").type, details(gm).Odo]).toEqual(["character", { npc: true }]);
  });

  test("if another module refuses one, none is made", async () => {
    const gm = await emptyWorld();
    gm.Hooks.on("preCreateActor", ({ name }) => name !== "Wat");
    expect((await refusal(() => gm.api.importData("Name,Faction\nOdo,Guild\nWat,Guild", CREATE))).message).toMatch(
      /Wat was cancelled/,
    );
    expect([gm.game.actors.size, gm.game.journal.size]).toEqual([0, 0]);
  });
});

describe("Undo", () => {
  const LIST = `Name,Faction,Attitude,Wat\nOdo,Guild,friendly,devoted\nWat,Watch,hostile\n${MARTA},Guild,helpful`;

  test("deletes the NPCs and factions that were made, from any GM's client, and puts back those that were here", async () => {
    const table = openTable();
    const gm = await table.join();
    const before = [names(gm.game.actors), factionEntries(gm)];
    const { id, changed } = await gm.api.importData(LIST, CREATE);
    expect([changed, gm.api.get(gm.game.actors.getName("Odo"), gm.game.actors.getName("Wat")).degree]).toEqual([
      3,
      "devoted",
    ]);
    const assistant = await table.join("Assistant");
    await assistant.api.undoChange(id);
    await table.settled();
    expect([names(gm.game.actors), factionEntries(gm)]).toEqual(before);
    expect([toward(gm, gm.marta)[0], details(gm)[MARTA], assistant.told()]).toEqual(["neutral", {}, ""]);
  });

  test.each(
    Object.entries({
      "a stat block": (gm, odo) => odo.update({ "system.skills.diplomacy": 4 }),
      "an item": (gm, odo) => odo.update({ items: [{ name: "Oar" }] }),
      "a portrait": (gm, odo) => odo.update({ img: "odo.webp" }),
      "another module's flag": (gm, odo) => odo.setFlag("world", "shop", true),
      "a token": (gm, odo) =>
        gm.game.scenes.contents[0].createEmbeddedDocuments("Token", [
          { name: "Odo", actorId: odo.id, actorLink: true },
        ]),
      "a tie of their own": (gm, odo) => gm.api.set(odo, gm.silas, "hostile"),
      "a tie toward them": (gm, odo) => gm.api.set(gm.silas, odo, "hostile"),
      "a link on a page": (gm, odo) =>
        gm.JournalEntry.create({ name: "Prep", pages: [{ name: "Docks", text: { content: `@UUID[${odo.uuid}]` } }] }),
      "a user": (gm, odo) => gm.game.user.update({ character: odo.id }),
      "a meeting": (gm, odo) => gm.api.introduce(odo),
      "word on its way": (gm, odo) =>
        gm.api.recordDeed({ doers: [gm.aria], text: "Rowed", effects: [{ who: odo, steps: 1, delay: 60 }] }),
    }),
  )("leaves and names an NPC with %s", async (_what, edit) => {
    const gm = await openTable().join();
    const { id } = await gm.api.importData(LIST, CREATE);
    await edit(gm, gm.game.actors.getName("Odo"));
    await gm.api.undoChange(id);
    expect(["Odo", "Wat"].map((name) => Boolean(gm.game.actors.getName(name)))).toEqual([true, false]);
    expect(gm.told()).toMatch(/^Odo is not deleted/m);
  });

  test("leaves an NPC whose attitude has moved since as they are, with their faction, until that is undone too", async () => {
    const gm = await openTable().join();
    const { id } = await gm.api.importData(LIST, CREATE);
    const later = await gm.api.set(gm.game.actors.getName("Wat"), gm.aria, "enraged");
    await gm.api.undoChange(id);
    expect([details(gm).Odo, details(gm).Wat]).toEqual([undefined, { faction: "Watch" }]);
    expect(gm.api.get({ faction: "Watch" }, gm.aria)).toMatchObject({ degree: "neutral" });
    await gm.api.undoChange(later);
    await gm.api.undoChange(id);
    expect([gm.game.actors.getName("Wat"), gm.game.journal.getName("Watch")]).toEqual([undefined, undefined]);
  });

  test("leaves a copy, and names an NPC that could not be deleted", async () => {
    const gm = await emptyWorld();
    const { id } = await gm.api.importData("Odo\nWat", CREATE);
    await gm.game.actors.getName("Odo").clone({ name: "Odo (Copy)" }, { save: true });
    gm.Hooks.on("preDeleteActor", ({ name }) => name !== "Wat");
    await gm.api.undoChange(id);
    expect([names(gm.game.actors), gm.told()]).toEqual([["Odo (Copy)", "Wat"], "Wat could not be deleted."]);
  });
});

describe("an export, in a world that lacks its NPCs", () => {
  async function withoutNpcs() {
    const gm = await openTable().join();
    await gm.Scene.deleteDocuments(gm.game.scenes.map(({ id }) => id));
    await gm.Actor.deleteDocuments(gm.game.actors.filter(({ type }) => type === "npc").map(({ id }) => id));
    return gm;
  }

  test("as JSON makes them with all that they held, and Undo removes them", async () => {
    const gm = await openTable().join();
    await gm.api.importData("Name,Role,Faction,Attitude\nOdo,Ferryman,Guild (secret),friendly", CREATE);
    await gm.api.set(gm.game.actors.getName("Odo"), gm.brannoc, "hostile", { reason: "An old debt" });
    const [file, other] = [await gm.api.exportData("json"), await withoutNpcs()];

    const { id } = await other.api.importData(file, CREATE);
    const odo = other.game.actors.getName("Odo");
    expect(details(other).Odo).toEqual({ calling: "Ferryman", faction: "Guild*" });
    expect([toward(other, odo)[0], other.api.get(odo, other.brannoc).degree]).toEqual(["friendly", "hostile"]);
    expect(await other.api.log({ text: "old debt" })).toHaveLength(1);
    expect((await other.api.importData(file, CREATE)).id).toBeUndefined();
    await other.api.undoChange(id);
    expect(names(other.game.actors)).toEqual(["Aria", "Borin", "Cass"]);
  });

  test("of format 1 makes those who held attitudes, and never a character or a token", async () => {
    const gm = await emptyWorld();
    const text = readFileSync("tests/fixtures/format-1/export.json", "utf8");
    await gm.api.importData(text, { create: true });
    expect(names(gm.game.actors)).toEqual(expect.arrayContaining([MARTA, "Silas the Fence"]));
    expect(names(gm.game.actors).filter((name) => /Aria|Borin|Cass|\w Guard/.test(name))).toEqual([]);
    expect(Object.values(JSON.parse(await gm.api.exportData("json")).gone)).toContain("Aria");
  });

  test("as CSV makes them under their own names, namesakes apart", async () => {
    const gm = await openTable().join();
    const odd = ["Twin", "Twin", "=1+1", 'Jo, "the Red"', "A [b]", "Notes"];
    const made = await gm.Actor.createDocuments(odd.map((name) => ({ name, type: "npc" })));
    await gm.api.set(made[1], gm.aria, "hostile");
    const [csv, other] = [await gm.api.exportData("csv"), await withoutNpcs()];
    await other.api.importData(csv, CREATE);
    expect(await other.api.exportData("csv")).toBe(csv);
  });

  test("as CSV, from a world with no party, is a list of names", async () => {
    const [gm, other] = [await emptyWorld(), await emptyWorld()];
    await gm.Actor.createDocuments(
      ["Odo", "Aldric, Duke of Vell", "Wat (the Younger)", "Pip - the Lesser"].map((name) => ({ name, type: "npc" })),
    );
    const csv = await gm.api.exportData("csv");
    expect((await gm.api.importData(csv)).id).toBeUndefined();
    await other.api.importData(csv, CREATE);
    expect(names(other.game.actors)).toEqual(names(gm.game.actors));
  });
});
