// One faction's page: its banner, its attitudes toward the party, its ties in both directions, and its members.
import { t } from "../../../host/text.ts";
import type { AffinityState, Faction } from "../../../rules/engine/state.ts";
import { type AffinityDocument, isActor, keyOf, type Person } from "../../../store/flags/documents.ts";
import { loadDocument, loadState, unlessUnreadable } from "../../../store/load.ts";
import { hasOwnRelation } from "../../../store/records/raw-flags.ts";
import { factionKey, isAliasKey } from "../../../store/schemas/keys.ts";
import { DEFAULT, PARTY, subjectsOf, type Toward } from "../../../world/attitudes/toward.ts";
import { requireFaction } from "../../../world/factions/find.ts";
import { charactersIn } from "../../../world/factions/members.ts";
import { emblemOf, profileText } from "../../../world/factions/profile.ts";
import { keyBehind } from "../../../world/people/aliases.ts";
import { occupationOf } from "../../../world/people/dossier.ts";
import { factions } from "../../../world/people/factions.ts";
import type { Emblem } from "../../../world/people/heraldry.ts";
import { party, peopleWithData } from "../../../world/people/lists.ts";
import { personOrFactionAt } from "../../../world/people/people.ts";
import { isListedNpc, isNpc } from "../../../world/people/roles.ts";
import { summariseRelation, summariseToward } from "../../../world/summaries/attitude-summary.ts";
import { distinctNamesOf, nameOf, sortByName } from "../../../world/visibility/names.ts";
import {
  defaultFace,
  type FaceModel,
  partyFace,
  subjectFaces,
  subjectsWithFaces,
  withAliasesInUse,
} from "../../attitudes/faces.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel, relationTitle } from "../../attitudes/summary.ts";
import type { FactsModel, FactsSection } from "../../facts/section.ts";
import { emblemAt } from "../../parts/faction-badge.ts";
import { pageAt } from "../../parts/page.ts";
import { type MembershipModel, membershipModel } from "../../person-window/memberships.ts";
import type { PromisesModel, PromisesSection } from "../../person-window/promises.ts";
import { type TrackModel, trackOffer, type TrackSection } from "../../points/section.ts";
import type { Pager } from "../../view/pager.ts";
import { type EmblemChooserModel, emblemChooserModel } from "./emblem-chooser.ts";
import { type GoalClockModel, goalClockModel } from "./goal-clock.ts";

const MAX_INCOMING_TIES = 24;

interface TieModel {
  /** The key of the person or faction that holds the relation. */
  holder: string;
  face: FaceModel;
  label: string | undefined;
  /** The key of the other side's page, unless they have been deleted. */
  page: string | null;
  removable: boolean;
}

interface MemberModel extends MembershipModel {
  name: string;
  img: string | null;
  occupation: string;
  /** The member's attitude toward the party or, if there is no party, their default. Null for a character, and if it cannot be read. */
  attitude: (AttitudeSummaryModel & { toward: Toward }) | null;
}

/** What the GM has unfolded on a page. */
export interface PageState {
  members: Pager;
  choosesEmblem: boolean;
  showsEachCharacter: boolean;
  facts: FactsSection;
  promises: PromisesSection;
  track: TrackSection;
}

export interface FactionPageModel {
  id: string;
  key: string;
  name: string;
  emblem: Emblem;
  chooser: EmblemChooserModel | null;
  description: string;
  goal: string;
  clock: GoalClockModel | null;
  track: TrackModel | null;
  /** The text of the button that starts a track. */
  trackOffer: string;
  /** The attitudes toward the party, between members and by default. */
  faces: FaceModel[];
  /** The attitude toward each character. It is empty while the party's face says all that there is to say. */
  characters: FaceModel[];
  /** The attitude toward each of their aliases that is in use. */
  aliases: FaceModel[];
  /** The button that unfolds the characters. It is there only while there are several, who are all alike. */
  eachCharacter: { open: boolean } | null;
  promises: PromisesModel;
  facts: FactsModel;
  /** The faction's own ties to NPCs and other factions. */
  ties: TieModel[];
  /** The ties that others have to the faction. */
  toward: TieModel[];
  moreToward: string | false;
  count: number;
  members: MemberModel[];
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
  return { holder: state.key, face, label: state.relations[key]?.label, page: state.key, removable: false };
}

function attitudeTowardParty(npc: Person, name: string): MemberModel["attitude"] {
  const toward = party().length > 0 ? PARTY : DEFAULT;
  const label = relationTitle(name, toward);
  const summary = unlessUnreadable(() => attitudeSummaryModel(summariseToward(npc, party()), label));
  return summary ? { ...summary, toward } : null;
}

export function factionPageModel(faction: Faction, npcs: readonly Person[], state: PageState): FactionPageModel {
  const { id, name } = faction;
  const journal = requireFaction(id, name);
  const key = keyOf(journal);
  const loaded = loadDocument(journal);
  const characters = subjectsOf(PARTY);
  const ties = subjectFaces(
    loaded,
    subjectsWithFaces(journal).filter((subject) => !characters.includes(keyBehind(subject))),
  );
  const otherFactions = factions()
    .filter((other) => other !== faction)
    .flatMap((other) => personOrFactionAt(factionKey(other.id)) ?? []);
  const incoming = [...otherFactions, ...peopleWithData()].filter(
    (doc) => hasOwnRelation(doc, key) && (!isActor(doc) || isListedNpc(doc)),
  );
  const members = [...sortByName(charactersIn(id)), ...sortByName(npcs)];
  const { rows, more } = state.members.page(members);
  const characterFaces = subjectFaces(loaded, characters).map(withoutDragging);
  const aliases = withAliasesInUse(journal, characters).filter(isAliasKey);
  const isParty = characters.length > 1;
  const differs = new Set(characterFaces.map(({ summary }) => summary?.degree)).size > 1;
  const showsEach = isParty && (differs || state.showsEachCharacter);
  const emblem = emblemOf(journal);

  return {
    id,
    key,
    name,
    emblem,
    chooser: state.choosesEmblem ? emblemChooserModel(emblem) : null,
    description: profileText(journal, "description"),
    goal: profileText(journal, "goal"),
    clock: goalClockModel(journal),
    track: state.track.model(),
    trackOffer: trackOffer(),
    faces: [
      ...(isParty ? [partyFace(journal)] : characterFaces),
      faceOf(loaded.state, key, t("factions.itself"), null),
      defaultFace(loaded),
    ],
    characters: showsEach ? characterFaces : [],
    aliases: subjectFaces(loaded, aliases).map(withoutDragging),
    eachCharacter: isParty && !differs ? { open: showsEach } : null,
    promises: state.promises.model(),
    facts: state.facts.model(),
    ties: ties.map((face) => ({
      holder: key,
      face: withoutDragging(face),
      label: loaded.state.relations[face.toward]?.label,
      page: pageAt(face.toward),
      removable: true,
    })),
    toward: incoming.slice(0, MAX_INCOMING_TIES).flatMap((doc) => unlessUnreadable(() => tieToward(doc, key)) ?? []),
    moreToward: incoming.length > MAX_INCOMING_TIES && t("common.more", { count: incoming.length - MAX_INCOMING_TIES }),
    count: members.length,
    members: [...distinctNamesOf(rows)].map(([npc, distinctName]) => ({
      ...membershipModel(npc, faction),
      name: distinctName,
      img: npc.img,
      occupation: occupationOf(npc),
      attitude: isNpc(npc) ? attitudeTowardParty(npc, distinctName) : null,
    })),
    moreMembers: more,
  };
}
