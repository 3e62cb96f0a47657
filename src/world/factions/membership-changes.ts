// Works out what a change did to an NPC's memberships. An entry holds only what they were before, so what they became
// is read from the next entry, or else from the NPC.
import { listText, t } from "../../host/text.ts";
import { parseMemberships } from "../../rules/engine/factions.ts";
import type { Membership, Traits } from "../../rules/engine/state.ts";
import type { LogEntry } from "../../rules/log/entry.ts";
import { detailPath } from "../../rules/log/records.ts";
import { isJournal } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { factionKey } from "../../store/schemas/keys.ts";
import { membershipsOf } from "../people/memberships.ts";
import { nameAt, type Naming } from "../visibility/names.ts";

const FACTION_PATH = detailPath("faction");

export interface MembershipChange {
  id: string;
  /** `open` and `secret` mean that a membership became so, and `first` that the faction was put first. */
  how: "joined" | "joinedInSecret" | "left" | "open" | "secret" | "first";
}

/** Lists what an entry did to its NPC's memberships. The list is empty if the change does not stand. */
export function membershipChangesBy(log: Log, entry: LogEntry): MembershipChange[] {
  const part = entry.parts[FACTION_PATH];
  if (!part?.before || part.adopted || log.statusToward(entry, null) !== "stands" || isJournal(log.doc)) return [];
  const next = log.laterThan({ ...entry, parts: { [FACTION_PATH]: part } }).at(-1);
  const parse = (stored: unknown): readonly Membership[] => parseMemberships((stored ?? null) as Traits["faction"]);
  const before = parse(part.before.value);
  const after = next ? parse(log.entry(next)?.parts[FACTION_PATH]?.before?.value) : membershipsOf(log.doc);

  const left = before
    .filter(({ id }) => !after.some((membership) => membership.id === id))
    .map(({ id }): MembershipChange => ({ id, how: "left" }));
  const joinedOrAltered = after.flatMap(({ id, secret }): MembershipChange | [] => {
    const old = before.find((membership) => membership.id === id);
    if (!old) return { id, how: secret ? "joinedInSecret" : "joined" };
    if (old.secret === secret) return [];
    return { id, how: secret ? "secret" : "open" };
  });
  const changes = [...left, ...joinedOrAltered];
  return changes.length === 0 && after[0] ? [{ id: after[0].id, how: "first" }] : changes;
}

/** Describes someone's membership changes in a sentence, such as "Marta joined the Guild". */
export function membershipChangesText(
  name: string,
  changes: readonly MembershipChange[],
  naming: Naming = nameAt,
): string {
  const parts = changes.map(({ id, how }) => t(`regrouped.${how}`, { faction: naming(factionKey(id)) }));
  return t("regrouped.line", { name, what: listText(parts) });
}
