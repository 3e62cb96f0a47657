// Takes every declared kind of record through everything that works from the list of kinds. A new kind is covered as soon
// as it is declared, since its values are made from its schema.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { keyOf, openTable, plain, refusal } from "./table.js";
import { insideCode as code } from "./town.js";

/** A kind that no other code has heard of. It names people in its path and its value, and holds typed text. */
function declareFavours({ inside: { v, fieldSchemas, recordKind, registerKinds } }) {
  const { personKey, anyKey, userText } = fieldSchemas;
  const schema = v.object({ text: userText, to: anyKey, witnesses: v.array(personKey), due: v.optional(v.number()) });
  const describe = ({ text }) => `Owes: ${text}`;
  registerKinds([
    recordKind({ name: "favours", keys: ["person", "id"], schema, seenBy: "gm", tokenFollows: true, describe }),
  ]);
}

async function join(table, user = "Gamemaster") {
  const client = await table.join(user, { code });
  declareFavours(client);
  return client;
}

const WORD = "zanzibar";

/** Makes random values that fit a schema. Each field that names a person names Borin, and typed text holds `WORD`. */
function valuesFor(schema, client) {
  const { personKey, anyKey, factionId, userText, changeId } = client.inside.fieldSchemas;
  const inner = (nested) => valuesFor(nested, client);
  const limit = (type, otherwise) => schema.pipe?.find((step) => step.type === type)?.requirement ?? otherwise;
  if (schema === personKey || schema === anyKey) return fc.constant(keyOf(client.borin));
  if (schema === factionId) return fc.constant(client.game.journal.getName("Guild").id);
  if (schema === userText) return fc.string({ maxLength: 8 }).map((text) => `${text} ${WORD}`);
  if (schema === changeId || schema.type === "string") return fc.stringMatching(/^[a-z]{3,8}$/);
  switch (schema.type) {
    case "number":
      return fc.integer({ min: limit("min_value", 1), max: limit("max_value", 99) });
    case "boolean":
      return fc.boolean();
    case "literal":
      return fc.constant(schema.literal);
    case "picklist":
      return fc.constantFrom(...schema.options);
    case "union":
      return fc.oneof(...schema.options.map(inner));
    case "optional":
    case "nullable":
    case "nullish":
      return inner(schema.wrapped);
    case "array":
      return fc.array(inner(schema.item), { minLength: 1, maxLength: 2 });
    case "record":
      return fc.dictionary(inner(schema.key), inner(schema.value), { minKeys: 1, maxKeys: 1, noNullPrototype: true });
    case "object":
    case "strict_object":
      return fc.record(
        Object.fromEntries(Object.entries(schema.entries).map(([name, field]) => [name, inner(field)])),
        { noNullPrototype: true },
      );
    case "unknown":
      return fc.integer();
    default:
      throw new Error(`Teach this test to make values of the type "${schema.type}".`);
  }
}

/** A world in which `holder` has been given one record of a kind, whose path names Aria wherever it names a person. */
async function worldWith(name, seed, holder = "marta") {
  const table = openTable();
  const gm = await join(table);
  await gm.inside.addFaction("Guild");
  const kind = gm.inside.allKinds().find((each) => each.name === name);
  const keysFor = (aria, doc = gm[holder]) =>
    kind.keys.map((type) => ({ self: keyOf(doc), person: keyOf(aria), id: "someId" })[type]);
  const [value] = fc.sample(valuesFor(kind.schema, gm), { seed, numRuns: 1 });
  const { id } = await gm.inside.commit(gm[holder], [], {
    cause: "details",
    put: kind.put(value, ...keysFor(gm.aria)),
  });
  const read = (client, doc, aria = client.aria) =>
    plain(
      client.inside.recordValue(
        doc,
        client.inside.allKinds().find((each) => each.name === name),
        ...keysFor(aria, doc),
      ),
    );
  return { table, gm, kind, keysFor, value, id, read };
}

const replaced = (value, from, to) => JSON.parse(JSON.stringify(value).replaceAll(from, to));

const names = await (async () => {
  const { World, startClient } = await import("./headless.js");
  const world = new World({});
  let connection;
  const transport = {
    send: (text) => connection.receive(text),
    listen: (receive) => (connection = world.connect("Player1", receive)),
  };
  const client = await startClient(transport, { code, errors: [] });
  declareFavours(client);
  return plain(client.inside.allKinds().map(({ name }) => name));
})();

test("the list has the kinds of every feature", () => {
  expect(names).toEqual(
    expect.arrayContaining(["attitudes", "details/wants", "met", "word", "settings", "reasons", "favours"]),
  );
});

