// The API's methods for facts, promises and aliases.
import { requireOneOf, requireText } from "../rules/basics/limits.ts";
import { Refusal } from "../rules/basics/refusal.ts";
import { requireGm } from "../store/commit/permission.ts";
import { type AffinityDocument, keyOf } from "../store/flags/documents.ts";
import { holdsAttitudes } from "../store/load.ts";
import { aliasNamed, makeAlias, requireAliasNamed, wearAlias } from "../world/aliases/edits.ts";
import { seeThrough } from "../world/aliases/see-through.ts";
import { PARTY } from "../world/attitudes/toward.ts";
import { addFact, isFieldId, storedFactsOf } from "../world/facts/facts.ts";
import { factsToldTo } from "../world/facts/known.ts";
import { plainText } from "../world/facts/links.ts";
import { findFact, publicIdOf } from "../world/facts/public-ids.ts";
import { revealFacts } from "../world/facts/reveal.ts";
import { requirePerson } from "../world/people/people.ts";
import { isNpc } from "../world/people/roles.ts";
import { addPromise, settlePromise } from "../world/promises/edits.ts";
import {
  allPromises,
  concerns,
  isOverdue,
  promisesOf,
  type RecordedPromise,
  statusOf,
} from "../world/promises/promises.ts";
import { SETTLEMENTS } from "../world/promises/record-kinds.ts";
import { isSpokenOfToProgram } from "../world/visibility/spoken-of.ts";
import { currentViewer } from "../world/visibility/viewer.ts";
import { idOf, idOfBulkChange } from "./change-ids.ts";
import { documentForReading, isAliasRef, isFactionRef, resolveDocument, resolveSubjectKey } from "./references.ts";
import type { FactRow, IntrigueApi, PromiseSide } from "./types.ts";

/** Lists the written facts that this player's characters have been told, with each link as its label. */
function factsKnownHere(doc: AffinityDocument): FactRow[] {
  const viewer = currentViewer();
  return factsToldTo(viewer.characters(), doc, (told) => isSpokenOfToProgram(viewer, doc, told))
    .filter(({ id, faction }) => !faction && !isFieldId(id))
    .map(({ id, label, text }) => ({ id: publicIdOf(doc, id), label, text: plainText(text) }));
}

const isPlayersSide = (side: PromiseSide): boolean =>
  side === PARTY || isAliasRef(side) || (!isFactionRef(side) && !isNpc(requirePerson(side)));

function promisesAbout(who: PromiseSide | null | undefined): readonly RecordedPromise[] {
  if (who == null) return allPromises();
  if (who === PARTY) return allPromises().filter(({ character }) => character === undefined);
  if (isAliasRef(who)) return allPromises().filter((each) => concerns(each, resolveSubjectKey(who)));
  const doc = documentForReading(who);
  if (doc && !holdsAttitudes(doc)) return allPromises().filter((each) => concerns(each, keyOf(doc)));
  const promises = doc ? promisesOf(doc) : [];
  return promises.filter(({ as }) => game.user.isGM || (doc && isSpokenOfToProgram(currentViewer(), doc, as)));
}

export const intrigueMethods: IntrigueApi = {
  addFact: async (who, fact) => idOf(await addFact(resolveDocument(who), { ...fact })),

  async revealFact(id, characters) {
    requireGm();
    const { doc, factId } = findFact(String(id));
    const hearers = characters == null ? undefined : [characters].flat().map(requirePerson);
    return idOfBulkChange(await revealFacts(doc, [factId], hearers));
  },

  async facts(who) {
    const doc = documentForReading(who);
    if (!doc) return [];
    if (!game.user.isGM) return factsKnownHere(doc);
    return storedFactsOf(doc).map(({ id, label, text }) => ({ id: publicIdOf(doc, id), label, text }));
  },

  async addPromise(promise) {
    requireGm();
    const { from, to, text, due, shared } = { ...promise };
    const owedBy = isPlayersSide(from) ? "players" : "holder";
    const [players, holder] = owedBy === "players" ? [from, to] : [to, from];
    if (!isPlayersSide(players) || isAliasRef(holder) || isPlayersSide(holder)) throw new Refusal("badPromise");
    const character = players === PARTY ? undefined : resolveSubjectKey(players);
    return idOf(await addPromise(resolveDocument(holder), { character, owedBy, text, due, shared: Boolean(shared) }));
  },

  async settlePromise(id, status) {
    requireGm();
    const settlement = requireOneOf("status", SETTLEMENTS, status);
    const promise = allPromises().find((each) => each.id === id);
    if (!promise) throw new Refusal("unknownPromise");
    return idOf(await settlePromise(promise, settlement));
  },

  promises: async (filter) =>
    promisesAbout(filter?.who).map((promise) => ({
      id: promise.id,
      text: promise.text,
      status: statusOf(promise),
      due: promise.due ?? null,
      overdue: isOverdue(promise),
    })),

  async wearAlias(who, name) {
    const character = requirePerson(who);
    if (name === null) return idOf(await wearAlias(character, null));
    const isNew = !aliasNamed(character, requireText("alias", name));
    if (isNew && game.user.isGM) return idOfBulkChange(await makeAlias(character, { name }, { wear: true }));
    return idOf(await wearAlias(character, requireAliasNamed(character, name)));
  },

  async seeThrough(npc, character, name) {
    requireGm();
    return idOf(await seeThrough(requirePerson(npc), requireAliasNamed(requirePerson(character), name)));
  },
};
