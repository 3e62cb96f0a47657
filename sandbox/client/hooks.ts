import { host } from "./host.ts";

type Callback = (...args: never[]) => unknown;

interface Listener {
  id: number;
  fn: Callback;
  once: boolean;
}

class Emitter {
  readonly events: Record<string, Listener[]> = {};
  #lastId = 0;

  on(hook: string, fn: Callback, { once = false } = {}): number {
    this.events[hook] = [...(this.events[hook] ?? []), { id: ++this.#lastId, fn, once }];
    return this.#lastId;
  }

  once(hook: string, fn: Callback): number {
    return this.on(hook, fn, { once: true });
  }

  off(hook: string, which: number | Callback): void {
    this.events[hook] = (this.events[hook] ?? []).filter(({ id, fn }) => id !== which && fn !== which);
  }

  /** Stops at a synchronous `false`. */
  call(hook: string, ...args: unknown[]): boolean {
    return (this.events[hook] ?? []).every((listener) => this.#run(hook, listener, args) !== false);
  }

  callAll(hook: string, ...args: unknown[]): true {
    for (const listener of this.events[hook] ?? []) this.#run(hook, listener, args);
    return true;
  }

  #run(hook: string, { id, fn, once }: Listener, args: unknown[]): unknown {
    if (once) this.off(hook, id);
    try {
      return fn(...(args as never[]));
    } catch (error) {
      return host.report(error);
    }
  }
}

export const Hooks = new Emitter();

/** How the core tells the sandbox's own interface to redraw, out of a module's sight. */
export const signals = new Emitter();
