// What each client reads, and what can be typed on it. tests/project/translations.test.js compares the files.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable, plain } from "./table.js";

const code = await bundle("tests/world/inside-languages.js", "iife");
const DAY = 86_400;
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const TEXTS = Object.fromEntries(
  readJson("module.json").languages.map(({ lang, path }) => [lang, readJson(path).NPCAFFINITY]),
);
const LANGUAGES = Object.keys(TEXTS);

const join = (lang, table = openTable()) => table.join("Gamemaster", { code, lang });

/** Types a line, and gives the warnings that it caused. */
async function run(client, line) {
  const before = client.sandbox.notifications.length;
  await client.say(line);
  await client.sandbox.settled();
  const told = client.sandbox.notifications.slice(before);
  return told.flatMap(({ type, message }) => (type === "info" ? [] : message)).join("\n");
}

describe("lists, dates, numbers and plurals", () => {
  const sample = ({ inside }) => [
    inside.listText(["Marta", "Silas"]),
    inside.daysAgo(1),
    inside.durationText(300),
    inside.formatChance(0.125).replace(/\s/, " "),
    inside.t("time.ended", { count: 0 }),
    inside.sortedBy(String, ["Zora", "Åsa"]).join(),
  ];
  const IN_ENGLISH = ["Marta and Silas", "yesterday", "5 minutes", "12.5%", "0 conversations ended.", "Åsa,Zora"];

  test.each(["en", "sv", "pt-BR", "no_such code"])("are English, like the text, on a client in %s", async (lang) => {
    expect(sample(await join(lang))).toEqual(IN_ENGLISH);
  });

  test("are German, like the text, on a German client", async () => {
    const ended = TEXTS.de.time.ended.other.replace("{count}", "0");
    expect(sample(await join("de"))).toEqual(["Marta und Silas", "gestern", "5 Minuten", "12,5 %", ended, "Åsa,Zora"]);
  });

  test("French has the singular for 0 and the plural for a million, unless the text falls back to English", async () => {
    const { game, inside } = await join("fr");
    const ended = (count) => inside.t("time.ended", { count });
    const { one, other } = TEXTS.fr.time.ended;
    expect([ended(0), ended(1e6)]).toEqual([one.replace("{count}", "0"), other.replace("{count}", "1000000")]);
    delete game.i18n.translations.NPCAFFINITY.time.ended;
    expect([ended(0), ended(1)]).toEqual(["0 conversations ended.", "1 conversation ended."]);
  });
});

describe("an attitude's name", () => {
  test.each(["unbound", "pf2e", "dnd2024", "reaction"])("in %s means one thing in every language", async (set) => {
    const gm = await join("en");
    await gm.set("ruleSet", set);
    const meaningOf = async (name) => {
      await gm.api.set(gm.marta, gm.aria, name);
      return gm.api.get(gm.marta, gm.aria).degree;
    };
    for (const part of [(texts) => texts.degree, (texts) => texts.games[set]?.degree ?? {}])
      for (const degree of Object.keys(part(TEXTS.en))) {
        const meant = await meaningOf(part(TEXTS.en)[degree]);
        for (const lang of LANGUAGES) expect.soft(await meaningOf(part(TEXTS[lang])[degree]), lang).toBe(meant);
      }
  });

  test("may lack its accents, or be feminine", async () => {
    const gm = await join("de");
    const names = { devoue: "devoted", négative: "negative", amicale: "friendly", SOLICITA: "helpful" };
    for (const [name, degree] of Object.entries(names)) {
      expect(await run(gm, `/affinity Marta ${name} toward Aria`)).toBe("");
      expect(gm.api.get(gm.marta, gm.aria).degree).toBe(degree);
    }
  });
});

