// The parts of an NPC's dossier other than their attitudes: what they want, the notes, and the lies that they have been told. A GM
// reads it before playing the NPC.
import { openPage } from "../../host/journal.ts";
import { t } from "../../host/text.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { subjectsRecorded } from "../../store/load.ts";
import { isAliasKey, keyOfUuid } from "../../store/schemas/keys.ts";
import { daysAgoText } from "../../world/clock/calendar.ts";
import { knownLies, openLies, type ToldLie } from "../../world/history/lies.ts";
import { type Dossier, type DossierField, dossierOf, saveDossier } from "../../world/people/dossier.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { fullNameAt, nameAt, nameOf } from "../../world/visibility/names.ts";
import { type LastChangeBar, lastChangeOf } from "../changes/last-change.ts";
import { type EditPlan, planAddRelation, planOrRefusal } from "../changes/plans.ts";
import type { DragPayload } from "../drag-and-drop/drop-zone.ts";
import { openers } from "../navigation/openers.ts";
import type { ViewAction } from "../view/control.ts";

const MAX_LIES = 6;
const CHARACTERS_PER_LINE = 60;

interface LiesModel {
  heading: string;
  icon: string;
  lines: { text: string; told: string }[];
  more: string | false;
}

export interface DossierModel extends Pick<Dossier, "wants" | "notes"> {
  /** How many rows each text needs, for a browser that does not size a field to its content. */
  heights: Record<"wants" | "notes", number>;
  lies: LiesModel[];
}

/**
 * Lists the lies that the NPC has found out ("known") or still believes ("open"). It returns null if there are none.
 */
function liesModel(npc: Person, all: Iterable<ToldLie>, kind: "known" | "open"): LiesModel | null {
  const lies: ToldLie[] = [];
  // One lie more than is shown is enough to tell that there are more.
  for (const lie of all) {
    lies.push(lie);
    if (lies.length > MAX_LIES) break;
  }
  if (lies.length === 0) return null;
  const names = subjectsRecorded(npc);
  return {
    heading: t(kind === "known" ? "dossier.knownLies" : "dossier.openLies"),
    icon: kind === "known" ? "magnifying-glass" : "mask",
    lines: lies.slice(0, MAX_LIES).map(({ label, about, liar, time }) => ({
      text: label || (about ? t("followUp.lieAbout", { name: nameAt(about, names[about]) }) : ""),
      told: t(kind === "known" ? "dossier.foundOut" : "dossier.told", {
        name: isAliasKey(liar) ? fullNameAt(liar) : nameAt(liar, names[liar]),
        when: daysAgoText(time),
      }),
    })),
    more: lies.length > MAX_LIES && t("dossier.moreLies"),
  };
}

const countLines = (text: string): number =>
  text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length || 1) / CHARACTERS_PER_LINE), 0);

export function dossierModel(npc: Person): DossierModel {
  const { wants, notes } = dossierOf(npc);
  return {
    wants,
    notes,
    heights: { wants: countLines(wants), notes: countLines(notes) },
    lies: [liesModel(npc, knownLies(npc), "known"), liesModel(npc, openLies(npc), "open")].filter(
      (lies) => lies !== null,
    ),
  };
}

async function saveField(npc: Person, bar: LastChangeBar, field: DossierField, text: string): Promise<void> {
  const change = await saveDossier(npc, { [field]: text });
  bar.last = lastChangeOf(change, t("dossier.saved", { what: t(`detail.${field}`) })) ?? bar.last;
}

export const dossierActions = (npc: Person, bar: LastChangeBar): Record<string, ViewAction> => ({
  write: ({ dataset, value }) => saveField(npc, bar, dataset.field as DossierField, value),
  unlink: () => saveField(npc, bar, "page", ""),
  openPage: () => openPage(dossierOf(npc).page),
  web: () => openers.board(keyOf(npc)),
});

/**
 * Plans linking a dropped journal entry or page to the dossier, and returns null for any other drop. A faction's entry
 * stands for the faction, so dropping it adds a tie.
 */
export function planPageDrop(npc: Person, bar: LastChangeBar, payload: DragPayload): EditPlan | null {
  if (!isNpc(npc) || !String(payload?.type).startsWith("JournalEntry")) return null;
  const faction = personOrFactionAt(keyOfUuid(String(payload?.uuid)));
  if (faction) return planOrRefusal(() => planAddRelation(npc, faction));
  return {
    text: t("dossier.link", { name: nameOf(npc) }),
    run: () => saveField(npc, bar, "page", String(payload?.uuid)),
  };
}
