// The head of a person's page, which every tab has: the portrait, the name, the occupation and the factions.
import { pageName } from "../../host/journal.ts";
import { t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { wornAlias } from "../../world/people/aliases.ts";
import { dossierOf } from "../../world/people/dossier.ts";
import { factions } from "../../world/people/factions.ts";
import { isGone, isNpc } from "../../world/people/roles.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type FactionBadgeModel, factionBadges } from "../parts/faction-badge.ts";

export interface HeaderModel {
  name: string;
  img: string | null;
  gone: boolean;
  /** The name of the alias that a character has on. */
  alias: string | null;
  /** Whether the web can show them. It is a GM's, and has nobody from a compendium. */
  isOnWeb: boolean;
  factions: FactionBadgeModel[];
  /** What only an NPC has. */
  npc: {
    key: string;
    occupation: string;
    canJoin: boolean;
    /** The journal entry or page that is linked to the NPC. */
    page: { name: string; missing: boolean } | null;
  } | null;
}

function npcHeader(npc: Person): HeaderModel["npc"] {
  const { calling, page } = dossierOf(npc);
  const name = page ? pageName(page) : null;
  return {
    key: keyOf(npc),
    occupation: calling,
    canJoin: factionBadges(npc).length === 0 && factions().length > 0,
    page: page ? { name: name ?? t("dossier.noPage"), missing: name === null } : null,
  };
}

export const headerModel = (person: Person): HeaderModel => ({
  name: nameOf(person),
  img: person.img,
  gone: isGone(person),
  alias: isNpc(person) ? null : (wornAlias(person)?.name ?? null),
  isOnWeb: game.user.isGM && !person.pack,
  factions: game.user.isGM ? factionBadges(person) : [],
  npc: isNpc(person) ? npcHeader(person) : null,
});
