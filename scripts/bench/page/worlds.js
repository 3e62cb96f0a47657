// Filling worlds. Each function is sent to the page by itself, so it imports nothing.

export async function addParty() {
  const ownership = { [game.users.getName("Player1").id]: 3 };
  await Actor.createDocuments(
    [1, 2, 3, 4, 5, 6].map((number) => ({ name: `Hero ${number}`, type: "character", ownership })),
  );
}

/** Each NPC has 20 logged changes, spread over the party, and one in ten has a temporary degree running. */
export async function addNpcs(count) {
  const CHANGES = 20;
  const { bench } = globalThis;
  const [settled, running] = await Actor.createDocuments(["Settled", "Running"].map((name) => ({ name, type: "npc" })));
  for (const npc of [settled, running])
    for (let turn = 1; turn < CHANGES; turn++) await bench.flip(npc, bench.hero((turn % 6) + 1));
  await bench.flip(settled);
  await bench.api.set(running, bench.hero(), "helpful", { temporary: true });

  const others = Array.from({ length: count - 2 }, (_, index) =>
    bench.copyOf(index % 10 === 9 ? running : settled, `NPC ${(index * 7919) % count}`),
  );
  for (let first = 0; first < others.length; first += 1000)
    await Actor.createDocuments(others.slice(first, first + 1000), { keepId: true });

  const rows = await bench.api.log({ npc: game.actors.get(others.at(-1)._id) });
  const standing = rows.filter(({ status }) => status === "stands");
  bench.assert(standing.length === CHANGES, `A generated NPC has ${standing.length} changes that stand.`);
  const last = game.actors.get(others.at(-1)._id);
  const isOwn = ({ change }) => change[0].on === `Actor_${last.id}`;
  bench.assert(Object.values(bench.flagsOf(last).log).every(isOwn), "A generated NPC's entries are another's.");
}

/** Makes an NPC, and a scene with some unlinked tokens of them. Returns the UUIDs of the NPC and of those tokens. */
export async function addNpc({ name, tokens = 0 }) {
  const npc = await Actor.create({ name, type: "npc" });
  const data = Array.from({ length: tokens }, () => ({ name, actorId: npc.id, actorLink: false }));
  const scene = await Scene.create({ name });
  const placed = await scene.createEmbeddedDocuments("Token", data);
  return [npc.uuid, ...placed.map(({ uuid }) => uuid)];
}

/** Changes one relation until the log has so many entries. Only the oldest has a reason, so a search reads them all. */
export async function growLog({ uuid, entries }) {
  const { bench } = globalThis;
  const found = fromUuidSync(uuid);
  const npc = found.documentName === "Token" ? found.actor : found;
  for (let count = bench.entriesOf(npc).length; count < entries; count++)
    await bench.flip(npc, bench.hero(), count === 0 ? { reason: "They paid for the broken chair" } : {});
  bench.assert(bench.entriesOf(npc).length === entries, `${npc.name}'s log has not ${entries} entries.`);
}

/** Each has a degree toward every character, and is the rival of the next. */
export async function addFactions(count) {
  const { api, archived, assert, hero, setFlags } = globalThis.bench;
  const founder = await Actor.create({ name: "Founder", type: "npc" });
  const faction = (index) => ({ faction: `Faction ${index % count}` });
  for (let index = 0; index < count; index++) await api.joinFaction(founder, faction(index).faction);
  // Someone with no records is not archived, and so leaves nothing in the chronicle.
  await setFlags(founder, {});
  await founder.delete();
  for (let index = 0; index < count; index++) {
    for (const number of [1, 2, 3, 4, 5, 6]) await api.set(faction(index), hero(number), "friendly");
    await api.set(faction(index + 1), faction(index), "hostile", { label: "rival" });
  }
  assert(archived().length === 0, "The factions' founder is in the archive.");
}

/** Puts 200 NPCs in the first faction and shares the rest among the others, and gives every change a reason and a day. */
export async function addPast() {
  const { flagsOf, entriesOf, npcs, replacementOf } = globalThis.bench;
  const factions = game.journal.filter(({ name }) => name.startsWith("Faction "));
  const deeds = [
    "Burned the dye works",
    "Paid for the chair",
    "Sang at the wedding",
    "Lost the ferry",
    "Lied to the abbot",
  ];
  const updates = npcs().map((npc, index) => {
    const flags = structuredClone(flagsOf(npc));
    flags.details = {
      faction: [{ v: 3, value: factions[index < 200 ? 0 : 1 + (index % (factions.length - 1))].id }],
    };
    flags.reasons = {};
    entriesOf(npc).forEach((id, turn) => {
      flags.reasons[id] = [{ v: 3, value: { text: `${deeds[(index + turn) % deeds.length]}, ${index} and ${turn}` } }];
      flags.log[id].change[0].time -= 86_400 * (18 * (19 - turn) + (index % 18));
    });
    return { _id: npc.id, ...replacementOf(npc, flags) };
  });
  await Actor.updateDocuments(updates);
}

/**
 * Gives each NPC five facts, and every other one a promise. It also spreads their changes over weekly sessions of 200,
 * of which the last was a week ago.
 */
export async function addIntrigue() {
  const [SESSION, WEEK_MS] = [200, 7 * 86_400_000];
  const { api, assert, flagsOf, entriesOf, npcs, replacementOf } = globalThis.bench;
  const record = (value) => [{ v: 3, value }];
  const all = npcs();
  const now = Date.now();
  const updates = all.map((npc, index) => {
    const flags = structuredClone(flagsOf(npc));
    const key = `Actor_${npc.id}`;
    const fact = (number) => record({ on: key, label: "Secret", text: `Knows of cellar ${number} in street ${index}` });
    flags.facts = Object.fromEntries([1, 2, 3, 4, 5].map((number) => [`fact${index}x${number}`, fact(number)]));
    const promise = { text: `Errand ${index}`, owedBy: "players", time: 0, due: game.time.worldTime + 3600 * index };
    if (index % 2) flags.promises = { [key]: { [`promise${index}`]: record(promise) } };
    entriesOf(npc)
      .toSorted((a, b) => flags.log[b].change[0].at - flags.log[a].change[0].at)
      .forEach((id, age) => {
        const later = age * all.length + index;
        flags.log[id].change[0].at = now - WEEK_MS * (1 + Math.floor(later / SESSION)) - 60_000 * (later % SESSION);
      });
    return { _id: npc.id, ...replacementOf(npc, flags) };
  });
  await Actor.updateDocuments(updates);
  assert((await api.promises()).length === all.length / 2, "The promises cannot be read.");
  assert((await api.facts(all[0])).length === 5, "The facts cannot be read.");
}
