// Whom a name means in a command, an import, the API and the chronicle's search.
import { expect, test } from "vitest";
import { keyOf, openTable, plain, refusal } from "./table.js";
import { insideCode } from "./town.js";

const INSIDE = { code: insideCode };

const NAMES = { eloise: "Éloïse", Ogremoch: "Ogrémoch", Петр: "Пётр", ilker: "İlker" };

async function withNpcs(names) {
  const table = openTable();
  const gm = await table.join("Gamemaster", INSIDE);
  const npcs = await gm.Actor.createDocuments(names.map((name) => ({ name, type: "npc" })));
  const degrees = () => [...npcs].map((npc) => gm.api.get(npc, gm.aria).degree);
  return { table, gm, npcs, degrees };
}

test("a name without its accents is found by a command, an import and the chronicle", async () => {
  const { table, gm, degrees } = await withNpcs(Object.values(NAMES));
  for (const typed of Object.keys(NAMES)) await gm.say(`/affinity friendly ${typed}`);
  await table.settled();
  expect(degrees()).toEqual(Array(4).fill("friendly"));
  for (const [text, name] of Object.entries(NAMES))
    expect(plain(gm.inside.chronicle({ text }))).toMatchObject([{ lines: [`${name} toward the party`] }]);

  const actors = gm.game.actors.size;
  await gm.api.importData(["NPC,ARIA", ...Object.keys(NAMES).map((typed) => `${typed},hostile`)].join("\n"), {
    create: true,
  });
  expect([degrees(), gm.game.actors.size]).toEqual([Array(4).fill("hostile"), actors]);
});

test("an exact match wins, and a name that fits two equally is refused with both", async () => {
  const { gm, degrees } = await withNpcs(["Éloïse", "Eloise", "Renée", "Rénée"]);
  await gm.api.importData("NPC,Aria\neloise,hostile\néloïse,friendly");
  expect(degrees().slice(0, 2)).toEqual(["friendly", "hostile"]);
  expect((await refusal(() => gm.api.importData("NPC,Aria\nrenee,hostile"))).message).toMatch(/Renée and Rénée/);
  expect([gm.inside.named("eloise"), gm.inside.named("renee")].map(plain)).toEqual([["Eloise"], ["Renée", "Rénée"]]);
});

test("a backup of Eloise and Éloïse is restored into a world that has only one of them", async () => {
  const { gm, npcs } = await withNpcs(["Eloise", "Éloïse"]);
  await gm.api.set(npcs[0], gm.aria, "hostile");
  await gm.api.set(npcs[1], gm.aria, "friendly");
  const other = await openTable().join("Gamemaster", INSIDE);
  await other.Actor.create({ _id: "anotherEloise000", name: "Éloïse", type: "npc" }, { keepId: true });
  await other.api.importData(await gm.api.exportData("json"), { create: true });
  const degreeOf = (name) => other.api.get(other.game.actors.getName(name), other.aria).degree;
  expect([degreeOf("Eloise"), degreeOf("Éloïse")]).toEqual(["hostile", "friendly"]);
});

test("a faction is found without its accents or its article, and is not made again", async () => {
  const { gm, npcs } = await withNpcs(["Odo"]);
  await gm.api.joinFaction(npcs[0], "The Épée Guild");
  await gm.api.joinFaction(gm.marta, "epee guild");
  await gm.api.set({ faction: "the epee guild" }, gm.aria, "hostile");
  expect([gm.inside.factions().length, gm.api.get(gm.marta, gm.aria).degree]).toEqual([1, "hostile"]);
});

test("an actor's name means its token in the scene, and with several the user has to say which", async () => {
  const table = openTable();
  const [gm, player] = [await table.join("Gamemaster", INSIDE), await table.join("Player1", INSIDE)];
  expect(plain(gm.inside.named("guard"))).toEqual(["Door Guard", "Bar Guard", "Guard"]);
  expect(plain(player.inside.named("guard"))).toEqual(["Door Guard", "Bar Guard"]);
  await gm.token("Bar Guard").delete();
  await gm.say("/affinity hostile guard");
  await table.settled();
  expect([gm.doorGuard, gm.guard].map((npc) => gm.api.get(npc, gm.aria).degree)).toEqual(["hostile", "neutral"]);
});

test("the chronicle finds a change by whom it was toward", async () => {
  const gm = await openTable().join("Gamemaster", INSIDE);
  const id = await gm.api.set(gm.marta, gm.aria, "hostile");
  await gm.api.set(gm.marta, gm.borin, "hostile");
  expect(plain(gm.inside.chronicle({ text: "aria" })).map((item) => item.id)).toEqual([id]);
  expect(plain(gm.inside.chronicle({ who: [keyOf(gm.aria)] }))).toHaveLength(1);
});
