// What the people at the table, and the network, may do in one step.
import { influenceMoves } from "./influence.js";
import { intrigueMoves } from "./intrigue.js";
import { isGm } from "./network.js";
import { pointsMoves } from "./points.js";
import { keyOf, MODULE } from "./stored.js";

const DEGREES = ["enraged", "hostile", "dislike", "negative", "neutral", "positive", "friendly", "helpful", "devoted"];
const SKILLS = ["deception", "diplomacy", "intimidation", "performance"];
const GESTURES = ["outOfSight", "revealLie", "endConversation", "interact", "rollChemistry", "rollAffinity"];
const REASONS = [undefined, "Paid the tab", "Broke a promise"];
const DEEDS = ["Burned the dye works", "Saved the ferry"];
const FACTIONS = ["Town Watch", "Night Market", "Ferrymen", "Old Guard", "Choir"];
const JUMPS = [1, 60, 299, 300, 3600, 86_400, 40 * 365 * 86_400];
const REQUEST_DC = 15;
const MOST_NPCS = 10;
const FEWEST_NPCS = 4;
const MOST_GM_TABS = 3;
/** A GM who drops out in the middle of something gets at most this many more writes through. */
export const MOST_WRITES_LEFT = 6;
/** A GM clicks on one of this many latest cards. */
const CARDS_IN_VIEW = 8;
/** The causes of the changes that tracks, memberships, goal clocks and encounters make. */
const SCORING_CAUSES = /^(track|points|deed|word$|membership|clock|profile|encounter|attempt|influence)/;

const unlinkedTokensOf = ({ game }) =>
  game.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => !token.actorLink && token.actor));

export const charactersOf = ({ game }) => game.actors.filter(({ type }) => type === "character");
export const npcsOf = ({ game }) => [
  ...game.actors.filter(({ type }) => type === "npc"),
  ...unlinkedTokensOf({ game }).map(({ actor }) => actor),
];

/**
 * Each with its weight. `count` is told of the gestures that went through. While `isSeated` says so no user comes or
 * goes, which would have the GMs look over the cards: only a GM's second tab may close. `asked` is where the referee is told of
 * the points that the GMs ask for, and `scoring` multiplies the weights of the moves with points and influence.
 */
