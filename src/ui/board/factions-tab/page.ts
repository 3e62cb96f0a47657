// One faction's page: its attitudes toward the party, its ties in both directions, and its members.
import { t } from "../../../host/text.ts";
import type { AffinityState, Faction } from "../../../rules/engine/state.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../../store/flags/documents.ts";
import { loadDocument, loadState, subjectsHeld, unlessUnreadable } from "../../../store/load.ts";
import { hasOwnRelation } from "../../../store/records/raw-flags.ts";
import { factionKey } from "../../../store/schemas/keys.ts";
import { PARTY, subjectsOf } from "../../../world/attitudes/toward.ts";
import { requireFaction } from "../../../world/factions/find.ts";
import { factions } from "../../../world/people/factions.ts";
import { peopleWithData } from "../../../world/people/lists.ts";
import { personOrFactionAt } from "../../../world/people/people.ts";
import { isListedNpc } from "../../../world/people/roles.ts";
import { summariseRelation } from "../../../world/summaries/attitude-summary.ts";
import { distinctNamesOf, nameOf, sortByName } from "../../../world/visibility/names.ts";
import { defaultFace, type FaceModel, partyFace, subjectFaces } from "../../attitudes/faces.ts";
import { attitudeSummaryModel } from "../../attitudes/summary.ts";
import { emblemAt } from "../../parts/faction-badge.ts";
import { type MembershipModel, membershipModel } from "../../person-window/memberships.ts";
import { Pager } from "../../view/pager.ts";

const MAX_INCOMING_TIES = 24;

interface TieModel {
  /** The key of the person or faction that holds the relation. */
  holder: string;
  face: FaceModel;
  label: string | undefined;
  removable: boolean;
}

export interface FactionPageModel {
  id: string;
  key: string;
  name: string;
  faces: FaceModel[];
  /** The faction's own ties to NPCs and other factions. */
  ties: TieModel[];
  /** The ties that others have to the faction. */
  toward: TieModel[];
  moreToward: string | false;
  count: number;
  members: (MembershipModel & { name: string; img: string | null })[];
  moreMembers: string | null;
}

const withoutDragging = (face: FaceModel): FaceModel => ({ ...face, copies: false });

/** Makes the face of one relation, with a name and a portrait other than its subject's. */
function faceOf(state: AffinityState, toward: string, name: string, img: string | null): FaceModel {
  const summary = attitudeSummaryModel(summariseRelation(state, toward), name);
  return { toward, name, img, icon: null, emblem: emblemAt(state.key), summary, label: summary.label, copies: false };
}

function tieToward(doc: AffinityDocument, key: string): TieModel {
  const state = loadState(doc, key);
  const face = faceOf(state, key, nameOf(doc), isActor(doc) ? doc.img : null);
  return { holder: state.key, face, label: state.relations[key]?.label, removable: false };
}

export function factionPageModel(faction: Faction, members: readonly Person[], pager: Pager): FactionPageModel {
  const { id, name } = faction;
  const journal = requireFaction(id, name);
  const key = keyOf(journal);
  const loaded = loadDocument(journal);
  const characters = subjectsOf(PARTY);
  const ties = subjectFaces(
    loaded,
    subjectsHeld(journal).filter((subject) => subject !== key && !characters.includes(subject)),
  );
  const otherFactions = factions()
    .filter((other) => other !== faction)
    .flatMap((other) => personOrFactionAt(factionKey(other.id)) ?? []);
  const incoming = [...otherFactions, ...peopleWithData()].filter(
    (doc) => hasOwnRelation(doc, key) && (!isActor(doc) || isListedNpc(doc)),
  );
  const { rows, more } = pager.page(sortByName(members));

  return {
    id,
    key,
    name,
    faces: [
      ...(characters.length > 1 ? [partyFace(journal)] : []),
      ...subjectFaces(loaded, characters).map(withoutDragging),
      faceOf(loaded.state, key, t("factions.itself"), null),
      defaultFace(loaded),
    ],
    ties: ties.map((face) => ({
      holder: key,
      face: withoutDragging(face),
      label: loaded.state.relations[face.toward]?.label,
      removable: true,
    })),
    toward: incoming.slice(0, MAX_INCOMING_TIES).flatMap((doc) => unlessUnreadable(() => tieToward(doc, key)) ?? []),
    moreToward: incoming.length > MAX_INCOMING_TIES && t("common.more", { count: incoming.length - MAX_INCOMING_TIES }),
    count: members.length,
    members: [...distinctNamesOf(rows)].map(([npc, distinctName]) => ({
      ...membershipModel(npc, faction),
      name: distinctName,
      img: npc.img,
    })),
    moreMembers: more,
  };
}