describe.each(["en", "de"])("on a client in %s", (lang) => {
  test("/affinity is taken in every language", async () => {
    const gm = await join(lang);
    const lines = [
      "/affinity Marta ist vorübergehend freundlich gegenüber Aria, weil sie zahlte",
      "/Affinität freundlich vorubergehend Marta gegenuber Aria weil sie zahlte",
      "/affinity Marta est amicale temporairement à l’égard de Aria parce qu’elle a payé",
      "/affinite Marta amical temporaire envers « Aria » car elle a payé",
      "/afinidad Marta es amistosa temporalmente hacia Aria porque pagó",
      "/affinity Marta amistoso temp toward Aria because pagó",
    ];
    for (const line of lines) {
      expect.soft(await run(gm, line), line).toBe("");
      expect.soft(gm.api.get(gm.marta, gm.aria).temporary, line).toBe("friendly");
      const [{ id, reason }] = await gm.api.log();
      expect.soft(reason, line).toMatch(/^(sie zahlte|elle a payé|pagó)$/);
      await gm.api.undoChange(id);
    }
    for (const [line, degree] of [
      ["Silas feindlich gegenüber der ganzen Gruppe", "hostile"],
      ["Silas serviable envers le groupe", "helpful"],
      ["Silas -1 hacia el grupo", "friendly"],
    ]) {
      await run(gm, `/affinity ${line}`);
      expect([gm.aria, gm.cass].map((each) => gm.api.get(gm.silas, each).degree)).toEqual([degree, degree]);
    }
    const start = gm.game.time.worldTime;
    for (const line of ["warten 1", "attendre 2", "esperar 3"]) await run(gm, `/affinity ${line}`);
    expect(gm.game.time.worldTime - start).toBe(360);
  });

  test("/social is taken in every language", async () => {
    const gm = await join(lang);
    gm.token("Aria").object.control();
    const request = async (line) => {
      expect(await run(gm, line), line).toBe("");
      const { skill, goal, bonus, npcs, about } = plain(
        gm.game.messages.contents.at(-1).flags["npc-affinity"].check[0],
      );
      return { skill, goal, bonus, npcs, about };
    };
    const meant = await request("/social deception worsen +3 vs Marta about Borin");
    expect(meant).toMatchObject({ skill: "deception", goal: "worsen" });
    for (const line of [
      "/social Tauschung verschlechtern +3 gegen Marta über Borin",
      "/social tromperie dégrader +3 face à Marta à propos de Borin",
      "/social engano empeorar+3 contra Marta acerca de Borin",
    ])
      expect(await request(line)).toEqual(meant);
  });

  test("/promise is taken in every language", async () => {
    const gm = await join(lang);
    const draftOf = (line) => {
      const { holder, character, owedBy, text, due, shared, note } = gm.inside.draftFromLine(line);
      const days = due && (gm.inside.readDueDate(due) - gm.game.time.worldTime) / DAY;
      const sides = [character ? gm.inside.nameAt(character) : "party", holder?.name.split(" ")[0]];
      return plain({ sides: (owedBy === "players" ? sides : sides.reverse()).join(" > "), text, days, shared, note });
    };
    for (const [line, sides, text, more] of [
      [
        "Den Bruder finden an Marta in zehn Tagen, geteilt",
        "party > Marta",
        "Den Bruder finden",
        { days: 10, shared: true },
      ],
      ["Marta schuldet Aria ein Zimmer bis übermorgen", "Marta > Aria", "ein Zimmer", { days: 2 }],
      ["Marta verspricht der Gruppe ein Boot", "Marta > party", "ein Boot"],
      ["Ein Lied, von Aria an Silas nächste Woche", "Aria > Silas", "Ein Lied", { days: 7 }],
      [
        "Retrouver le frère de Silas à Marta d’ici 3 jours",
        "party > Marta",
        "Retrouver le frère de Silas",
        { days: 3 },
      ],
      ["Retrouver son frere a Marta dans deux semaines", "party > Marta", "Retrouver son frere", { days: 14 }],
      ["Une chanson de la part d'Aria à Silas, partagée", "Aria > Silas", "Une chanson", { shared: true }],
      ["Marta doit une chambre au groupe pour demain", "Marta > party", "une chambre", { days: 1 }],
      ["Aria promet à Marta de payer la semaine prochaine", "Aria > Marta", "payer", { days: 7 }],
      ["Rescatar a Silas para Marta en 10 dias", "party > Marta", "Rescatar a Silas", { days: 10 }],
      ["Marta debe una cena a Aria pasado mañana", "Marta > Aria", "una cena", { days: 2 }],
      ["Marta le debe a Aria una cena", "Marta > Aria", "una cena"],
    ])
      expect.soft(draftOf(line), line).toEqual({ sides, text, ...more });
  });

  test("an English line keeps its meaning, though it has words of other languages in it", async () => {
    const gm = await join(lang);
    const names = ["Leal", "Jour", "Röll", "Con Hacia", "Morgen", "Iseult aux Blanches Mains"];
    const [leal, , roll, con] = await gm.Actor.createDocuments(names.map((name) => ({ name, type: "npc" })));
    for (const npc of [leal, roll, con]) {
      expect(await run(gm, `/affinity ${npc.name} hostile toward Aria`)).toBe("");
      expect(gm.api.get(npc, gm.aria).degree).toBe("hostile");
    }
    const { worldTime } = gm.game.time;
    await run(gm, "/affinity Jour");
    expect(gm.game.time.worldTime).toBe(worldTime);
    await run(gm, "/affinity jour suivant");
    expect(gm.game.time.worldTime).toBeGreaterThan(worldTime);

    gm.token("Marta the Innkeeper").object.setTarget();
    for (const line of ["Hire a guard", "Buy an apple", "Free Iseult aux Blanches Mains", "Pay de Silas"]) {
      const { holder, text, due, note } = gm.inside.draftFromLine(line);
      expect.soft([holder, text, due, note]).toEqual([gm.marta, line, undefined, undefined]);
    }
    expect(gm.inside.draftFromLine("Find Morgen").due).toBeUndefined();
  });
});