export function actions(network, { random, count, isSeated, sets, asked, scoring, rejections }) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const anyGm = () => pick(network.clients.filter(isGm));
  const act = (client, work) =>
    client &&
    void Promise.resolve(client.realm)
      .then(work)
      .catch((error) => {
        client.told.push(client.realm.inside.errorText(error));
        if (/^(Type|Range|Reference)Error$/.test(error.name)) network.errors.push(error);
      });
  const byGm = (work) => () => {
    const client = anyGm();
    act(client, (realm) => work(realm, pick(npcsOf(realm)), pick(charactersOf(realm)), client));
  };
  const counted = async (name, work) => {
    await work;
    count(name);
  };
  /** A change to many tells of its failures when it ends, so a tab that closes before then tells of none. */
  async function toMany(client, name, work) {
    client.unfinished = (client.unfinished ?? 0) + 1;
    await counted(name, work).finally(() => (client.unfinished -= 1));
  }

  const withProblems = (client, name, work) =>
    toMany(
      client,
      name,
      work.then((result) => client.told.push(...(result?.problems ?? []))),
    );

  /** The module's windows do not list an actor that has been merged into another. */
  const listedNpcsOf = (realm) => npcsOf(realm).filter((npc) => realm.inside.findPerson(npc) === npc);
  const points = pointsMoves({ pick, random, asked, npcsOf: listedNpcsOf, charactersOf });
  const influence = influenceMoves({ pick, random, npcsOf: listedNpcsOf });

  /** Makes one of some moves, and counts it under each of its names unless it turns out to change nothing. */
  const oneOf = (moves) => async (realm, npc, character, client) => {
    const [names, work] = pick(moves)(realm, ...[npc, character].map(realm.inside.findPerson)) ?? [];
    if (!work) return;
    client.unfinished = (client.unfinished ?? 0) + 1;
    const result = await work.finally(() => (client.unfinished -= 1));
    client.told.push(...(result?.problems ?? []));
    if (result === null || result?.changed === false || result?.changed?.length === 0) return;
    for (const name of [names].flat()) count(name);
  };

  function attempt() {
    const client = pick(network.clients.filter((each) => !isGm(each)));
    act(client, (realm) => {
      const character = pick(charactersOf(realm).filter(({ isOwner }) => isOwner));
      return oneOf(influence.attempts)(realm, null, character, client);
    });
  }

  const roll = (client) =>
    act(client, (realm) => {
      const goal = pick(["improve", "improve", "worsen", "other"]);
      const about = goal !== "other" && random() < 0.2 ? pick(charactersOf(realm)) : null;
      const roller = pick(charactersOf(realm).filter(({ isOwner }) => isOwner));
      return realm.api.check(pick(npcsOf(realm)), roller, { skill: pick(SKILLS), goal, about, bonus: pick([0, 4, 9]) });
    });

  async function move() {
    // Each client's line has its own speed, so some lag far behind.
    for (const client of network.clients.filter(() => random() < 0.6)) {
      while (client.outbox.length > 0 && random() < 0.7) network.upload(client);
      while (client.inbox.length > 0 && random() < 0.85) await network.download(client);
    }
  }

  async function undoFromLog({ api }, npc, _subject, client) {
    const rows = (await api.log(random() < 0.7 ? { npc } : {})).filter(({ undone }) => !undone);
    const row = pick(rows.slice(0, pick([1, 3, 30])));
    if (row) await toMany(client, "deep Undos", api.undoChange(row.id));
  }

  async function redoFromLog({ api }, npc, _subject, client) {
    const rows = (await api.log(random() < 0.5 ? { npc } : {})).filter(({ undone }) => undone);
    const row = pick(rows.slice(0, pick([1, 3])));
    if (row) await toMany(client, "Redos", api.redoChange(row.id));
  }

  async function click({ game, inside }, _npc, _subject, client) {
    const keyOn = (card) => card.flags[MODULE]?.check?.[0].npcs[0];
    const cards = game.messages.filter(keyOn).slice(-CARDS_IN_VIEW);
    const set = game.settings.get(MODULE, "ruleSet");
    const button = pick(["apply", "apply", "undo", "undo", set === "dnd2024" ? "step" : "backfire"]);
    const card = pick(
      cards.filter((each) => (inside.cardStatus(each, keyOn(each)) === "applied") !== (button === "apply")),
    );
    if (!card) return;
    await counted("card clicks", inside[button](card, keyOn(card), set === "pf2e" ? REQUEST_DC : null));
    if (button !== "undo" || random() < 0.5) return;
    // Apply again: the NPC's write lands and the card's fails, which leaves the two at odds.
    client.rejecting.push("ChatMessage");
    await inside.apply(card, keyOn(card));
  }

  function editFaction({ api, inside }, npc, subject) {
    const { id, name } = pick(inside.factions()) ?? {};
    const add = () => inside.addFaction(pick(FACTIONS));
    const join = () => api.joinFaction(npc, name, { secret: random() < 0.3 });
    const leave = () => inside.leave(npc, { id });
    const set = () => api.set({ faction: name }, subject, pick(DEGREES));
    const usual = () => api.setDefault({ faction: name }, pick([null, ...DEGREES]));
    const rename = () => inside.renameFaction(id, pick(FACTIONS));
    const remove = () => inside.removeFaction(id);
    return counted(
      "faction edits",
      (id ? pick([add, join, join, join, join, leave, set, set, usual, rename, remove]) : add)(),
    );
  }

  /** The API throws the first failure of several, so the others are asked for as a window would show them. */
  async function recordDeed({ inside }, npc, subject, client) {
    const targets = [npc, ...inside.factions().map(({ id }) => ({ uuid: `JournalEntry.${id}` }))];
    const effects = [0, 1].map(() => ({ who: keyOf(pick(targets)), steps: pick([-2, -1, 1]), delay: pick([0, 60]) }));
    await withProblems(client, "deeds", inside.recordDeed({ doers: [keyOf(subject)], text: pick(DEEDS), effects }));
  }

  async function resolveDelayedEffect({ inside }, _npc, _subject, client) {
    const word = pick(inside.pendingDelayedEffects());
    const settled = word && inside.resolveDelayedEffect(word.id, word.isDue && random() < 0.9);
    if (settled) await withProblems(client, "word settled", settled);
  }

  const files = [];
  async function transfer({ api }, _npc, _subject, client) {
    if (files.length === 0 || random() < 0.2) {
      files.push(await api.exportData("json"), await api.exportData("csv"));
      return;
    }
    const file = pick(files);
    const imported = api
      .importData(file, { skipBadRows: true, create: random() < 0.3 })
      .then(({ failed }) => client.told.push(...failed));
    await toMany(client, file.startsWith("{") ? "JSON imports" : "CSV imports", imported);
  }

  /** Merges someone who has been deleted, or another of the same sort, into an NPC or a character. */
  async function merge(realm, npc, character, client) {
    const [deleted] = (random() < 0.6 && pick(realm.inside.deletedPeople())) || [];
    const wasCharacter = deleted ? characterKeys.has(deleted) : random() < 0.15;
    const old = deleted ?? keyOf(pick(wasCharacter ? charactersOf(realm) : npcsOf(realm)));
    await withProblems(client, "merges", realm.inside.samePerson(old, wasCharacter ? character : npc));
  }

  const giveReading = ({ api }, npc, character) =>
    counted("readings", api.giveReading(npc, character, { degree: pick([null, ...DEGREES]) }));

  async function finishOrUndo({ api, inside }, _npc, _subject, client) {
    const { id } = pick(inside.unfinishedChanges()) ?? {};
    if (!id) return;
    if (random() < 0.7) await withProblems(client, "unfinished changes finished", inside.finishChange(id));
    else await toMany(client, "unfinished changes undone", api.undoChange(id));
  }

  /** The GM starts a change to many documents, and loses the connection at one of the next writes. */
  function dropOut(realm, npc, subject, client) {
    if (!isSeated()) client.writesLeft = 1 + Math.floor(random() * MOST_WRITES_LEFT);
    const others = [points.toMany, influence.toMany].map(oneOf);
    return pick([recordDeed, recordDeed, resolveDelayedEffect, transfer, merge, ...others])(
      realm,
      npc,
      subject,
      client,
    );
  }

  function duplicate(realm, npc) {
    if (npcsOf(realm).length >= MOST_NPCS) return undefined;
    const { token } = npc;
    if (!token) return counted("actors duplicated", npc.clone({}, { save: true }));
    if (random() < 0.5) return counted("scenes duplicated", token.parent.clone({ active: false }, { save: true }));
    return counted("tokens duplicated", token.parent.createEmbeddedDocuments("Token", [token.toObject()]));
  }

  function deleteNpc(realm, npc) {
    if (npcsOf(realm).length <= FEWEST_NPCS) return undefined;
    const { token } = npc;
    if (!token) return counted("actors deleted", npc.delete());
    return random() < 0.5
      ? counted("scenes deleted", token.parent.delete())
      : counted("tokens deleted", token.delete());
  }

  /** The keys of the characters that have been deleted. */
  const characterKeys = new Set();
  async function replaceCharacter(_realm, _npc, character) {
    characterKeys.add(keyOf(character));
    if (await character.clone({}, { save: true })) await counted("actors deleted", character.delete());
  }

  /** Deletes one of the module's journal entries, or their folder. With `noHook`, the module cannot cancel that. */
  function deleteJournal({ game }) {
    const journal = pick(
      game.journal.filter(({ flags }) => flags[MODULE]?.faction || flags[MODULE]?.log || flags[MODULE]?.archive),
    );
    const noHook = random() < 0.6;
    const deleted =
      random() < 0.2 ? journal?.folder?.delete({ noHook, deleteContents: true }) : journal?.delete({ noHook });
    return deleted && counted(noHook ? "journal deletions past the guard" : "journal deletions guarded", deleted);
  }

  function closeTab() {
    const client = anyGm();
    const hasOther = network.clients.some((other) => other !== client && other.user === client?.user);
    if (client && (hasOther || !isSeated())) network.drop(client);
  }

  async function openTab() {
    const gms = network.clients.filter(isGm).length;
    if (gms < (isSeated() ? 1 : MOST_GM_TABS)) await network.join(pick(["Gamemaster", "Gamemaster", "Assistant"]));
  }

  const moves = intrigueMoves(pick, random);
  const intrigue = (realm, npc, character, client) => toMany(client, ...pick(moves)(realm, npc, character));

  const changeAlias = (client) =>
    act(client, (realm) => {
      const character = pick(charactersOf(realm).filter(({ isOwner }) => isOwner));
      const name = pick([null, ...realm.inside.aliasesOf(character).map((alias) => alias.name)]);
      return counted("aliases changed by players", realm.api.wearAlias(character, name));
    });

  /** The log has rows only for attitudes, so a fact or a promise is undone from its line in the chronicle. */
  async function undoFromChronicle({ api, inside }, _npc, _subject, client) {
    const lines = inside.chronicle().filter(({ cause }) => /^(fact(?!ion)|promise|alias|seenThrough)/.test(cause));
    const { id, status } = pick(lines.slice(0, 5)) ?? {};
    if (id)
      await toMany(client, "intrigue undone or redone", api[status === "undone" ? "redoChange" : "undoChange"](id));
  }

  /** Undoes or redoes the latest change of one of those causes, from the chronicle. Some are redone at once. */
  function undoScoring({ api, inside }) {
    const lines = inside.chronicle().filter(({ cause }) => SCORING_CAUSES.test(cause));
    const cause = pick([...new Set(lines.slice(0, 20).map((line) => line.cause))]);
    const { id, status } = pick(lines.filter((line) => line.cause === cause).slice(0, pick([1, 1, 3]))) ?? {};
    if (!id) return undefined;
    if (status === "undone") return [`redone: ${cause}`, api.redoChange(id)];
    const undone = counted(`undone: ${cause}`, api.undoChange(id));
    return random() < 0.6 ? [`redone: ${cause}`, undone.then(() => api.redoChange(id))] : [[], undone];
  }

  // An encounter needs a rule set that has checks.
  const banquets = sets.some((set) => set !== "reaction") ? scoring : 0;
  const options = () => ({ temporary: random() < 0.5, seconds: pick([null, null, null, 3600]), reason: pick(REASONS) });
  return [
    [56 + 16 * scoring, move],
    [20 + 2 * scoring, () => roll(pick(network.clients.filter((client) => !isGm(client))))],
    [3, () => roll(anyGm())],
    [5, byGm(({ api }, npc, subject) => api.set(npc, subject, pick(DEGREES), options()))],
    [4, byGm(({ api }, npc, subject) => api.shift(npc, subject, pick([-2, -1, 1, 3]), options()))],
    [3, byGm(({ api }, npc, subject, client) => toMany(client, "one-step Undos", api.undo(npc, subject)))],
    [4, byGm(undoFromLog)],
    [5, byGm(click)],
    [4, byGm(editFaction)],
    [2, byGm(recordDeed)],
    [3, byGm(resolveDelayedEffect)],
    [1.5, byGm(transfer)],
    [5, byGm(({ api }, npc, subject) => api[pick(GESTURES)](npc, subject))],
    [1, byGm(({ api }, npc) => api.setDefault(npc, pick([null, null, null, ...DEGREES])))],
    [5, byGm(({ game }) => game.time.advance(pick(JUMPS) * pick([1, 1, -1])))],
    [1.5, byGm(duplicate)],
    [1, byGm(deleteNpc)],
    [0.3, byGm(replaceCharacter)],
    [0.6, byGm(deleteJournal)],
    [2, byGm(redoFromLog)],
    [0.8, byGm(merge)],
    [1.5, byGm(giveReading)],
    [9, byGm(intrigue)],
    [1.5, () => changeAlias(pick(network.clients.filter((client) => !isGm(client))))],
    [2, byGm(undoFromChronicle)],
    [14 * scoring, byGm(oneOf(points.all))],
    [5 * banquets, byGm(oneOf(influence.running))],
    [5 * banquets, attempt],
    [7 * banquets, byGm(oneOf(influence.clicks))],
    [8 * scoring, byGm(oneOf([undoScoring]))],
    [1.5, byGm(dropOut)],
    [2, byGm(finishOrUndo)],
    [rejections, () => pick(network.clients).rejecting.push(null)],
    [1.5, closeTab],
    [3, openTab],
    [sets.length - 1, byGm(({ inside }) => counted("changes of set", inside.choose(pick(sets))))],
  ];
}