describe.each(names.map((name, index) => [name, index + Number(process.env.SEED ?? 0)]))(
  "a record of the kind %s",
  (name, seed) => {
    test("is validated, hidden from those who may not see it, shown in the chronicle, searched, undone and redone", async () => {
      const { table, gm, kind, keysFor, value, id, read } = await worldWith(name, seed);
      const player = await join(table, "Player1");
      expect([read(gm, gm.marta), read(player, player.marta)]).toEqual([value, kind.seenBy === "rules" ? value : null]);

      gm.sandbox.resetStats();
      const invalid = { cause: "details", put: kind.put(NaN, ...keysFor(gm.aria)) };
      expect([(await refusal(() => gm.inside.commit(gm.silas, [], invalid))).code, gm.sandbox.stats.writes]).toEqual([
        "badRecord",
        0,
      ]);

      const finds = (filter) => gm.inside.chronicle(filter).some((item) => item.id === id);
      const json = JSON.stringify(value);
      expect(finds({ who: [keyOf(gm.marta)] })).toBe(true);
      if (kind.describe) {
        expect(plain(gm.inside.recordLines(id))).toEqual([kind.describe(value, keysFor(gm.aria))].filter(Boolean));
        expect([finds({ text: WORD }), finds({ who: [keyOf(gm.aria)] })]).toEqual([
          json.includes(WORD),
          kind.keys.includes("person"),
        ]);
      }

      // Titles count only in the factions that someone is in, and news is found by the reason of its deed.
      const isSearched = kind.foundBy !== false && !["details/titles", "word"].includes(name);
      expect(gm.inside.found(WORD, [gm.marta, gm.silas])).toHaveLength(Number(isSearched && json.includes(WORD)));

      // Whether someone is in conversation is no change by itself, and has no chain to undo along.
      if (name === "details/talking") return;
      await gm.api.undoChange(id);
      expect(read(gm, gm.marta)).toEqual(plain(kind.keepBookkeeping?.(null, value) ?? null));
      await gm.api.redoChange(id);
      expect(read(gm, gm.marta)).toEqual(value);
    });

    test("travels in a backup to a world where everyone has another id, unless it is local", async () => {
      const { gm, kind, value, read } = await worldWith(name, seed);
      const other = await join(openTable({ demo: false }));
      for (const { name, type, ownership } of gm.game.actors) await other.Actor.create({ name, type, ownership });
      await other.api.importData(await gm.api.exportData("json"));
      expect(read(other, other.marta)).toEqual(
        kind.isLocal ? null : replaced(value, keyOf(gm.borin), keyOf(other.borin)),
      );
    });

    test("is followed by a token and saved to its actor, if its kind says so", async () => {
      const { gm, kind, value, read } = await worldWith(name, seed, "doorGuard");
      expect(read(gm, gm.barGuard)).toBeNull();
      await gm.inside.saveToActor(gm.doorGuard);
      const isSaved = kind.tokenFollows && name !== "details/talking";
      // The actor is given copies of the token's entries whatever else it gets.
      if (name === "past") return expect(read(gm, gm.barGuard)).toBeNull();
      // What runs on a timer stays with the token that was talked to.
      const lasting =
        name === "attitudes" ? expect.objectContaining({ chemistry: value.chemistry, label: value.label }) : value;
      expect([read(gm, gm.guard), read(gm, gm.barGuard)]).toEqual(Array(2).fill(isSaved ? lasting : null));
    });

    test("is kept in the archive, and goes with Same person to the new holder and the new people that it names", async () => {
      const { table, gm, kind, value, read } = await worldWith(name, seed);
      const { marta, aria, borin } = gm;
      await marta.delete();
      await table.settled();
      expect(read(gm, gm.inside.archivedAt(keyOf(marta)))).toEqual(value);

      const [heir, newAria, newBorin] = await gm.Actor.createDocuments(
        ["npc", "character", "character"].map((type) => ({ name: "New", type })),
      );
      await gm.api.samePerson(marta.uuid, heir);
      const passesOn = !kind.staysBehind && !kind.isLocal;
      expect(read(gm, heir)).toEqual(passesOn ? value : null);
      if (!passesOn || kind.isHistory) return;
      await gm.api.samePerson(aria, newAria);
      await gm.api.samePerson(borin, newBorin);
      expect(read(gm, heir, newAria)).toEqual(replaced(value, keyOf(borin), keyOf(newBorin)));
    });
  },
);
