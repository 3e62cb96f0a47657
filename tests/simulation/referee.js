// Watches every write as the world applies it. It reads the stored format, and shares no code with the module.
const MODULE = "npc-affinity";
const FULL_HISTORY = 20;
/** The positions of the four skills among the causes of a history line. */
const SKILL_CAUSES = [4, 5, 6, 7];

const rollsIn = (record) =>
  (record?.[0]?.history ?? []).filter((line) => SKILL_CAUSES.includes(line[2])).map(([id]) => id);

export class Referee {
  violations = [];
  overlaps = 0;
  /** For each NPC and change id, the writes that applied it. */
  #applications = new Map();
  /** For each record, the writes to it. */
  #writes = new Map();
  /** For each NPC, when two clients' writes to one of its records last overlapped. */
  #lastOverlap = new Map();

  constructor(world) {
    this.world = world;
  }

  applications(npc, id) {
    return this.#applications.get(`${npc} ${id}`) ?? [];
  }

  /** Looks at the world before a request, and returns what to do if the world accepts it. */
  before(write) {
    const { action, address, data, options } = write.operation;
    if (!options?.[MODULE] || (action !== "update" && action !== "delta")) return undefined;
    const [{ _id, flags }] = data;
    const source = this.world.store.table(address).get(_id);
    const old = structuredClone((action === "delta" ? source?.delta : source)?.flags?.[MODULE]?.relations ?? {});
    const npc = action === "delta" ? `Scene_${address.scene}_Token_${_id}` : `Actor_${_id}`;
    const [id, ...events] = options[MODULE];
    return () =>
      this.#judge({ ...write, npc, id, isUndo: events.some(([, cause]) => cause === "undo") }, old, flags[MODULE]);
  }

  /** Whether another client's write to a record was still on its way to this one. */
  #overlapped(record, write) {
    const earlier = this.#writes.get(record) ?? [];
    this.#writes.set(record, [...earlier.slice(-50), write]);
    if (!earlier.some(({ client, at }) => client !== write.client && at > write.heard)) return false;
    this.overlaps += 1;
    this.#lastOverlap.set(write.npc, write.at);
    return true;
  }

  #judge(write, old, { relations = {}, ledger = {} }) {
    const { npc, id } = write;
    for (const [subject, record] of Object.entries(relations)) {
      const [before, after] = [rollsIn(old[subject]), rollsIn(record)];
      const overlapped = this.#overlapped(`${npc} ${subject}`, write);
      if (new Set(after).size < after.length)
        this.violations.push(`applied twice: ${npc} holds ${after} toward ${subject}`);
      const mayLose = overlapped || write.isUndo || record?.[0]?.history.length === FULL_HISTORY;
      const lost = before.filter((roll) => !after.includes(roll));
      if (lost.length > 0 && !mayLose) this.violations.push(`lost: ${lost} on ${npc}, with no overlap`);
    }
    for (const roller of Object.keys(ledger)) {
      this.#overlapped(`${npc} ledger ${roller}`, write);
      const earlier = this.applications(npc, id);
      // A second write is harmless only if it was made blind to the first, or an overlap has wiped the first out.
      const known = earlier.find(({ at }) => at <= write.heard && at > (this.#lastOverlap.get(npc) ?? 0));
      if (known) this.violations.push(`applied twice: ${id} on ${npc}, after it was seen applied`);
      this.#applications.set(`${npc} ${id}`, [...earlier, write]);
    }
  }
}
