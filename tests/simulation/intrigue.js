// What the table does with facts, promises, aliases and sessions, and what each user can then read of them.
const FACTS = ["Waters the ale", "Lives over the docks"];
const PROMISES = ["Find her brother", "Ten crowns"];
const SESSIONS = ["The masked ball", ""];
const ALIASES = ["Lady Rosznar", "Brother Tam"];

/** Each takes a GM's realm, an NPC and a character, and gives a name to count it under and the work, or nothing. */
export function intrigueMoves(pick, random) {
  const holderAmong = ({ game, inside }, npc) =>
    (random() < 0.25 && game.journal.get(pick(inside.factions())?.id)) || npc;
  const aliasRef = ({ inside }, of) => {
    const alias = pick(inside.aliasesOf(of));
    return alias && { alias: alias.name, of };
  };

  function fact(realm, npc, character) {
    const { api, inside } = realm;
    const doc = holderAmong(realm, npc);
    const { id } = pick(inside.factsOf(doc)) ?? {};
    if (!id || random() < 0.2) return ["facts added", api.addFact(doc, { label: "Secret", text: pick(FACTS) })];
    if (random() < 0.65) return ["facts revealed", inside.revealFacts(doc, [id], pick([[character], undefined]))];
    const edit = () => inside.editFact(doc, id, { text: pick(FACTS) });
    return ["facts changed", pick([edit, () => inside.hideFact(doc, id), () => inside.removeFact(doc, id)])()];
  }

  function promise(realm, npc, character) {
    const { api, game, inside } = realm;
    const open = pick(inside.allPromises().filter(({ settled }) => !settled));
    if (open && random() < 0.15) return ["promises edited", inside.editPromise(open, { shared: !open.shared })];
    if (open && random() < 0.5)
      return [
        "promises settled",
        inside.settlePromise(open, pick(["kept", "broken", "dropped"]), { step: random() < 0.7 }),
      ];
    const sides = [pick(["party", character, aliasRef(realm, character) ?? character]), holderAmong(realm, npc)];
    const [from, to] = random() < 0.7 ? sides : sides.toReversed();
    const due = pick([null, game.time.worldTime + 60]);
    return ["promises made", api.addPromise({ from, to, text: pick(PROMISES), due, shared: random() < 0.6 })];
  }

  function alias(realm, npc, character) {
    const { api, inside } = realm;
    const own = pick(inside.aliasesOf(character));
    if (!own || random() < 0.4) return ["aliases worn", api.wearAlias(character, pick(ALIASES))];
    if (random() < 0.4) return ["aliases seen through", api.seeThrough(npc, character, own.name)];
    if (random() < 0.3) return ["accomplices", inside.markAliasKnown(npc, own, random() < 0.6)];
    return ["attitudes toward aliases", api.shift(npc, { alias: own.name, of: character }, pick([-2, 1]))];
  }

  function story({ api, inside }, npc, character) {
    const session = inside.lastSession();
    if (session && random() < 0.5) return ["sessions named", inside.nameSession(session, pick(SESSIONS))];
    const deed = { doers: [character], text: "Took the job", effects: [{ who: npc, steps: 0 }] };
    return ["deeds with no effect", api.recordDeed(deed)];
  }

  return [fact, fact, fact, promise, promise, alias, alias, story];
}

/** Gives all that a user reads of facts, promises and aliases, as a line for each thing that is asked. */
export async function readIntrigue({ api, game, inside }, npcs, characters) {
  const lines = [];
  const holders = [...npcs.map(({ uuid }) => uuid), ...inside.factions().map(({ id }) => `JournalEntry.${id}`)];
  // A merge that was cut off leaves a promise on both people, so ids alone give no order.
  const sorted = (rows) => Array.from(rows, (row) => JSON.stringify(row)).sort();
  for (const who of holders) lines.push([who, sorted(await api.facts(who)), sorted(await api.promises({ who }))]);
  lines.push(sorted(await api.promises()));
  for (const { id } of characters) {
    const of = game.actors.get(id);
    lines.push([id, inside.keyWorn(of)]);
    for (const { name } of inside.aliasesOf(inside.findPerson(of)))
      lines.push(...npcs.map(({ uuid }) => [uuid, id, name, api.get(uuid, { alias: name, of })]));
  }
  return lines.map((line) => JSON.stringify(line)).sort();
}