test("a line that two languages read differently is refused, and one that none can read names the cause", async () => {
  const gm = await join("en");
  const [amical] = await gm.Actor.createDocuments(["Amical", "Devoto"].map((name) => ({ name, type: "npc" })));
  expect(await run(gm, "/affinity Devoto Amical")).toContain("can be read in Spanish and French");
  expect(await run(gm, "/affinity Martha freundlich")).toContain("“Martha”");
  expect(await gm.api.log()).toHaveLength(0);
  expect(await run(gm, '/affinity Devoto "Amical" hacia Aria')).toBe("");
  expect(gm.api.get(amical, gm.aria).degree).toBe("devoted");
});

test("a promise that the user's own language may mean otherwise opens the dialog", async () => {
  const gm = await join("es");
  gm.token("Marta the Innkeeper").object.setTarget();
  expect(gm.inside.draftFromLine("Pagar a Silas").note).toContain("a Silas");
  expect(gm.inside.draftFromLine("Buy a horse").note).toBeUndefined();
});

describe.each(LANGUAGES)("the help in %s", (lang) => {
  /** Lists each option that a help text offers, as in "[a|b N]", and each choice that is not optional. */
  const optionsIn = (help) => [...help.matchAll(/\[([^\]]+)]/g)].flatMap(([, option]) => option.split("|"));
  const filled = (option) => option.replace(/\bN\b/, "1").replace(/\p{Lu}{3,}/u, "Borin");

  test.each(["unbound", "pf2e", "dnd2024"])("offers only words that /social takes in %s", async (set) => {
    const gm = await join(lang);
    await gm.set("ruleSet", set);
    gm.token("Aria").object.control();
    gm.token("Marta the Innkeeper").object.setTarget();
    const help = gm.inside.t("help.social");
    const starts = /\/social ([^[]+) \[/.exec(help)[1].split("|");
    const options = optionsIn(help).filter((option) => !/^\p{Lu}{3,}$/u.test(option));
    const notUnderstood = gm.inside.t("refusal.badCommand", { word: "\n" }).split("\n")[0];
    for (const words of [...starts, ...options.map((option) => `${starts[0]} ${filled(option)}`)])
      expect.soft(await run(gm, `/social ${words}`), words).not.toContain(notUnderstood);
  });

  test("has forms of /affinity and /chemistry that run", async () => {
    const gm = await join(lang);
    const { affinity, chemistry } = TEXTS[lang].help;
    const [, roll, temporary, toward, party, because, wait, verbs] =
      /\|-N\|(\S+) \[(\S+)] \[(\S+) \S+\|(.+?)] \[(.+?) ?…], \/affinity (\S+) .* (\S+)$/.exec(affinity);
    const lines = [
      `/affinity Marta ${TEXTS[lang].degree.friendly} ${temporary} ${toward} ${party} ${because} x`,
      `/affinity Silas ${roll} ${toward} Aria`,
      `/affinity ${wait} 5`,
      ...verbs
        .split("|")
        .slice(1)
        .map((verb) => `/affinity ${verb}`),
      `/chemistry Brannoc ${filled(optionsIn(chemistry)[1])} +1`,
    ];
    for (const line of lines) expect.soft(await run(gm, line), line).toBe("");
    expect(TEXTS[lang].typed.keyword.board).toContain(verbs.split("|")[0]);
  });

  test("has a promise and due dates that can be read", async () => {
    const gm = await join(lang);
    const { inside, game } = gm;
    const help = inside.t("help.promise");
    const date = inside.dayName(game.time.worldTime + 40 * DAY);
    const [from, to, , byDate, shared] = optionsIn(help).map((option) => option.replace(/\p{Lu}{3,}/u, "").trim());
    expect(await run(gm, help.slice(help.lastIndexOf("/promise")))).toBe("");
    expect(await run(gm, `/promise X ${from} Aria ${to} Silas ${byDate} ${date} ${shared}`)).toBe("");
    const promises = inside.allPromises().map(({ due, shared }) => [(due - game.time.worldTime) / DAY, !!shared]);
    expect(plain(promises).sort()).toEqual([
      [10, false],
      [40, true],
    ]);
    const examples = /^(.+?), (\S+ \S+?),? /.exec(TEXTS[lang].promise.dueExample).slice(1);
    expect(examples.map((typed) => (inside.readDueDate(typed) - game.time.worldTime) / DAY)).toEqual([10, 14]);
  });
});

test("a profile may list a skill in another language than it was rolled in", async () => {
  const { inside } = await join("en");
  expect(inside.withTranslations(["Täuschung", "deception"])).toEqual(expect.arrayContaining(["Deception", "Engaño"]));
  expect(plain(inside.withTranslations(["Arcana"]))).toEqual(["Arcana"]);
});

test("players are not told a DC that a profile has in another language", async () => {
  const { inside } = await join("en");
  const told = (text) => inside.wordsOfLine({ type: "weakness", text }).text;
  const lines = ["Wein senkt den SG um 2, auf 18", "Le vin ramène le DD à 18", "Con vino, la CD baja a 18", "SG 18"];
  expect(lines.map(told)).toEqual([
    "Wein senkt den SG um 2, auf …",
    "Le vin ramène le DD",
    "Con vino, la CD baja a …",
    "SG",
  ]);
});
