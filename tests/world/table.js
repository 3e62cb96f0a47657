import { expect, onTestFinished } from "vitest";
import { luck } from "../luck.js";
import { startClient, World } from "./headless.js";

export const MODULE = "npc-affinity";

/** A value from a client's realm, as plain data of this one. */
export const plain = (value) => JSON.parse(JSON.stringify(value));

export const keyOf = (actor) => (actor.token ?? actor).uuid.replaceAll(".", "_");

/** A relation's stored record. */
export const stored = (npc, subject) => plain(npc.flags[MODULE]?.attitudes?.[keyOf(subject)]?.[0] ?? null);

/** A relation's record as format 1 stored it. */
export function formerRecord(attitude) {
  const blank = {
    permanent: null,
    temporary: null,
    resentful: false,
    until: null,
    marks: [],
    lies: [],
    chemistry: null,
  };
  return { v: 1, name: "", attitude: { ...blank, ...attitude }, history: [], undo: null };
}

export const storeAsReleased = (npc, subject, attitude) =>
  npc.setFlag(MODULE, `relations.${keyOf(subject)}`, [formerRecord(attitude)]);

/** Resolves to the error that some work is refused with. */
export async function refusal(work) {
  try {
    await work();
  } catch (error) {
    return error;
  }
  throw new Error("It was not refused.");
}

/** A client with a name for each of the demo's people, and shorthands for what tests do most. */
function seat(realm, leave) {
  const { game, sandbox, api } = realm;
  const token = (name) => game.scenes.contents[0]?.tokens.getName(name);
  const people = {
    aria: () => game.actors.getName("Aria"),
    borin: () => game.actors.getName("Borin"),
    cass: () => game.actors.getName("Cass"),
    marta: () => game.actors.getName("Marta the Innkeeper"),
    silas: () => game.actors.getName("Silas the Fence"),
    brannoc: () => game.actors.getName("Old Brannoc"),
    guard: () => game.actors.getName("Guard"),
    doorGuard: () => token("Door Guard").actor,
    barGuard: () => token("Bar Guard").actor,
  };
  for (const [name, get] of Object.entries(people)) Object.defineProperty(realm, name, { get });
  return Object.assign(realm, {
    leave,
    token,
    set: (name, value) => game.settings.set(MODULE, name, value),
    told: () => sandbox.notifications.map(({ message }) => message).join("\n"),
    say: (line) => realm.ui.chat.processMessage(line),
    check(npc, roller, faces, options = {}) {
      sandbox.dice(faces);
      return api.check(npc, roller, { skill: "diplomacy", ...options });
    },
    /** The result that the latest card holds for an NPC. */
    result: (npc, message = game.messages.contents.at(-1)) =>
      plain(message.flags[MODULE].results?.[keyOf(npc)]?.[0] ?? null),
  });
}

/** A world of its own for one test, which fails if a hook throws in any of its clients. */
export function openTable({ demo = true, ...platform } = {}) {
  const world = new World({ demo, ...platform });
  const clients = new Set();
  const errors = [];
  let writes = 0;
  onTestFinished(() => expect(errors).toEqual([]));
  return {
    world,
    /**
     * With `dropsAfter`, the connection is lost once that many writes have been stored, and `dropped` then resolves.
     * With `holds`, the first write that it accepts waits, with all behind it, from when `held` resolves until `release`.
     */
    async join(user = "Gamemaster", { dropsAfter = Infinity, holds = () => false, ...options } = {}) {
      let connection;
      let client;
      const signals = {};
      const [dropped, held] = ["drop", "hold"].map((name) => new Promise((resolve) => (signals[name] = resolve)));
      let writesLeft = dropsAfter;
      let waiting = null;
      let hasHeld = false;
      function leave() {
        clients.delete(client);
        connection.close();
        signals.drop();
      }
      function deliver(text) {
        const { operation } = JSON.parse(text);
        const isWrite = !["ping", "targets"].includes(operation.action);
        if (isWrite && !hasHeld && holds(operation)) {
          hasHeld = true;
          waiting = [];
          signals.hold();
        }
        if (waiting) return void waiting.push(text);
        if (isWrite && writesLeft-- <= 0) return leave();
        writes += Number(isWrite);
        connection.receive(text);
      }
      const transport = {
        send: (text) => setImmediate(deliver, text),
        listen: (receive) => (connection = world.connect(user, (text) => setImmediate(receive, text))),
      };
      client = seat(await startClient(transport, { errors, luck, ...options }), leave);
      if (writesLeft >= 0) clients.add(client);
      return Object.assign(client, {
        dropped,
        held,
        dropAfter: (count) => (writesLeft = count),
        release() {
          const texts = waiting;
          waiting = null;
          texts.forEach(deliver);
        },
      });
    },

    async settled() {
      // One write may lead to another, as a deletion does to the archive's.
      for (let before = -1; before !== writes;) {
        before = writes;
        for (const client of [...clients, ...clients]) await client.sandbox.settled();
      }
    },
  };
}
