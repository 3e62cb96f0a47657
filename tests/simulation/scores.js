// The referee's own count of points and of influence. It reads the stored format, and shares no code with the module.
import { TYPED_TOTALS } from "./points.js";
import { baseOf, chainOf, flagsOf, isToken, liveKeysIn, pathsIn, slotAt } from "./stored.js";

const TRACK = "track/table";
const POOL = "track/pool";
/** The flags that hold a track, its points and a guest's influence. */
const GROUPS = ["track", "points", "influence"];
const SIZES = { minor: 1, moderate: 2, major: 5 };
const INFLUENCE = { criticalSuccess: 2, success: 1, failure: 0, criticalFailure: -1 };
const MOST_DISCOVERED = { criticalSuccess: 2, success: 1, failure: 0, criticalFailure: 1 };
/** A card is named by this many characters of its message's id. */
const STEM = 8;

const isPoints = (path) => path === POOL || path.startsWith("points/");
const within = ({ floor, ceiling }, points) => Math.max(floor, Math.min(ceiling ?? Infinity, points));
const copyOfScores = (flags) => structuredClone(Object.fromEntries(GROUPS.map((group) => [group, flags[group]])));
const reasonFor = (flags, id) => slotAt(flags, `reasons/${id}`)?.value?.text;

/** Gives the total that an award leaves. It is null if the award is a deed that is too small for the rank. */
function totalAfter(track, stored, { points, sized }) {
  const from = within(track, stored);
  const passed = track.ranks.filter(({ at }) => Math.min(0, from) <= at && at <= Math.max(0, from));
  const rank = from < 0 ? passed[0] : passed.at(-1);
  const least = SIZES[points > 0 ? rank?.leastGain : rank?.leastLoss] ?? 1;
  return sized && Math.abs(points) < least ? null : within(track, from + points);
}

/** Lists the attempts, corrections and restarts that stand on a guest. A duplicate's copies of another's do not count. */
const eventsIn = (flags, key) =>
  Object.entries(flags.influence?.[key] ?? {}).flatMap(([id, slot]) =>
    slot?.[0].value ? { ...slot[0].value, id, last: slot[0].last } : [],
  );

/** Adds up a guest's influence. An attempt is worth what its grade says, whatever the module has stored beside it. */
function influenceIn(flags, key) {
  const worth = ({ attempt, points }) =>
    attempt ? (attempt.use === "influence" ? INFLUENCE[attempt.grade] : 0) : points;
  return eventsIn(flags, key)
    .sort((a, b) => a.order - b.order || (a.id < b.id ? -1 : 1))
    .reduce((total, event) => (event.restarts ? 0 : Math.max(0, total + worth(event))), 0);
}

export class Scores {
  /** What the GMs have asked for, by the reason that they gave. The moves fill it in. */
  asked = new Map();
  /** For each document, what it held until each write to its track, its points or its influence. */
  #earlier = new Map();
  /** For each reroll's card, the card of the first roll. */
  #firstRolls = new Map();
  /** For each client, the card that it last deleted. */
  #lastDeleted = new Map();
  /** For each deed, when it was first written. */
  #deedsAt = new Map();

  constructor(world, { violations, count }) {
    Object.assign(this, { world, violations, count });
  }

