// Watches every write as the world applies it. It reads the stored format, and shares no code with the module.
import { isDeepStrictEqual as same } from "node:util";
import { Deletions } from "./deletions.js";
import { Scores } from "./scores.js";
import { Start } from "./start.js";
import {
  archiveOf,
  chainOf,
  flagsOf,
  footing,
  headerOn,
  headingsOn,
  keyAt,
  keysIn,
  liveKeysIn,
  MODULE,
  ownFlagsOf,
  pathsIn,
  roundsOf,
  slotAt,
  sourceOf,
  TALKING,
  WORLD_JOURNAL,
} from "./stored.js";

/** The documents that hold records, or whose deletion takes some that do with it. */
const WATCHED = ["Actor", "Token", "JournalEntry", "Scene", "Folder"];
/** A card's changes are named by this many characters of its id, and then their round. */
const STEM = 8;

const isWhole = ({ on, of }) => on === of;

/** A setting is written apart from its record, and one that is not what its record says has no chain. */
function withLiveSettings(flags, { store }) {
  const isLive = ([name, [{ value }]]) => same(value, store.settings[`${MODULE}.${name}`]);
  return { ...flags, settings: Object.fromEntries(Object.entries(flags.settings ?? {}).filter(isLive)) };
}

/** The id of the change that a write to the archive stores, undoes or redoes. Such a write has no option that says. */
function changeIn({ log, format }) {
  if (format) return undefined;
  const entries = Object.entries(log ?? {}).filter(([, entry]) => entry);
  const [id] =
    entries.find(([, { change }]) => change && !change[0].via) ??
    entries.find(([, entry]) => "undone" in entry || entry.redo) ??
    [];
  return id;
}

export class Referee {
  violations = [];
  overlaps = 0;
  /** The ids of the changes that have been made since the start. */
  #changes = new Set();
  /** For each NPC and check, the writes that applied it. */
  #applications = new Map();
  /** For each record, when each client last wrote to it. */
  #writes = new Map();
  /** For each document, when two clients' writes to one of its records last overlapped. */
  #lastOverlap = new Map();
  /** For each record and change, when the change was last written to it. */
  #lastStored = new Map();

  constructor(world, count) {
    this.world = world;
    this.start = new Start(world);
    this.deletions = new Deletions(world);
    this.scores = new Scores(world, { violations: this.violations, count });
  }

