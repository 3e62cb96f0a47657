// The controls for one person's membership of one faction. They appear on the faction's page and in the person's details.
import { t } from "../../host/text.ts";
import type { Faction } from "../../rules/engine/state.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadState, unlessUnreadable } from "../../store/load.ts";
import { DEFAULT, PARTY, subjectsOf } from "../../world/attitudes/toward.ts";
import { editMemberships, followEdit, joinEdit, leaveEdit, type MembershipEdit } from "../../world/factions/edits.ts";
import { movesWithFaction } from "../../world/factions/members.ts";
import { saveTitle, titleOf } from "../../world/factions/titles.ts";
import { factionFollowedBy, membershipsOf, publicFactionOf } from "../../world/people/memberships.ts";
import { isNpc } from "../../world/people/roles.ts";
import { summariseRelation } from "../../world/summaries/attitude-summary.ts";
import { nameOf, peopleText } from "../../world/visibility/names.ts";
import { npcAt } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";

/** The model of person-window/membership.hbs. */
export interface MembershipModel {
  npc: string;
  id: string;
  secret: boolean;
  title: string;
  /** Whether this faction comes first, and so is the one whose attitudes the NPC takes. */
  isFirst: boolean;
  /** Where the NPC's attitude toward the party comes from. */
  source: { text: string; hint: string; isOwn: boolean };
  labels: { title: string; secret: string; follow: string; leave: string };
}

/** Says whether an NPC's attitude toward the party is their own, partly so, or that of their first faction. */
function sourceModel(npc: Person, shown: Faction, { id, name: faction, degrees }: Faction): MembershipModel["source"] {
  const isTemporary = (toward: string): boolean =>
    toward !== DEFAULT && summariseRelation(loadState(npc, toward), toward).temporary;
  const isOwn = (toward: string): boolean => !movesWithFaction(npc, id, toward) || isTemporary(toward);
  const characters = subjectsOf(PARTY);
  const own = [...new Set([...characters, ...Object.keys(degrees), DEFAULT])].filter((toward) =>
    unlessUnreadable(() => isOwn(toward)),
  );
  const names = { name: nameOf(npc), faction };
  if (own.includes(DEFAULT)) return { text: t("factions.own"), hint: t("factions.ownDefault", names), isOwn: true };

  const hint =
    own.length > 0 ? t("factions.ownToward", { ...names, subjects: peopleText(own) }) : t("factions.follows", names);
  const ownCount = characters.filter((character) => own.includes(character)).length;
  if (ownCount === 0)
    return { text: t(shown.id === id ? "factions.same" : "factions.sameAs", names), hint, isOwn: false };
  return { text: t(ownCount === characters.length ? "factions.own" : "factions.partly"), hint, isOwn: true };
}

/** Says whether others treat a character as one of this faction, which they do of the first that is no secret. */
function characterSource(character: Person, { key, name: faction }: Faction): MembershipModel["source"] {
  const names = { name: nameOf(character), faction };
  const hint = t(publicFactionOf(keyOf(character)) === key ? "factions.treatedAs" : "factions.notTreatedAs", names);
  return { text: t("factions.character"), hint, isOwn: false };
}

export function membershipModel(npc: Person, faction: Faction): MembershipModel {
  const { id } = faction;
  const names = { name: nameOf(npc), faction: faction.name };
  const first = factionFollowedBy(npc) ?? faction;
  return {
    npc: keyOf(npc),
    id,
    secret: membershipsOf(npc).some((membership) => membership.id === id && membership.secret),
    title: titleOf(npc, id),
    isFirst: first.id === id,
    source: isNpc(npc) ? sourceModel(npc, faction, first) : characterSource(npc, faction),
    labels: {
      title: t("factions.titleLabel", names),
      secret: t("factions.secretHint", names),
      follow: t(isNpc(npc) ? "factions.followHint" : "factions.firstHint", names),
      leave: t("factions.leave", names),
    },
  };
}

const onRow =
  (edit: (id: string, control: Control) => MembershipEdit): ViewAction =>
  (control) =>
    editMemberships(npcAt(control), edit(dataAt(control, "faction"), control));

export const membershipActions: Record<string, ViewAction> = {
  title: (control) => saveTitle(npcAt(control), dataAt(control, "faction"), control.value),
  secret: onRow((id, { checked }) => joinEdit(id, checked)),
  followFaction: onRow(followEdit),
  leave: onRow(leaveEdit),
};
