// Lists the lies that are still believed anywhere in the world.
import { dequal } from "dequal";
import { cached, cachedByDocument } from "../../host/caches.ts";
import { isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { LIES } from "../attitudes/record-kinds.ts";
import { documentsWith } from "../people/lists.ts";
import { isGone } from "../people/roles.ts";
import { openLies, type ToldLie } from "./lies.ts";

export interface BelievedLie extends ToldLie {
  /** The key of the NPC who believes it. */
  believer: string;
}

const liesBelievedBy = cachedByDocument((npc: Person): ToldLie[] => unlessUnreadable(() => openLies(npc)) ?? []);

/** Lists an NPC's open lies, without those that an unlinked token believes only because its actor does. */
function ownLies(npc: Person): BelievedLie[] {
  const actor = npc.token?.baseActor;
  const inherited = actor ? liesBelievedBy(actor) : [];
  const lies = actor ? (unlessUnreadable(() => openLies(npc)) ?? []) : liesBelievedBy(npc);
  return lies
    .filter((lie) => !inherited.some((other) => dequal(lie, other)))
    .map((lie) => ({ ...lie, believer: keyOf(npc) }));
}

/** Lists every open lie, newest first. Those of the dead, the departed and the deleted can no longer come out. */
export const allOpenLies = cached(["people", "tokens", "actorRecords"], (): readonly BelievedLie[] =>
  documentsWith(LIES)
    .flatMap((doc) => (isActor(doc) && !isGone(doc) ? ownLies(doc) : []))
    .sort((a, b) => b.time - a.time),
);
