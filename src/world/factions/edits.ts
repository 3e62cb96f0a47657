// Makes, renames and deletes factions, which changes their journal entries, and has people join and leave them.
import { enqueue } from "../../host/queue.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { serializeMemberships } from "../../rules/engine/factions.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import type { Membership } from "../../rules/engine/state.ts";
import { attitudePath, type RecordContent, type RecordPath } from "../../rules/log/records.ts";
import { wasRemovedForGood } from "../../store/archive/items.ts";
import { commitInTurns, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { type Change, commit, type CommitOptions, dryRun, requirePossible } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { liveOrArchivedAt, type Person } from "../../store/flags/documents.ts";
import { keysAt, ownFlags } from "../../store/flags/flags.ts";
import { blankFaction, createJournals, factionJournal } from "../../store/records/journals.ts";
import { hash64 } from "../../store/schemas/hashes.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { makeOldFactionJournals } from "../../store/upgrade/upgrade.ts";
import { plainName } from "../../words/plain-name.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import type { Emblem } from "../people/heraldry.ts";
import { membershipsOf } from "../people/memberships.ts";
import { EMBLEM, FACTION_NAME, LISTED } from "../people/record-kinds.ts";
import { roleOf } from "../people/roles.ts";
import { factionNamed, factionsNamed, requireFaction } from "./find.ts";
import { emblemDesigner } from "./profile.ts";

/** Trims a faction's name, and refuses it if it is empty or belongs to any faction but the one with this id. */
function validateName(typed: unknown, id?: string): string {
  if (typeof typed !== "string") throw new Refusal("notText", { field: "name" });
  const name = typed.trim();
  requireLength("name", name);
  const isTaken = factionsNamed(name).some((other) => other.id !== id && plainName(other.name) === plainName(name));
  if (!name || isTaken) throw new Refusal("nameTaken", { name });
  return name;
}

/** Runs a GM's edit after all earlier edits to factions, so that two quick requests cannot take the same name. */
const inFactionQueue = (work: () => Promise<Change>): Promise<Change> =>
  enqueue("factions", async () => {
    requireGm();
    await makeOldFactionJournals();
    return work();
  });

/**
 * Gives a new faction's records. It starts Neutral toward itself, so that an unfriendly default does not turn its
 * members against each other.
 */
export const newFactionRecords = (id: string, emblem: Emblem): Record<RecordPath, RecordContent> => ({
  [LISTED.path()]: { value: true },
  ...EMBLEM.put(emblem),
  [attitudePath(factionKey(id))]: { value: { permanent: "neutral" } },
});

/**
 * Gives the id for a new faction's journal entry. It comes from the name, so two GMs who make the same faction at once
 * make one. An entry that is there but has never been changed is such a faction, still being made.
 */
export function newFactionId(name: string): string {
  for (let count = 0; ; count++) {
    const id = `fac${hash64(`${game.world.id} ${plainName(name)} ${count}`)}`;
    const doc = liveOrArchivedAt(factionKey(id));
    if (wasRemovedForGood(factionKey(id))) continue;
    if (!doc || (factionJournal(id) && keysAt(ownFlags(doc), "log").length === 0)) return id;
  }
}

export const addFaction = (name: string): Promise<Change> =>
  inFactionQueue(async () => {
    const id = newFactionId(validateName(name));
    const put = newFactionRecords(id, emblemDesigner()(name));
    await createJournals([blankFaction(id, validateName(name))]);
    return commit(requireFaction(id), [], { cause: "factionAdded", put });
  });

export const renameFaction = (id: string, name: string): Promise<Change> =>
  inFactionQueue(async () =>
    commit(requireFaction(id), [], { cause: "factionRenamed", put: FACTION_NAME.put(validateName(name, id)) }),
  );

/** Deletes a faction by marking it as removed. Its members keep its id, so that Undo gives them their faction back. */
export const removeFaction = (id: string): Promise<Change> =>
  inFactionQueue(async () => commit(requireFaction(id), [], { cause: "factionRemoved", put: LISTED.put(null) }));

/** Turns an NPC's list of memberships into the new list. */
export type MembershipEdit = (memberships: readonly Membership[]) => readonly Membership[];

/**
 * Joins a faction, after the NPC's other factions. An existing membership keeps its place, and also its secrecy unless
 * `isSecret` is given.
 */
export const joinEdit =
  (id: string, isSecret?: boolean): MembershipEdit =>
  (memberships) => {
    const secret = isSecret ?? memberships.find((membership) => membership.id === id)?.secret;
    const joined = { id, ...(secret && { secret }) };
    const isMember = memberships.some((membership) => membership.id === id);
    if (!isMember) return [...memberships, joined];
    return memberships.map((membership) => (membership.id === id ? joined : membership));
  };

export const leaveEdit =
  (id: string): MembershipEdit =>
  (memberships) =>
    memberships.filter((membership) => membership.id !== id);

/** Puts a faction first, which makes it the one that the NPC follows. It joins the faction if need be. */
export const followEdit =
  (id: string): MembershipEdit =>
  (memberships) => [memberships.find((membership) => membership.id === id) ?? { id }, ...leaveEdit(id)(memberships)];

export const membershipCommands = (npc: Person, edit: MembershipEdit): Command[] => [
  { type: "traits", traits: { faction: serializeMemberships(edit(membershipsOf(npc))) } },
];

export const editMemberships = (npc: Person, edit: MembershipEdit, options?: CommitOptions): Promise<Change> =>
  commit(npc, () => membershipCommands(npc, edit), options);

/** Has an NPC or a character join a faction by its name. If there is no such faction, it is made as part of the same change. */
export const joinFaction = (npc: Person, name: string, secret?: boolean): Promise<Change> =>
  inFactionQueue(async () => {
    if (npc.pack || roleOf(npc) !== "character") requireNpc(npc);
    requirePossible(
      npc,
      membershipCommands(npc, (memberships) => memberships),
    );
    const existing = typeof name === "string" && factionNamed(name);
    if (existing) return editMemberships(npc, joinEdit(existing.id, secret));
    const id = newFactionId(validateName(name));
    const put = newFactionRecords(id, emblemDesigner()(name));
    const making = { doc: factionKey(id), cause: "factionAdded", put } as const;
    const joining = { doc: npc, commands: () => membershipCommands(npc, joinEdit(id, secret)) };
    const create = { journals: [blankFaction(id, validateName(name))] };
    const { changes } = throwIfAnyFailed(await commitInTurns([[making], [joining]], { create, isHandover: true }));
    return changes.at(-1) ?? dryRun(npc, []);
  });
