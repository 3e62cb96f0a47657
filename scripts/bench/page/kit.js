/** Runs before the page's own scripts, and leaves as `bench` what the functions that are sent there share. */
export function installKit() {
  const MODULE = "npc-affinity";
  const PATIENCE_MS = 100_000;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  const bench = {
    redrawn: null,

    get api() {
      return game.modules.get(MODULE).api;
    },

    hero: (number = 1) => game.actors.getName(`Hero ${number}`),

    /** The module's flags that a person stores: for an unlinked token, those in its delta. */
    flagsOf: (person) => (person.token ? person.token._source.delta : person._source).flags?.[MODULE] ?? {},

    entriesOf: (person) => Object.keys(bench.flagsOf(person).log ?? {}),

    bytesOf: (value) => new TextEncoder().encode(JSON.stringify(value)).length,

    assert(isSo, complaint) {
      if (!isSo) throw new Error(complaint);
    },

    async until(isSo, what) {
      for (const start = performance.now(); !isSo(); await pause(25))
        bench.assert(performance.now() - start < PATIENCE_MS, `Waited in vain for ${what}.`);
    },

    /** Lets redraws that were put off, and the frame after them, happen. */
    async rest() {
      await pause(40);
      await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    },

    /** Returns what an element shows. `redrawn` resolves when that next changes. */
    watch(selector) {
      const element = document.querySelector(selector);
      bench.redrawn = new Promise((resolve, reject) => {
        const timer = setTimeout(() => reject(new Error(`${selector} was not redrawn.`)), PATIENCE_MS / 10);
        new MutationObserver((_records, observer) => {
          observer.disconnect();
          clearTimeout(timer);
          resolve();
        }).observe(element, { subtree: true, childList: true, characterData: true, attributes: true });
      });
      return element.innerHTML;
    },

    /** Makes one logged change to a relation, between two degrees. */
    async flip(npc, subject = bench.hero(), options = {}) {
      const degree = bench.api.get(npc, subject).permanent === "positive" ? "negative" : "positive";
      bench.assert(await bench.api.set(npc, subject, degree, options), `${npc.name} did not change.`);
    },

    /**
     * Makes the update that replaces a person's flags, behind the module's back. It replaces them group by group, since
     * the module takes the replacement of them all for an importer's overwrite, and puts back whatever that lost.
     */
    replacementOf(person, flags) {
      const removed = Object.keys(bench.flagsOf(person)).filter((group) => !(group in flags));
      const changes = [
        ...removed.map((group) => [`-=${group}`, null]),
        ...Object.entries(flags).map(([group, records]) => [`==${group}`, records]),
      ];
      return { flags: { [MODULE]: Object.fromEntries(changes) } };
    },

    setFlags: (person, flags) => person.update(bench.replacementOf(person, flags)),

    npcs: () => game.actors.filter(({ type }) => type === "npc"),

    /** Lists the keys of those who are in the archive. */
    archived: () =>
      Object.entries(game.journal.get("npcAffinityWorld")?.flags[MODULE].archive ?? {})
        .filter(([, item]) => item !== null)
        .map(([key]) => key),

    /**
     * Data for a document like a real one, whose log is its own: each entry has a new id, and the document's id is
     * rewritten wherever it stands, as in each entry's `on`.
     */
    copyOf(document, name) {
      const { randomID } = foundry.utils;
      const _id = randomID();
      const ids = new Map([[document.id, _id], ...bench.entriesOf(document).map((id) => [id, randomID(id.length)])]);
      const flags = JSON.stringify(document._source.flags).replace(/[^\W_]{8,}/g, (word) => ids.get(word) ?? word);
      return { _id, name, type: document._source.type, flags: JSON.parse(flags) };
    },
  };
  globalThis.bench = bench;
}
