// Watches every write as the world applies it. It reads the stored format, and shares no code with the module.
import { isDeepStrictEqual as same } from "node:util";
import { Start } from "./start.js";
import {
  chainOf,
  exists,
  flagsOf,
  footing,
  headingsOn,
  keyAt,
  keysIn,
  MODULE,
  pathsIn,
  roundsOf,
  TALKING,
} from "./stored.js";

/** A card's changes are named by this many characters of its id, and then their round. */
const STEM = 8;

const isWhole = ({ on, of }) => on === of;

/** A setting is written apart from its record, and one that is not what its record says has no chain. */
function withLiveSettings(flags, { store }) {
  const isLive = ([name, [{ value }]]) => same(value, store.settings[`${MODULE}.${name}`]);
  return { ...flags, settings: Object.fromEntries(Object.entries(flags.settings ?? {}).filter(isLive)) };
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

  constructor(world) {
    this.world = world;
    this.start = new Start(world);
  }

  /** Looks at the world before a request, and returns what to do if the world accepts it. */
  before(request) {
    const { action, address, data } = request.operation;
    if (action === "create" && address.type === "JournalEntry") return () => this.#made(request);
    if (!["update", "delta"].includes(action) || address.type === "ChatMessage") return undefined;
    const judgements = data.filter(({ flags }) => flags?.[MODULE]).map((each) => this.#beforeOne(request, each));
    return () => judgements.forEach((judge) => judge());
  }

  #beforeOne(request, { _id, flags }) {
    const { address, options } = request.operation;
    const [key, patch] = [keyAt(address, _id), flags[MODULE]];
    this.#checkWord({ ...request, key, patch });
    const chains = pathsIn(patch).map((path) => [path, chainOf(flagsOf(this.world, key), path)]);
    // Without the module's option it is no change, but a journal entry that is put back after being made twice.
    const [id, ...events] = options[MODULE]?.[_id] ?? options[MODULE] ?? [];
    if (!id) return () => chains.forEach(([path]) => this.#overlapped({ ...request, key }, path));
    const undone = Object.keys(patch.log ?? {}).filter((each) => patch.log[each].undone);
    // Foundry leaves out a mark that is already there, as it is when a crossed Undo is made again.
    if (undone.length === 0 && events.some(([, cause]) => cause === "undo")) undone.push(...this.#marked(key, chains));
    else if (undone.length === 0 && !patch.log && this.#marked(key, chains).includes(id)) undone.push(id);
    return () => this.#judge({ ...request, key, id, patch, undone }, chains);
  }

  /** Word moves nobody on whom its sender had seen it stand, in any round. */
  #checkWord({ key, patch, heard, at }) {
    const flags = flagsOf(this.world, key);
    for (const [id, { change }] of Object.entries(patch.log ?? {})) {
      if (change?.[0].cause !== "word" || !patch.attitudes) continue;
      const stands = (each) => flags.log?.[each] && isWhole(footing(flags, each));
      const record = `${key} ${id.replace(/\d+$/, "")}`;
      const earlier = this.#applications.get(record) ?? [];
      if (earlier.some((each) => each.at <= heard && stands(each.id)) && (this.#lastOverlap.get(key) ?? 0) <= heard)
        this.violations.push(`word twice: ${id} on ${key}`);
      this.#applications.set(record, [...earlier, { id, at }]);
    }
  }

  #marked(key, chains) {
    const { log } = flagsOf(this.world, key);
    return chains.flatMap(([, ids]) => ids.slice(0, 2)).filter((id) => log?.[id]?.undone);
  }

  #made(request) {
    for (const { _id, name, flags } of request.operation.data) {
      const key = keyAt(request.operation.address, _id);
      this.start.addJournal(key, name);
      for (const path of pathsIn(flags[MODULE] ?? {})) this.#overlapped({ ...request, key }, path);
    }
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

  #judge(write, chains) {
    const { key, id, patch, undone } = write;
    const flags = flagsOf(this.world, key);
    if (patch.log?.[id]?.change) this.#changes.add(id);
    for (const [path, before] of chains) {
      this.start.note(write, path, (each) => this.#changes.has(each));
      if (this.#overlapped(write, path) || path === TALKING) continue;
      const after = chainOf(flags, path);
      const lost = before.filter(
        (each) => !after.includes(each) && !undone.includes(each) && !(undone.length > 0 && flags.log[each]?.undone),
      );
      if (lost.length > 0) this.violations.push(`lost: ${lost} on ${path} of ${key}, with no overlap, to ${id}`);
    }

    const blanks = Object.entries(patch.blanks ?? {});
    for (const [roller] of blanks) this.#overlapped(write, `blanks/${roller}`);
    const isEntry = Boolean(patch.log?.[id]?.change?.[0].roll);
    if (isEntry || blanks.length > 0) this.#applied({ ...write, isEntry }, flags);
  }

  #applied(write, flags) {
    const { key, id, heard } = write;
    const earlier = this.#applications.get(`${key} ${id}`) ?? [];
    this.#applications.set(`${key} ${id}`, [...earlier, write]);
    const lastOverlap = this.#lastOverlap.get(key) ?? 0;
    // A second write is harmless only if it was made blind to the first. An overlap can wipe out a check with no entry.
    if (earlier.some(({ at, isEntry }) => at <= heard && (isEntry || at > lastOverlap)))
      this.violations.push(`applied twice: ${id} on ${key}, after it was seen applied`);

    const standing = roundsOf(flags, key, id.slice(0, STEM)).filter(
      (each) => each !== id && isWhole(footing(flags, each)),
    );
    if (
      write.isEntry &&
      standing.some((each) => this.#applications.get(`${key} ${each}`)?.at(-1).at <= heard && lastOverlap <= heard)
    )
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

  /** The ids of the run's changes that are still on any chain, newest first. */
  inForce() {
    const found = keysIn(this.world)
      .filter((key) => exists(this.world, key))
      .flatMap((key) => {
        const flags = withLiveSettings(flagsOf(this.world, key), this.world);
        return headingsOn(flags, key).filter(([id]) => {
          const { on, of } = footing(flags, id);
          return this.#changes.has(id) && (on > 0 || (of === 0 && !flags.log[id].undone));
        });
      });
    return [...new Set(found.sort(([, a], [, b]) => b.at - a.at).map(([id]) => id))];
  }
}