  /** Looks at the world before a request, and returns what to do if the world accepts it. */
  before(request) {
    const { action, address, data } = request.operation;
    if (address?.type === "ChatMessage") return this.scores.beforeMessage(request);
    if (!WATCHED.includes(address?.type)) return undefined;
    const judgements = ["create", "delete"].includes(action)
      ? [this.#beforeComingOrGoing(request)]
      : data.filter(({ flags }) => flags?.[MODULE]).flatMap((each) => this.#beforeUpdate(request, each));
    return () => {
      for (const judge of judgements) judge();
      this.deletions.review();
    };
  }

  #beforeComingOrGoing(request) {
    const { world } = this;
    const { action, options } = request.operation;
    const before = new Map(liveKeysIn(world).map((key) => [key, [sourceOf(world, key), ownFlagsOf(world, key)]]));
    return () => {
      const after = liveKeysIn(world);
      for (const [key, [source, flags]] of before) {
        if (after.includes(key) && sourceOf(world, key) === source) continue;
        this.deletions.add(key, flags, request);
        this.scores.remember(key, flags, request.at);
        const isGuarded = key === WORLD_JOURNAL || flags.faction;
        if (isGuarded && action === "delete" && !options.noHook && !options[MODULE])
          this.violations.push(`not guarded: ${key}`);
      }
      for (const key of after.filter((each) => sourceOf(world, each) !== before.get(each)?.[0])) {
        this.start.add(key);
        const flags = ownFlagsOf(world, key);
        const items = Object.entries(flags.archive ?? {}).map(([archived, item]) => [archived, item?.flags ?? {}]);
        for (const [each, held] of [[key, flags], ...items])
          for (const path of pathsIn(held)) this.#overlapped({ ...request, key: each }, path);
      }
    };
  }

  /** One update of the world journal may also write to any number of the documents in its archive. */
  #beforeUpdate(request, { _id, flags }) {
    const { address, options } = request.operation;
    const [key, patch] = [keyAt(address, _id), flags[MODULE]];
    // An upgrade, and flags that are put back, are no change and have no such list.
    const [id, ...events] = [options[MODULE]?.[_id], options[MODULE]].find(Array.isArray) ?? [];
    const archived = Object.entries(patch.archive ?? {}).filter(([, item]) => item?.flags);
    return [
      this.#beforeOne({ ...request, key, id, patch, read: () => ownFlagsOf(this.world, key) }, events),
      ...archived.map(([each, { about, flags: inner }]) => {
        const read = () => archiveOf(this.world)[each]?.flags ?? {};
        const judge = this.#beforeOne(
          { ...request, key: each, id: about ? undefined : changeIn(inner), patch: inner, read },
          [],
        );
        return () => {
          if (about) this.start.add(each);
          judge();
        };
      }),
    ];
  }

  #beforeOne(write, events) {
    const { id, patch, read } = write;
    if (id) this.#checkWord(write);
    const chains = pathsIn(patch).map((path) => [path, chainOf(read(), path)]);
    const isMarked = (each) => read().log?.[each]?.undone;
    // An entry that comes with its header is history from elsewhere, and may have been undone there.
    const undone = Object.entries(patch.log ?? {}).flatMap(([each, entry]) =>
      !entry?.change && (entry?.undone || entry?.redo) ? each : [],
    );
    // Foundry leaves out a mark that is already there, as it is when a crossed Undo is made again.
    const marked = chains.flatMap(([, ids]) => ids.slice(0, 2)).filter(isMarked);
    const isTakenOff = chains.some(([path]) => slotAt(patch, path).last !== id);
    if (undone.length === 0 && events.some(([, cause]) => cause === "undo")) undone.push(...marked);
    else if (undone.length === 0 && !patch.log && marked.includes(id) && isTakenOff) undone.push(id);
    // A card's next round takes back such a round too. If that had moved no degree, no event tells of it.
    const isEarlierRound = (each) => each !== id && each.slice(0, STEM) === id.slice(0, STEM);
    if (patch.log?.[id]?.change?.[0].roll) undone.push(...marked.filter(isEarlierRound));
    const judgeScores = this.scores.before(write);
    return () => {
      this.#judge({ ...write, undone }, chains);
      judgeScores();
    };
  }

  /** Word moves nobody on whom its sender had seen it stand, in any round. */
  #checkWord({ key, id, patch, heard, at, read }) {
    const flags = read();
    if (patch.log?.[id]?.change?.[0].cause !== "word" || !patch.attitudes) return;
    const stands = (each) => flags.log?.[each] && isWhole(footing(flags, each));
    const record = `${key} ${id.replace(/\d+$/, "")}`;
    const earlier = this.#applications.get(record) ?? [];
    if (earlier.some((each) => each.at <= heard && stands(each.id)) && (this.#lastOverlap.get(key) ?? 0) <= heard)
      this.violations.push(`word twice: ${id} on ${key}`);
    this.#applications.set(record, [...earlier, { id, at }]);
  }

  /** Whether another client's write to a record was still on its way to this one. */
  #overlapped({ client, key, heard, at }, path) {
    const writers = this.#writes.get(`${key} ${path}`) ?? new Map();
    this.#writes.set(`${key} ${path}`, writers.set(client, at));
    if (![...writers].some(([other, when]) => other !== client && when > heard)) return false;
    this.overlaps += 1;
    this.#lastOverlap.set(key, at);
    return true;
  }

  /** A change moves no record on which its sender had seen it stand, as a Finish that repeats a write would. */
  #checkRepeat({ key, id, patch, heard, at }, path, before) {
    if (!id || slotAt(patch, path).last !== id || path === TALKING) return;
    const record = `${key} ${path} ${id}`;
    if (before.includes(id) && this.#lastStored.get(record) <= heard && (this.#lastOverlap.get(key) ?? 0) <= heard)
      this.violations.push(`stored twice: ${id} on ${path} of ${key}`);
    this.#lastStored.set(record, at);
  }

  #judge(write, chains) {
    const { key, id, patch, undone } = write;
    const flags = write.read();
    if (patch.log?.[id]?.change) this.#changes.add(id);
    if (id && (patch.adopted?.[id] || patch.log?.[id]?.change?.[0].cause === "import")) this.deletions.noteImport(key);
    const isOfRun = (each) => this.#changes.has(each) && Boolean(headerOn(flags, key, each));
    for (const [path, before] of chains) {
      if (id) this.start.note(write, path, isOfRun);
      const hasOverlapped = this.#overlapped(write, path);
      this.#checkRepeat(write, path, before);
      if (hasOverlapped || path === TALKING) continue;
      const after = chainOf(flags, path);
      const hasAdopted = (each) => flags.log?.[each]?.[path]?.[0].adopted;
      // Undoing a merge or a restore takes away the chain that it adopted. An upgrade puts back an Undo that it crossed.
      const isUndone = (each) =>
        undone.includes(each) ||
        (undone.some(hasAdopted) && flags.log?.[each]?.change?.[0].via) ||
        ((undone.length > 0 || !id) && flags.log?.[each]?.undone);
      // A duplicate gives up the chain that it copied for one that it adopts, which may have the same entries, and Undo gives that back.
      const isReplaced = (each) => flags.log?.[each]?.change?.[0].via?.includes(id);
      const isSetAside = (each) => (!headerOn(flags, key, each) || isReplaced(each)) && hasAdopted(id);
      // An adopted chain may end at the id of a change that is here too, but that never touched the record here.
      const isElsewhere = (each) => hasAdopted(id) && flags.log?.[each]?.change && !flags.log[each][path];
      const lost = before.filter(
        (each) => !after.includes(each) && !isUndone(each) && !isSetAside(each) && !isElsewhere(each),
      );
      if (lost.length > 0) this.violations.push(`lost: ${lost} on ${path} of ${key}, with no overlap, to ${id}`);
    }
    if (patch.log?.[id]?.change?.[0].roll) this.#applied(write, flags);
  }

  #applied(write, flags) {
    const { key, id, heard } = write;
    const earlier = this.#applications.get(`${key} ${id}`) ?? [];
    this.#applications.set(`${key} ${id}`, [...earlier, write]);
    const lastOverlap = this.#lastOverlap.get(key) ?? 0;
    // A second write is harmless only if it was made blind to the first.
    if (earlier.some(({ at }) => at <= heard))
      this.violations.push(`applied twice: ${id} on ${key}, after it was seen applied`);

    const standing = roundsOf(flags, key, id.slice(0, STEM)).filter(
      (each) => each !== id && isWhole(footing(flags, each)),
    );
    if (standing.some((each) => this.#applications.get(`${key} ${each}`)?.at(-1).at <= heard && lastOverlap <= heard))
      this.violations.push(`applied twice: ${id} on ${key}, on top of ${standing}`);
  }

  /** Each card, once for each of its NPCs, with the result that it holds. */
  cards() {
    return [...this.world.store.table({ type: "ChatMessage" }).values()].flatMap(({ _id, flags }) => {
      const { check, results } = flags[MODULE] ?? {};
      return (check?.[0].npcs ?? []).map((key) => ({ id: _id, key, result: results?.[key]?.[0], auto: check[0].auto }));
    });
  }

  /** Whether a card that calls itself applied was ever written to its NPC. */
  wasWritten({ id, key, result }) {
    return this.#applications.has(`${key} ${id.slice(-STEM)}${result.round || ""}`);
  }

  /** How a card stands on an NPC by the log. Its own word counts only where it has no entry in force, or of that round. */
  statusOf({ id, key, result }) {
    const flags = flagsOf(this.world, key);
    const rounds = roundsOf(flags, key, id.slice(-STEM));
    if (rounds.map((each) => footing(flags, each)).some(isWhole)) return "applied";
    const own = `${id.slice(-STEM)}${result.round || ""}`;
    if (result.status !== "applied" || !rounds.includes(own)) return result.status;
    if (!flags.log[own].undone) return "overwritten";
    return footing(flags, own).on > 0 ? "applied" : "undone";
  }

  /** The ids of the run's changes that are still on any chain of some documents, newest first. */
  inForce(keys = keysIn(this.world).filter((key) => !this.deletions.isLost(key))) {
    const found = keys.flatMap((key) => {
      const flags = withLiveSettings(flagsOf(this.world, key), this.world);
      return headingsOn(flags, key).filter(([id]) => {
        const { on, of } = footing(flags, id);
        return this.#changes.has(id) && (on > 0 || (of === 0 && !flags.log[id].undone));
      });
    });
    return [...new Set(found.sort(([, a], [, b]) => b.at - a.at).map(([id]) => id))];
  }
}
