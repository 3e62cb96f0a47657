// Stopwatches. Each function is sent to the page by itself, so it imports nothing.

/**
 * Runs before the page's own scripts. It adds up the time spent in each hook listener that the module registers, in the
 * promises that follow its `ready` listener, and in idle callbacks.
 */
export function timeListeners() {
  const PROMISE_TURNS = 500;
  globalThis.spent = {};
  globalThis.listeners = {};
  globalThis.spentIdle = 0;
  const whenIdle = requestIdleCallback;
  globalThis.requestIdleCallback = (callback) =>
    whenIdle((deadline) => {
      const start = performance.now();
      callback(deadline);
      globalThis.spentIdle += performance.now() - start;
    });
  /** Promises take their turns in order, so these outlast all work that does not wait for the server or a timer. */
  async function timePromises() {
    const start = performance.now();
    for (let turn = 0; turn < PROMISE_TURNS; turn++) await null;
    globalThis.spent.promises = performance.now() - start;
  }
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
            if (hook === "ready") void timePromises();
          }
        };
        return on(hook, timed, options);
      };
    },
  });
}

/** Milliseconds that the module has spent on starting up. The page must have run `timeListeners`. */
export function startUpTime() {
  const { bench, spent } = globalThis;
  bench.assert("init" in spent && "promises" in spent, "The module's start-up was not timed.");
  return Object.values(spent).reduce((sum, time) => sum + time);
}

/** Nanoseconds in the module's listeners for a tick with nothing due, for each of several batches. */
export function timeTicks() {
  const TICKS = 2_000_000;
  const { worldTime } = game.time;
  if (!globalThis.listeners.updateWorldTime) throw new Error("The module has no listener for the clock.");
  return Array.from({ length: 9 }, () => {
    const start = performance.now();
    for (let tick = 0; tick < TICKS; tick++)
      for (const listener of globalThis.listeners.updateWorldTime) listener(worldTime + (tick & 63));
    return ((performance.now() - start) * 1e6) / TICKS;
  });
}

/** Milliseconds from the click until the frame after the one that holds a window's content. */
export async function timePaint([button, content]) {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  await new Promise((resolve) => setTimeout(resolve, 500));
  const drawn = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${content} was not drawn within a minute.`)), 60_000);
    new MutationObserver(() => document.querySelector(content) && resolve()).observe(document.body, {
      childList: true,
      subtree: true,
    });
  });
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
        sheet instanceof foundry.applications.api.ApplicationV2 ? "renderApplicationV2" : "renderActorSheet",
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

/** Milliseconds from each of some texts arriving in a field until after the frame that answers it. */
export async function timeTyping([field, answer, texts]) {
  const { bench } = globalThis;
  const times = [];
  for (const value of texts) {
    await bench.rest();
    bench.watch(answer);
    const start = performance.now();
    Object.assign(document.querySelector(field), { value }).dispatchEvent(new Event("input", { bubbles: true }));
    await bench.redrawn;
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    times.push(performance.now() - start);
  }
  return times;
}
