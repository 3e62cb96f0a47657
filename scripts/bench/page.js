// The parts of the benchmark that run in the page. Each function is sent there by itself, so it imports nothing.

/** Fills the world. Every relation has a full history, and one NPC in ten has a temporary degree running. */
export async function fillWorld(count) {
  const { api } = game.modules.get("npc-affinity");
  const ownership = { [game.users.getName("Player1").id]: 3 };
  const party = await Actor.createDocuments(
    [1, 2, 3, 4, 5, 6].map((number) => ({ name: `Hero ${number}`, type: "character", ownership })),
  );
  const [settled, running] = await Actor.createDocuments(["Settled", "Running"].map((name) => ({ name, type: "npc" })));
  for (const npc of [settled, running]) {
    for (const hero of party)
      for (let turn = 0; turn < 21; turn++) await api.set(npc, hero, turn % 2 ? "negative" : "positive");
  }
  await api.set(running, party[0], "helpful", { temporary: true });
  const others = Array.from({ length: count - 2 }, (_, index) => ({
    name: `NPC ${(index * 7919) % count}`,
    type: "npc",
    flags: (index % 10 ? settled : running).flags,
  }));
  for (let first = 0; first < others.length; first += 500)
    await Actor.createDocuments(others.slice(first, first + 500));
}

/** Runs before the page's own scripts. It adds up the time spent in each hook listener that the module registers. */
export function timeListeners() {
  globalThis.spent = {};
  globalThis.listeners = {};
  let hooks;
  Object.defineProperty(globalThis, "Hooks", {
    get: () => hooks,
    set(value) {
      hooks = value;
      const on = value.on.bind(value);
      value.on = (hook, listener, options) => {
        if (!new Error().stack.includes("/modules/npc-affinity/")) return on(hook, listener, options);
        (globalThis.listeners[hook] ??= []).push(listener);
        const timed = (...args) => {
          const start = performance.now();
          try {
            return listener(...args);
          } finally {
            globalThis.spent[hook] = (globalThis.spent[hook] ?? 0) + performance.now() - start;
          }
        };
        return on(hook, timed, options);
      };
    },
  });
}

/** Nanoseconds in the module's listeners for a tick with nothing due, for each of several batches. */
export function timeTicks() {
  const TICKS = 2_000_000;
  const { worldTime } = game.time;
  return Array.from({ length: 9 }, () => {
    const start = performance.now();
    for (let tick = 0; tick < TICKS; tick++)
      for (const listener of globalThis.listeners.updateWorldTime) listener(worldTime + (tick & 63));
    return ((performance.now() - start) * 1e6) / TICKS;
  });
}

/** Milliseconds from the click until the frame after the one that holds the board's cells or portraits. */
export async function timePaint([button, content]) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await new Promise((resolve) => setTimeout(resolve, 500));
  const drawn = new Promise((resolve) =>
    new MutationObserver(() => document.querySelector(content) && resolve()).observe(document.body, {
      childList: true,
      subtree: true,
    }),
  );
  const start = performance.now();
  document.querySelector(button).click();
  await drawn;
  await frame();
  return performance.now() - start;
}

/** Milliseconds for each redraw of a sheet, with the browser's style and layout. */
export async function timeSheet() {
  const { sheet } = game.actors.getName("Running");
  const times = [];
  for (let draw = 0; draw < 41; draw++) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    // An ApplicationV1 sheet gives no promise. The module's own listener comes before this one.
    const drawn = new Promise((resolve) => {
      Hooks.once(
        sheet instanceof foundry.applications.api.ApplicationV2 ? "renderActorSheetV2" : "renderActorSheet",
        resolve,
      );
    });
    const start = performance.now();
    await Promise.all([sheet.render(true), drawn]);
    void document.body.offsetHeight;
    times.push(performance.now() - start);
  }
  const faces = document.querySelector(".npc-affinity-strip")?.shadowRoot.querySelectorAll(".aff-face").length;
  if (game.modules.get("npc-affinity") && faces !== 6)
    throw new Error("The strip was not on the sheet that was timed.");
  await sheet.close();
  return times;
}

/** Bytes sent to the NPC for setting a degree and for a check, and to chat for that check's card and result. */
export async function weighChanges() {
  const { api } = game.modules.get("npc-affinity");
  const [npc, hero] = ["Settled", "Hero 1"].map((name) => game.actors.getName(name));
  const bytes = async (change) => {
    sandbox.resetStats();
    await change();
    return sandbox.writes.filter(({ type }) => type === "Actor").reduce((sum, write) => sum + write.bytes, 0);
  };
  const set = await bytes(() => api.set(npc, hero, "dislike"));
  const check = await bytes(() => api.check(npc, hero, { skill: "diplomacy", bonus: 30 }));
  return { set, check, card: sandbox.stats.bytes - check };
}

/** The writes, beyond the clock's own, when every temporary degree lapses, is rewound, and lapses again. */
export async function countTimeWrites() {
  sandbox.resetStats();
  for (const seconds of [86_400, -86_400, 86_400]) await game.time.advance(seconds);
  await sandbox.settled();
  return sandbox.stats.writes - 3;
}
