// Implements the public API that `api/types.ts` describes. Each method checks its arguments, and calls the same
// operation as the module's own windows do.
import { idOf, idOfBulkChange } from "./api/change-ids.ts";
import { intrigueMethods } from "./api/intrigue.ts";
import { awardOf, pointsMethods } from "./api/points.ts";
import {
  isAliasRef,
  isFactionRef,
  keyEvenIfDeleted,
  logSubjectKey,
  personSubjectKey,
  resolveDocument,
  resolveStory,
  resolveSubjectKey,
  subjectKeyFor,
} from "./api/references.ts";
import type { AliasRef, Api, ChangeId, DegreeOptions, PersonOrFaction, Subject } from "./api/types.ts";
import { degreeName, localiseRefusal } from "./host/text.ts";
import { requireInRange, requireOneOf } from "./rules/basics/limits.ts";
import { Refusal } from "./rules/basics/refusal.ts";
import type { Command } from "./rules/engine/reduce.ts";
import { standing } from "./rules/engine/standing.ts";
import { commit, requirePossible } from "./store/commit/commit.ts";
import { requireGm } from "./store/commit/permission.ts";
import { type AffinityDocument, isActor, keyOf, type Person, uuidOf } from "./store/flags/documents.ts";
import { loadState } from "./store/load.ts";
import { undoLatest } from "./store/undo/targets.ts";
import { redoChange, undoChange } from "./store/undo/undo.ts";
import { registerAdapter } from "./systems/active.ts";
import { requireAliasNamed } from "./world/aliases/edits.ts";
import { revealLieCommand } from "./world/attitudes/follow-ups.ts";
import { commitRelation, otherEnd, type RelationCommands } from "./world/attitudes/ties.ts";
import { PARTY, stepCommands, subjectsOf } from "./world/attitudes/toward.ts";
import { forecast, rollCheck } from "./world/checks/roll.ts";
import { rulesContext } from "./world/clock/rules-context.ts";
import { recordDeed } from "./world/deeds/record.ts";
import { joinFaction } from "./world/factions/edits.ts";
import { rollAffinity, rollChemistry } from "./world/first-impressions/first-impressions.ts";
import { logRows } from "./world/history/log-rows.ts";
import { shareOnlyReason, shareReason } from "./world/history/reasons.ts";
import { seenStanding } from "./world/knowledge/beliefs.ts";
import { unmask } from "./world/knowledge/masks.ts";
import { introduce } from "./world/knowledge/meet.ts";
import { giveReading } from "./world/knowledge/readings.ts";
import type { Alias } from "./world/people/aliases.ts";
import { markRoleOrGone } from "./world/people/mark.ts";
import { type PersonRef, requirePerson } from "./world/people/people.ts";
import { isNpc, ROLES } from "./world/people/roles.ts";
import { degreeNamed } from "./world/rule-sets/names.ts";
import { samePerson } from "./world/same-person/merge.ts";
import { onAdapterChanged } from "./world/upkeep.ts";
import { nameOf } from "./world/visibility/names.ts";

const personOrAlias = (ref: PersonRef | AliasRef): Person | Alias =>
  isAliasRef(ref) ? requireAliasNamed(requirePerson(ref.of), ref.alias) : requirePerson(ref);

const personOrAliasKey = (ref: PersonRef | AliasRef): string =>
  isAliasRef(ref) ? resolveSubjectKey(ref) : personSubjectKey(ref);

/** Commits a command that needs nothing but its subject. */
async function commitToward(
  type: "interact" | "endConversation" | "outOfSight",
  who: PersonRef,
  subject: PersonRef | AliasRef,
): Promise<ChangeId> {
  const npc = requirePerson(who);
  const key = isAliasRef(subject) ? subjectKeyFor(npc, subject) : personSubjectKey(subject);
  return idOf(await commit(npc, [{ type, subject: key }]));
}

