import { interferences, request } from "./connection.ts";
import { landDice } from "./dice-so-nice.ts";
import { queuedFaces } from "./dice/terms.ts";
import { FAULTS, faults, interactiveRolls, notices, stats, writeLog, type Fault } from "./probe.ts";

interface Scope {
  count?: number;
  type?: string;
}

const held: (() => void)[] = [];

/** The `sandbox` global: a test's handle on this one client. */
export const controls = {
  stats,
  writes: writeLog,
  notifications: notices,
  interactiveRolls,
  landDice,

  dice(faces: number[]): void {
    queuedFaces.push(...faces);
  },

  resetStats(): void {
    for (const key of Object.keys(stats) as (keyof typeof stats)[]) stats[key] = 0;
    writeLog.length = 0;
    notices.length = 0;
    interactiveRolls.length = 0;
  },

  rejectWrites({ count = 1, type }: Scope = {}): void {
    interferences.push({ count, type, run: () => Promise.reject(new Error("The server refused the write.")) });
  },

  holdWrites({ count = Infinity, type }: Scope = {}): void {
    const released = new Promise<void>((resolve) => held.push(resolve));
    interferences.push({ count, type, run: () => released });
  },

  /** Sends the held writes, and stops holding and rejecting. */
  releaseWrites(): void {
    interferences.length = 0;
    for (const release of held.splice(0)) release();
  },

  /** Resolves once this client has heard all that the world has done, and has stopped writing in answer. */
  async settled(): Promise<void> {
    let before;
    do {
      before = stats.writes;
      await request({ action: "ping" });
      await request({ action: "ping" });
    } while (stats.writes !== before);
  },

  break(fault: Fault): void {
    if (!FAULTS.includes(fault)) throw new Error(`There is no fault "${fault}". Choose ${FAULTS.join(", ")}.`);
    faults.add(fault);
  },
};
