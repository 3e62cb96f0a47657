// Gives each fact an id that no other has, for the API. A copy of an actor has the original's facts under the same ids,
// and so has each of an actor's unlinked tokens, but revealing one guard's secret must not reveal another's.
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type AffinityDocument, allTokens, keyOf } from "../../store/flags/documents.ts";
import { baseFlags, ownFlags } from "../../store/flags/flags.ts";
import { hash32 } from "../../store/schemas/hashes.ts";
import { documentsWith } from "../people/lists.ts";
import { storedFactsOf } from "./facts.ts";
import { PROFILE_LINES } from "./profile.ts";
import { FACTS } from "./record-kinds.ts";

/**
 * Tells whether a fact was written on this very document, though Save to actor may have moved it to a token's actor. It
 * reads raw flags, since players may not read a fact.
 */
const wasWrittenOn = (doc: AffinityDocument, id: string): boolean =>
  [ownFlags(doc), baseFlags(doc)].some((flags) => peek(flags, FACTS.name, id, 0, "value", "on") === keyOf(doc));

/** Gives a fact's id as the API has it. That is its own id where it was written, and is made from it anywhere else. */
export const publicIdOf = (doc: AffinityDocument, id: string): string =>
  wasWrittenOn(doc, id) ? id : `${id}${hash32(keyOf(doc))}`;

/** @throws {Refusal} If no fact has this id. */
export function findFact(publicId: string): { doc: AffinityDocument; factId: string } {
  const holders = [...documentsWith(FACTS), ...documentsWith(PROFILE_LINES)];
  const writer = holders.find((doc) => wasWrittenOn(doc, publicId));
  if (writer) return { doc: writer, factId: publicId };
  const followers = allTokens().filter(
    ({ actorLink, baseActor }) => !actorLink && holders.some((doc) => doc === baseActor),
  );
  for (const doc of [...holders, ...followers.flatMap(({ actor }) => actor ?? [])]) {
    const fact = storedFactsOf(doc).find(({ id }) => publicIdOf(doc, id) === publicId);
    if (fact) return { doc, factId: fact.id };
  }
  throw new Refusal("unknownFact");
}