/** Does the work that `set` and `shift` share: checks their options, and commits the commands that each makes. */
async function changeDegree(
  npc: PersonOrFaction,
  subject: Subject,
  options: DegreeOptions | undefined,
  commandsFor: (doc: AffinityDocument, subject: string, temporary: boolean, seconds?: number) => Command[],
): Promise<ChangeId> {
  const { temporary, seconds: givenSeconds, label } = options ?? {};
  const doc = resolveDocument(npc);
  const key = subjectKeyFor(doc, subject);
  const seconds = givenSeconds == null ? undefined : requireInRange("seconds", givenSeconds);
  if (label != null && typeof label !== "string") throw new Refusal("notText", { field: "label" });
  if (label != null && !otherEnd(doc, key)) throw new Refusal("noTie");
  requirePossible(doc, [{ type: "interact", subject: key }]);
  const relationCommands: RelationCommands = (from, to) => [
    ...commandsFor(from, to, Boolean(temporary || seconds), seconds),
    ...(label == null ? [] : [{ type: "label", subject: to, label } as const]),
  ];
  return idOf(await commitRelation(doc, key, relationCommands, { ...options }));
}

const methods: Api = {
  get(npc, subject) {
    if (!game.user.isGM && [npc, subject].some(isFactionRef)) return null;
    const doc = resolveDocument(npc);
    const key = isAliasRef(subject) ? subjectKeyFor(doc, subject) : keyOf(resolveDocument(subject));
    const seen = isActor(doc) ? seenStanding(doc, key) : standing(loadState(doc, key), key, rulesContext());
    return seen && { ...seen, label: degreeName(seen.degree) };
  },

  set: (npc, subject, degree, options) =>
    changeDegree(npc, subject, options, (_doc, key, temporary, seconds) => [
      { type: "set", subject: key, ...degreeNamed(degree), temporary, seconds },
    ]),

  shift: (npc, subject, steps, options) =>
    changeDegree(npc, subject, options, (doc, key, temporary, seconds) =>
      stepCommands(doc, key, requireInRange("steps", steps), temporary, seconds ?? 0),
    ),

  async setDefault(npc, degree, options) {
    const doc = resolveDocument(npc);
    if (isActor(doc) && !isNpc(doc)) throw new Refusal("notNpc", { name: nameOf(doc) });
    const { degree: defaultDegree = null, asStep = false } = degree === null ? {} : degreeNamed(degree);
    return idOf(
      await commit(doc, [{ type: "traits", traits: { default: defaultDegree }, asStep }], { reason: options?.reason }),
    );
  },

  rollAffinity: async (npc, subject, options) =>
    rollAffinity(requirePerson(npc), requirePerson(subject), { ...options }),
  rollChemistry: async (actor, subject, options) =>
    rollChemistry(requirePerson(actor), requirePerson(subject), { ...options }),
  check: async (npc, roller, options) => rollCheck([requirePerson(npc)], requirePerson(roller), { ...options }),
  odds: (npc, roller, options) => forecast(requirePerson(npc), requirePerson(roller), { ...options }).odds,
  interact: (npc, subject) => commitToward("interact", npc, subject),
  async endConversation(npc, subject) {
    if (subject !== undefined) return commitToward("endConversation", npc, subject);
    return idOf(await commit(requirePerson(npc), [{ type: "endConversation" }]));
  },
  outOfSight: (npc, subject) => commitToward("outOfSight", npc, subject),
  async revealLie(who, subject) {
    const npc = requirePerson(who);
    const liar = personOrAliasKey(subject);
    return idOf(await commit(npc, () => [revealLieCommand(npc, liar)]));
  },
  async undo(npc, subject) {
    const doc = resolveDocument(npc);
    return (await undoLatest(doc, subjectKeyFor(doc, subject))).id;
  },
  async undoChange(id) {
    const { undone, left } = await undoChange(String(id));
    return { undone: undone.map(uuidOf), left: left.map(uuidOf) };
  },
  async redoChange(id) {
    const { redone, left } = await redoChange(String(id));
    return { redone: redone.map(uuidOf), left: left.map(uuidOf) };
  },

  async log(filter) {
    const { npc, subject, text, all } = filter ?? {};
    return logRows({
      npc: npc == null ? undefined : resolveStory(npc),
      subject: subject == null ? undefined : logSubjectKey(subject),
      text: String(text ?? ""),
      all: Boolean(all),
    });
  },
  async shareReason(id, shared = true, relation) {
    requireGm();
    if (relation?.npc == null) return idOfBulkChange(await shareOnlyReason(String(id), Boolean(shared)));
    const { npc, subject, alias } = relation;
    const toward = alias == null ? subject : { alias, of: subject as PersonRef };
    const beside = [toward == null ? null : logSubjectKey(toward)];
    return idOfBulkChange(await shareReason(resolveStory(npc), String(id), Boolean(shared), beside));
  },
  introduce: async (npc, characters) =>
    idOfBulkChange(await introduce([requirePerson(npc)], characters && [characters].flat().map(requirePerson))),
  unmask: async (npc) => idOfBulkChange(await unmask(requirePerson(npc))),
  async giveReading(npc, character, options) {
    const { degree, subject } = options ?? {};
    const reading = {
      degree: degree == null ? undefined : degreeNamed(degree).degree,
      subject: subject == null ? undefined : personOrAlias(subject),
    };
    return idOf(await giveReading(requirePerson(character), requirePerson(npc), reading));
  },
  async mark(actor, marks) {
    const { role, gone } = marks ?? {};
    const checked = {
      role: role == null ? role : requireOneOf("role", ROLES, role),
      gone: gone == null ? undefined : Boolean(gone),
    };
    return idOfBulkChange(await markRoleOrGone([requirePerson(actor)], checked));
  },
  samePerson: async (old, now) => idOfBulkChange(await samePerson(keyEvenIfDeleted(old), requirePerson(now))),
  joinFaction: async (npc, name, options) =>
    idOf(await joinFaction(requirePerson(npc), name, options?.secret == null ? undefined : Boolean(options.secret))),

  async recordDeed(deed) {
    requireGm();
    const { doers = PARTY, text, effects = [], shared } = { ...deed };
    const checked = {
      doers: doers === PARTY ? subjectsOf(PARTY) : [doers].flat().map(personOrAliasKey),
      effects: [effects].flat().map((effect) => ({
        who: keyOf(resolveDocument(effect?.who)),
        steps: effect.points == null ? requireInRange("steps", effect.steps) : (effect.steps ?? null),
        ...(effect.points != null && { award: awardOf(effect.points, effect.sized) }),
        delay: effect.delay ?? 0,
      })),
    };
    return idOfBulkChange(await recordDeed({ ...checked, text, shared: Boolean(shared) }));
  },

  ...intrigueMethods,
  ...pointsMethods,

  // The import's parsers are large and rarely used, so they are loaded on demand.
  exportData: async (format) => (await import("./world/import-export/operations.ts")).exportData(format),
  importData: async (text, options) =>
    (await import("./world/import-export/operations.ts")).importData(text, { ...options }),
  async registerAdapter(adapter) {
    registerAdapter(adapter);
    onAdapterChanged();
  },
};

function rethrow(error: unknown): never {
  throw localiseRefusal(error);
}

/** Wraps a method so that any refusal which it throws or rejects with has a message in the user's language. */
function withLocalisedRefusals(method: (...args: unknown[]) => unknown): typeof method {
  return (...args) => {
    try {
      const result = method(...args);
      return result instanceof Promise ? result.catch(rethrow) : result;
    } catch (error) {
      return rethrow(error);
    }
  };
}

export const api = Object.freeze(
  Object.fromEntries(Object.entries(methods).map(([name, method]) => [name, withLocalisedRefusals(method)])),
) as unknown as Api;