  /** Gives a document's track, points and influence as a client has them that has heard the writes up to `heard`. */
  #seen(key, heard = Infinity) {
    return this.#earlier.get(key)?.find(({ until }) => until > heard)?.flags ?? flagsOf(this.world, key);
  }

  /** Gives one record's value in the same way. A token that has none of its own takes its actor's. */
  #value(key, path, heard) {
    const slot = slotAt(this.#seen(key, heard), path);
    if (isToken(key) && (!slot || slot.follows)) return this.#value(baseOf(this.world, key), path, heard);
    return slot?.value ?? null;
  }

  /** Notes what a document held until a write or its deletion, since a client that lags behind still sees that. */
  remember(key, flags, until) {
    this.#earlier.set(key, [...(this.#earlier.get(key) ?? []), { until, flags: copyOfScores(flags) }]);
  }

  /** Notes a request about a message. A system's reroll deletes the first message, and then posts a second. */
  beforeMessage({ client, operation: { action, data } }) {
    if (action === "delete") this.#lastDeleted.set(client, data[0]._id.slice(-STEM));
    if (action !== "create" || !data[0].flags?.pf2e?.context?.isReroll) return undefined;
    return () => {
      const id = [...this.world.store.table({ type: "ChatMessage" }).keys()].at(-1);
      this.#firstRolls.set(id.slice(-STEM), this.#lastDeleted.get(client));
    };
  }

  /** Looks at a document before a write to it, and returns what to do if the world accepts that. */
  before(write) {
    const { key, id, patch, at, read } = write;
    const held = GROUPS.some((group) => patch[group]) && copyOfScores(read());
    return () => {
      if (held) this.remember(key, held, at);
      // A Redo brings no header, and nor does an Undo.
      const header = patch.log?.[id]?.change?.[0];
      if (header?.cause === "deed" && !this.#deedsAt.has(id)) this.#deedsAt.set(id, at);
      if (["points", "deed", "word"].includes(header?.cause)) this.#checkAward(write, header);
      if (header?.cause === "attempt") this.#checkDiscovery(write);
      if (header?.cause === "encounterEnded") this.#checkResults(write);
      if (header?.cause === "clock") this.#checkClock(write);
      this.#checkAwardedOnce(write);
      this.#checkCountedOnce(write);
    };
  }

  /** An award takes the points from where its sender saw them to where the track's rules say, and tells if it cannot. */
  #checkAward({ key, id, patch, heard, read }, { cause, parent }) {
    const reason = reasonFor(read(), id);
    const asked = this.asked.get(reason);
    const paths = pathsIn(patch).filter((path) => isPoints(path) && slotAt(patch, path).last === id);
    const uncounted = slotAt(read(), `uncounted/${id}`)?.value;
    const track = this.#value(key, TRACK, heard);
    const report = (what) => this.violations.push(`wrong points: ${id} (${JSON.stringify(asked)}) on ${key} ${what}`);
    const storedAt = (path) => this.#value(key, path, heard)?.points ?? 0;
    const isTyped = cause === "points" && !reason;
    const isDue = asked && (cause !== "deed" || !asked.delay);
    if (!track || !(isDue || isTyped)) return void (paths.length > 0 && report("gave points that were not due"));

    const isCountedAnyway = cause === "points" && Boolean(parent);
    const award = isCountedAnyway ? { points: asked.points } : asked;
    if (paths.length > (track.pool ? 1 : (asked?.earners ?? 1)) || paths.some((path) => (path === POOL) !== track.pool))
      report(`went to ${paths}`);
    for (const path of paths) {
      const { points } = slotAt(patch, path).value;
      const expected = isTyped ? TYPED_TOTALS : [totalAfter(track, storedAt(path), award)];
      if (within(track, points) !== points) this.violations.push(`off the track: ${points} on ${path} of ${key}`);
      if (!expected.includes(points)) report(`took ${path} from ${storedAt(path)} to ${points}, not ${expected}`);
      this.count(`awards checked: ${isTyped ? "typed" : isCountedAnyway ? "counted anyway" : cause}`);
    }
    if (isTyped) return;

    if (uncounted && patch.uncounted?.[id]) {
      const missed = track.pool ? [POOL] : uncounted.subjects.map((subject) => `points/${subject}`);
      if (uncounted.points !== award.points || missed.some((path) => totalAfter(track, storedAt(path), award) !== null))
        report("was not counted");
      this.count("awards checked: too small");
    } else if (paths.length === 0 && !patch.log[id].change[0].via && key === asked.holder && !uncounted) {
      // News is planned a moment before it is written, and gives no points if there was no track at that moment.
      const since = cause === "word" ? this.#deedsAt.get(parent) : Infinity;
      const moments = (this.#earlier.get(key) ?? []).filter(({ until }) => until > since && until <= heard);
      if (moments.some(({ until }) => !this.#value(key, TRACK, until - 1))) return;
      // Whom an NPC takes a character for is not worked out here, so this needs an award that would move anyone's points.
      const known = [key, ...(isToken(key) ? [baseOf(this.world, key)] : [])].map((each) => this.#seen(each, heard));
      const totals = track.pool ? [storedAt(POOL)] : [0, ...known.flatMap(pathsIn).filter(isPoints).map(storedAt)];
      if (totals.every((total) => totalAfter(track, total, award) !== within(track, total))) report("gave nothing");
    }
  }

  /** No award is twice on the chain of anyone's points, whether as news, as counted after all, or by a Redo. */
  #checkAwardedOnce({ key, id, patch, read }) {
    const flags = read();
    for (const path of pathsIn(patch).filter((each) => isPoints(each) && id && slotAt(patch, each).last === id)) {
      const reason = reasonFor(flags, id);
      const ids = chainOf(flags, path).filter((each) => reasonFor(flags, each) === reason);
      if (this.asked.has(reason) && ids.length > 1) this.violations.push(`awarded twice: ${ids} on ${path} of ${key}`);
    }
  }

  #rollOf({ attempt }) {
    return this.#firstRolls.get(attempt.card) ?? attempt.card;
  }

  /** An attempt that is applied or redone is the only one on its guest of its roll and that roll's reroll. */
  #checkCountedOnce({ key, id, patch, read }) {
    if (read().log?.[id]?.change?.[0].cause !== "attempt") return;
    const event = eventsIn(patch, key).find(({ last }) => last === id);
    if (!event) return;
    for (const other of eventsIn(read(), key).filter((each) => each.attempt && each.id !== event.id))
      if (this.#rollOf(other) === this.#rollOf(event))
        this.violations.push(`counted twice: ${id} on ${key}, beside ${other.last}`);
    this.count("attempts checked");
  }

  /** Lists the rolls that count on two guests. Ask once all is quiet, since two GMs' writes may leave one for a moment. */
  countedOnTwoGuests() {
    const results = liveKeysIn(this.world).flatMap((key) => {
      const flags = flagsOf(this.world, key);
      // Same person copies an attempt to the heir, and leaves the first on the old identity, where nobody reads it.
      const events = slotAt(flags, `heirs/${key}`)?.value ? [] : eventsIn(flags, key);
      return events.filter(({ attempt }) => attempt).map((event) => ({ ...event, key }));
    });
    return results.flatMap((result, index) =>
      results
        .slice(0, index)
        .filter((other) => this.#rollOf(other) === this.#rollOf(result))
        .filter((other) => other.attempt.change !== result.attempt.change)
        .map((other) => `counted twice: ${result.last} on ${result.key}, and ${other.last} on ${other.key}`),
    );
  }

  /** An attempt discovers no more than its grade allows, and what it discovers is false only after a critical failure. */
  #checkDiscovery({ key, id, patch, read }) {
    const { use, grade, discovered } = eventsIn(patch, key).find(({ last }) => last === id)?.attempt ?? {};
    if (!use) return;
    const isFalse = (line) => Boolean(slotAt(patch, `profileLines/${line}`)?.value?.isFalse);
    const isTold = (line) => slotAt(read(), `told/${key}/${line}`)?.value;
    const most = use === "discovery" ? MOST_DISCOVERED[grade] : 0;
    if (
      discovered.length > most ||
      discovered.some((line) => isFalse(line) !== (grade === "criticalFailure") || !isTold(line))
    )
      this.violations.push(`wrong discovery: ${id} on ${key} found ${discovered} with a ${grade}`);
    for (const line of discovered) this.count(`discoveries checked: ${isFalse(line) ? "false" : "true"}`);
  }

  /** An encounter ends with the influence that its guests had. A Finish stores the results of an earlier moment. */
  #checkResults({ id, patch, heard }) {
    for (const { key, points } of slotAt(patch, "encounter/latest")?.value.results ?? []) {
      const moments = [...(this.#earlier.get(key) ?? []).map(({ until }) => until - 1), heard];
      if (!moments.some((moment) => moment <= heard && influenceIn(this.#seen(key, moment), key) === points))
        this.violations.push(`wrong result: ${id} gives ${key} ${points}`);
    }
  }

  #checkClock({ key, patch }) {
    const clock = slotAt(patch, "details/clock")?.value;
    if (clock && clock.filled > clock.size) this.violations.push(`overfull clock: ${JSON.stringify(clock)} on ${key}`);
  }

  /** Compares what a GM who has heard every write is shown with the referee's own count. */
  compare({ api, inside }, characters) {
    for (const key of liveKeysIn(this.world)) {
      const doc = inside.personOrFactionAt(key);
      // An actor that has been merged into another is shown as that one.
      if (!doc || (doc.documentName === "Actor" && inside.findPerson(doc) !== doc)) continue;
      const [given, own] = [inside.influencePointsOf(doc), influenceIn(this.#seen(key), key)];
      if (given !== own) this.violations.push(`wrong influence: ${key} is shown ${given}, and has ${own}`);
      if (own > 0) this.count("influence compared");
      const track = this.#value(key, TRACK);
      for (const character of track ? characters : []) {
        const earner = inside.findPerson(character);
        const path = track.pool ? POOL : `points/${inside.keyOf(earner)}`;
        const [shown, total] = [api.points(doc, earner)?.points, within(track, this.#value(key, path)?.points ?? 0)];
        if (shown !== total)
          this.violations.push(`wrong standing: ${path} of ${key} is shown ${shown}, and is ${total}`);
        if (total !== 0) this.count("standings compared");
      }
    }
  }
}
