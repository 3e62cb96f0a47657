// The controls for one NPC's membership of one faction. They appear on the faction's page and in the NPC's details.
import { t } from "../../host/text.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { DEFAULT, PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import { editMemberships, followEdit, joinEdit, leaveEdit, type MembershipEdit } from "../../world/factions/edits.ts";
import { movesWithFaction } from "../../world/factions/members.ts";
import { party } from "../../world/people/lists.ts";
import { factionFollowedBy, membershipsOf } from "../../world/people/memberships.ts";
import { nameOf, peopleText } from "../../world/visibility/names.ts";
import { npcAt } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";

/** The model of person-window/membership.hbs. */
export interface MembershipModel {
  npc: string;
  id: string;
  secret: boolean;
  /** How far the NPC follows this faction. It is null if another of their factions comes first. */
  follows: { text: string; hint: string } | null;
  labels: { secret: string; follow: string; leave: string };
}

/** Says whether an NPC takes all, some or none of their first faction's attitudes toward the party and its ties. */
function followsModel(npc: Person, { id, name: faction, degrees }: Faction): MembershipModel["follows"] {
  const subjects = [...new Set([...subjectsOf(PARTY), ...Object.keys(degrees), DEFAULT])];
  const own = subjects.filter((toward) => unlessUnreadable(() => !movesWithFaction(npc, id, toward)));
  const names = { name: nameOf(npc), faction };
  if (own.length === 0) return { text: t("factions.followed"), hint: t("factions.follows", names) };
  if (own.includes(DEFAULT)) return { text: t("factions.own"), hint: t("factions.ownDefault", names) };
  const isOwnTowardParty = party().length > 0 && subjectsOf(PARTY).every((subject) => own.includes(subject));
  return {
    text: t(isOwnTowardParty ? "factions.own" : "factions.partly"),
    hint: t("factions.ownToward", { ...names, subjects: peopleText(own) }),
  };
}

export function membershipModel(npc: Person, faction: Faction): MembershipModel {
  const { id } = faction;
  const names = { name: nameOf(npc), faction: faction.name };
  return {
    npc: keyOf(npc),
    id,
    secret: membershipsOf(npc).some((membership) => membership.id === id && membership.secret),
    follows: factionFollowedBy(npc)?.id === id ? followsModel(npc, faction) : null,
    labels: {
      secret: t("factions.secretHint", names),
      follow: t("factions.followHint", names),
      leave: t("factions.leave", names),
    },
  };
}

const onRow =
  (edit: (id: string, control: Control) => MembershipEdit): ViewAction =>
  (control) =>
    editMemberships(npcAt(control), edit(dataAt(control, "faction"), control));

export const membershipActions: Record<string, ViewAction> = {
  secret: onRow((id, { checked }) => joinEdit(id, checked)),
  followFaction: onRow(followEdit),
  leave: onRow(leaveEdit),
};
