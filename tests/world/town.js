// The demo with a guild in it, and a GM who can reach what the windows call.
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable } from "./table.js";

export const insideCode = await bundle("tests/world/inside.js", "iife");

export const DAY = 86_400;
export const [GUILD, WATCH, LANTERN] = ["Guild", "Watch", "Lantern"].map((faction) => ({ faction }));

/** Marta and Brannoc are in the Guild. */
export async function openTown(platform) {
  const table = openTable(platform);
  const join = async (user = "Gamemaster", options = {}) => {
    const client = await table.join(user, { code: insideCode, ...options });
    return Object.assign(client, {
      faction: ({ faction }) => client.game.journal.getName(faction),
      degrees: (holders, subject = client.aria) => holders.map((each) => client.api.get(each, subject).permanent),
      deed: (...effects) =>
        client.api.recordDeed({
          text: "Burned the dye works",
          effects: effects.map(([who, steps, delay]) => ({ who, steps, delay })),
        }),
    });
  };
  const gm = await join();
  for (const npc of [gm.marta, gm.brannoc]) await gm.api.joinFaction(npc, "Guild");
  return { ...table, join, gm };
}

/** Has the server turn down this client's next write to a type of document. */
export function failNext(client, type) {
  const target = type === "Actor" ? client.Actor.implementation : client.JournalEntry.prototype;
  const method = type === "Actor" ? "updateDocuments" : "update";
  target[method] = () => {
    Reflect.deleteProperty(target, method);
    return Promise.reject(new Error("The server is away."));
  };
}

/** Lists the archive as a GM sees it, as in "Silas the Fence: deleted". */
export const archiveOf = ({ inside }) => Array.from(inside.archiveList(), ({ name, why }) => `${name}: ${why}`);
