import type { Operation, Packet, Welcome } from "../common/protocol.ts";
import { host } from "./host.ts";
import { stats, writeLog } from "./probe.ts";

export interface Interference {
  count: number;
  /** A document name, or "Setting". Without it every write is caught. */
  type?: string;
  /** Awaited before the write is sent; a rejection refuses it. */
  run(): Promise<void>;
}

export const interferences: Interference[] = [];

const pending = new Map<number, { resolve(result: unknown): void; reject(error: Error): void }>();
let lastId = 0;
let outbox = Promise.resolve();
let start = (): void => {};

const byteLength = (text: string): number => encodeURIComponent(text).replace(/%../g, ".").length;

export function request(operation: Operation): Promise<unknown> {
  const id = ++lastId;
  const text = JSON.stringify({ id, operation });
  let interference: Interference | undefined;
  if (operation.action !== "ping" && operation.action !== "targets") {
    const type =
      operation.action === "setting" ? "Setting" : operation.action === "delta" ? "Actor" : operation.address.type;
    const bytes = byteLength(text);
    stats.writes += 1;
    stats.bytes += bytes;
    writeLog.push({ type, action: operation.action, bytes });
    interference = interferences.find((rule) => rule.count > 0 && (rule.type ?? type) === type);
    if (interference) interference.count -= 1;
  }
  return new Promise((resolve, reject) => {
    // One socket keeps its order, so a delayed write holds up those behind it.
    outbox = outbox
      .then(() => interference?.run())
      .then(() => {
        pending.set(id, { resolve, reject });
        host.transport.send(text);
      })
      .catch(reject);
  });
}

/** Resolves with the world as it is now. Later packets wait for `resume`, so that none is lost during start-up. */
export function connect(apply: (packet: Exclude<Packet, Welcome>) => unknown): Promise<Welcome> {
  const dispatch = (packet: Exclude<Packet, Welcome>): void => {
    const id = "id" in packet ? (packet.id ?? 0) : 0;
    const waiting = pending.get(id);
    pending.delete(id);
    if (packet.kind === "refused") return waiting?.reject(new Error(packet.message));
    try {
      const result = apply(packet);
      waiting?.resolve(result);
    } catch (error) {
      (waiting?.reject ?? host.report)(error as Error);
    }
  };
  let backlog: Exclude<Packet, Welcome>[] | null = [];
  start = (): void => {
    const packets = backlog ?? [];
    backlog = null;
    packets.forEach(dispatch);
  };
  return new Promise((resolve) => {
    host.transport.listen((text) => {
      const packet = JSON.parse(text) as Packet;
      if (packet.kind === "welcome") resolve(packet);
      else if (backlog) backlog.push(packet);
      else dispatch(packet);
    });
  });
}

export const resume = (): void => start();
