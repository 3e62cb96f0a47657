// The attitudes that others hold toward the person whose page is open.
import { t } from "../../host/text.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, type LoadedDocument, loadState, unlessUnreadable } from "../../store/load.ts";
import { hasOwnRelation } from "../../store/records/raw-flags.ts";
import { latestReasons } from "../../world/history/history.ts";
import { peopleWithData } from "../../world/people/lists.ts";
import { isListedNpc } from "../../world/people/roles.ts";
import { summariseRelations } from "../../world/summaries/attitude-summary.ts";
import { distinctNamesOf, nameOf, sortByName } from "../../world/visibility/names.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../attitudes/summary.ts";
import type { Emblem } from "../../world/people/heraldry.ts";
import { emblemAt } from "../parts/faction-badge.ts";

/** How many NPCs with a tie to an NPC are listed. The board shows the rest. */
const MAX_HOLDERS = 24;

/** The model of person-window/holder.hbs: an NPC or a faction, with their attitude toward the page's person. */
export interface HolderFaceModel {
  key: string;
  toward: string;
  name: string;
  img: string | null;
  emblem: Emblem | null;
  summary: AttitudeSummaryModel;
  /** The tie's label, or else the latest reason. */
  why: string | undefined;
}

function latestReasonText(holder: AffinityDocument, loaded: LoadedDocument, toward: string): string | undefined {
  const reason = latestReasons(holder, loaded, [toward], 1)[0]?.reason;
  return reason && t("dossier.because", { reason });
}

export function holderFaces(toward: string, holders: readonly AffinityDocument[]): HolderFaceModel[] {
  const names = distinctNamesOf(holders.filter(isActor));
  function faceOf(holder: AffinityDocument): HolderFaceModel {
    const name = (isActor(holder) && names.get(holder)) || nameOf(holder);
    const loaded = loadDocument(holder, [toward]);
    return {
      key: keyOf(holder),
      toward,
      name,
      img: isActor(holder) ? holder.img : null,
      emblem: emblemAt(keyOf(holder)),
      summary: attitudeSummaryModel(summariseRelations(loadState(holder, toward), [toward]), name),
      why: loaded.state.relations[toward]?.label ?? latestReasonText(holder, loaded, toward),
    };
  }
  return holders.flatMap((holder) => unlessUnreadable(() => faceOf(holder)) ?? []);
}

/** Whether a listed NPC has an attitude of their own toward a person. */
export const hasAttitudeToward = (npc: Person, person: Person): boolean =>
  hasOwnRelation(npc, keyOf(person)) && isListedNpc(npc);

/** Lists the NPCs who have an attitude of their own toward a person, by name. */
export const npcsWithAttitudeToward = (person: Person): Person[] =>
  sortByName(peopleWithData().filter((npc) => hasAttitudeToward(npc, person)));

export interface IncomingTiesModel {
  faces: HolderFaceModel[];
  more: string | null;
}

/** Lists these NPCs' ties to another, or returns null if there are none. */
export function incomingTiesModel(npc: Person, holders: readonly Person[]): IncomingTiesModel | null {
  const faces = holderFaces(keyOf(npc), holders.slice(0, MAX_HOLDERS));
  const more = holders.length > MAX_HOLDERS ? t("person.moreOnBoard", { count: holders.length - MAX_HOLDERS }) : null;
  return faces.length > 0 ? { faces, more } : null;
}
