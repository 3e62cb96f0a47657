// Builds what the room window shows: what each NPC wants and their attitude toward each of the party or, while the GM is
// asking, what each NPC would do for one character.
import { ruleSet } from "../../host/rule-set.ts";
import { setting } from "../../host/settings.ts";
import { errorText, listText, t } from "../../host/text.ts";
import { REQUEST_SIZES, type RequestSize, willDo, WILLINGNESS } from "../../rules/basics/asks.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { type ChemistryRow, chemistryRow } from "../../rules/engine/chemistry.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, loadState } from "../../store/load.ts";
import { DEFAULT } from "../../world/attitudes/toward.ts";
import { pendingDelayedEffects } from "../../world/deeds/delayed-effects.ts";
import { type Alias, keyWorn, knowsAlias, subjectFor, wornAlias } from "../../world/people/aliases.ts";
import { dossierOf } from "../../world/people/dossier.ts";
import { party } from "../../world/people/lists.ts";
import { personAt, requirePersonAt } from "../../world/people/people.ts";
import { promisesOf } from "../../world/promises/promises.ts";
import { encounterGuests, guestFor } from "../../world/room/encounter.ts";
import { guests, npcsInRoom } from "../../world/room/room.ts";
import { isPending, summariseDefault, summariseRelation } from "../../world/summaries/attitude-summary.ts";
import { isHidden, sceneViewedBy } from "../../world/visibility/appearance.ts";
import { distinctNamesOf, fullNameAt, nameAt } from "../../world/visibility/names.ts";
import type { NameAndPortrait } from "../../world/visibility/visibility.ts";
import { type AttitudeSummaryModel, attitudeSummaryModel } from "../attitudes/summary.ts";
import type { LastChangeModel } from "../changes/last-change.ts";
import { personEntries, type SelectOption, selectOptions } from "../fields/fields.ts";
import type { EncounterModel, EncounterPanel, GuestModel } from "../influence/panel.ts";
import { type NewsModel, newsModel } from "../news/list-item.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import type { PromiseLineModel, PromiseLines } from "../promises/lines.ts";
import type { Pager } from "../view/pager.ts";
import { type ClockModel, clockModel } from "./clock.ts";

export interface RoomState {
  /** The key of the character who asks, and the size of the request. It is null while nothing is being asked. */
  asking: { character: string; ask: RequestSize } | null;
  pager: Pager;
  /** The lines of the promises of those who are present. */
  promises: PromiseLines;
  encounter: EncounterPanel;
  /** Says who was taken out last, and puts them back. */
  takenOut: { text: string; putBack(): Promise<void> } | null;
}

/** The model of room/who.hbs. */
interface WhoModel extends NameAndPortrait {
  npc: string;
  hidden: boolean;
  occupation: string;
  wants: string;
  /** Says which of the aliases that are being worn the NPC knows, if any. */
  knows: string | null;
}

interface RowModel extends WhoModel {
  talking: boolean;
  /** One cell for each member of the party, or one for the default if there is no party. An unreadable one is null. */
  cells: { cell: (AttitudeSummaryModel & { toward: string }) | null }[];
  /** The relations that have something running or waiting, each with its subject's name. */
  pending: (AttitudeSummaryModel & { name: string })[];
  promises: PromiseLineModel[];
  /** For a guest of the encounter, their points and profile. */
  guest: GuestModel | null;
  /** The list of attempts comes after this row. */
  isLastGuest: boolean;
}

interface AnswerModel extends WhoModel {
  summary: AttitudeSummaryModel;
  /** How the NPC's Chemistry inclines them toward the character's plans. It is null without Chemistry. */
  plans: { stance: ChemistryRow["plans"]; icon: string; text: string; hint: string } | null;
}

interface AnswersModel {
  characters: SelectOption[];
  asks: SelectOption[];
  groups: { terms: string; heading: string; answers: AnswerModel[] }[];
  /** The button that rolls Chemistry for those who have none. It is null if Chemistry is turned off. */
  meet: { off: boolean; label: string } | null;
}

export interface RoomModel {
  place: string;
  canAsk: boolean;
  /** Whether the rule set has the checks that an encounter needs. */
  canInfluence: boolean;
  encounter: EncounterModel | null;
  asking: AnswersModel | null;
  /** The party, each as they look now. */
  characters: (Likeness & { label: string; isAlias: boolean })[];
  /** Names those who have an alias on. It is empty if nobody has. */
  worn: string;
  rows: RowModel[];
  more: string | null;
  isEmpty: boolean;
  /** The text of the button that takes out every guest. It is null unless there are several. */
  dismiss: string | null;
  takenOut: string | null;
  problems: string[];
  /** The delayed effects that are due. */
  news: NewsModel[];
  last: LastChangeModel | null;
  clock: ClockModel;
}

const PLAN_ICONS: Record<ChemistryRow["plans"], string> = {
  thwarts: "angles-down",
  opposes: "angle-down",
  reluctant: "angle-down",
  noLeaning: "minus",
  leans: "angle-up",
  backs: "angles-up",
};

const wornAliases = (): Alias[] => party().flatMap((character) => wornAlias(character) ?? []);

function whoModel(npc: Person, name: string): WhoModel {
  const { calling, wants } = dossierOf(npc);
  const hidden = isHidden(npc, game.scenes.viewed);
  const known = wornAliases().filter(({ key }) => knowsAlias(npc, key));
  const knows = known.length > 0 ? t("room.knows", { names: listText(known.map(({ key }) => fullNameAt(key))) }) : null;
  return { npc: keyOf(npc), name, img: npc.img, hidden, occupation: calling, wants, knows };
}

/** Builds one NPC's row, and adds to `problems` whatever could not be read. */
function rowModel(npc: Person, name: string, { promises, encounter }: RoomState, problems: string[]): RowModel {
  const subjects = party().map((character) => subjectFor(npc, character));
  const { state: npcState, unreadable } = loadDocument(npc, subjects);
  problems.push(...Object.values(unreadable).map(errorText));
  const cells = subjects.map((toward) => {
    if (unreadable[toward]) return { cell: null };
    const summary = summariseRelation(npcState, toward);
    const model = attitudeSummaryModel(summary, t("common.toward", { name, subject: fullNameAt(toward) }));
    return { cell: { ...model, toward, name: nameAt(toward), isPending: isPending(summary) } };
  });
  const defaultCell = {
    ...attitudeSummaryModel(summariseDefault(npcState), t("common.towardAnyone", { name })),
    toward: DEFAULT,
  };
  return {
    ...whoModel(npc, name),
    talking: npcState.talking !== null,
    cells: cells.length > 0 ? cells : [{ cell: defaultCell }],
    pending: cells.flatMap(({ cell }) => (cell?.isPending ? cell : [])),
    promises: promises.model(promisesOf(npc), keyOf(npc)),
    guest: guestFor(npc)?.npc === npc ? encounter.guestModel(npc) : null,
    isLastGuest: encounterGuests().at(-1)?.npc === npc,
  };
}

function plansModel(score: number | null | undefined): AnswerModel["plans"] {
  if (score == null || !setting("chemistry")) return null;
  const { plans, feeling } = chemistryRow(score);
  const hint = t("room.feeling", { feeling: t(`feeling.${feeling}.name`), conduct: t(`feeling.${feeling}.conduct`) });
  return { stance: plans, icon: PLAN_ICONS[plans], text: t(`room.plans.${plans}`), hint };
}

function answerModel(npc: Person, name: string, character: Person): AnswerModel {
  const subject = subjectFor(npc, character);
  const npcState = loadState(npc, subject);
  return {
    ...whoModel(npc, name),
    summary: attitudeSummaryModel(
      summariseRelation(npcState, subject),
      t("common.toward", { name, subject: fullNameAt(subject) }),
    ),
    plans: plansModel(npcState.relations[subject]?.chemistry),
  };
}

/** Lists the party, each with the alias that they have on. */
const askerEntries = (): [string, string][] =>
  personEntries(party()).map(([key, name]) => {
    const alias = wornAlias(requirePersonAt(key));
    return [key, alias ? t("alias.as", { name, alias: alias.name }) : name];
  });

function characterModel(character: Person): RoomModel["characters"][number] {
  const key = keyWorn(character);
  return { ...likenessAt(key), label: fullNameAt(key), isAlias: key !== keyOf(character) };
}

/** Groups the NPCs by how willing they are, with the most willing first. */
function answersModel(answers: readonly AnswerModel[], character: string, ask: RequestSize): AnswersModel {
  // Rolling Chemistry counts as a meeting. If the character is on another scene, that would tell players of a scene
  // that they have yet to be shown.
  const isElsewhere = (sceneViewedBy(personAt(character)) ?? game.scenes.viewed) !== game.scenes.viewed;
  const groups = WILLINGNESS.toReversed().map((terms) => ({
    terms,
    heading: t(`room.terms.${terms}`),
    answers: answers.filter(({ summary }) => willDo(summary.degree, ask) === terms),
  }));
  return {
    characters: selectOptions(askerEntries(), character),
    asks: selectOptions(
      REQUEST_SIZES.map((size) => [size, t(`ask.${size}`)]),
      ask,
    ),
    groups: groups.filter((group) => group.answers.length > 0),
    meet: setting("chemistry")
      ? {
          off: isElsewhere || answers.every(({ plans }) => plans),
          label: t(isElsewhere ? "room.notHere" : "room.meet"),
        }
      : null,
  };
}

export function roomModel(state: RoomState, last: LastChangeModel | null): RoomModel {
  if (!party().some((character) => keyOf(character) === state.asking?.character)) state.asking = null;
  const { asking, pager } = state;
  const npcs = [...distinctNamesOf(npcsInRoom())];
  // Answers are not paged, since they are of use only if everyone has been asked.
  const { rows, more } = asking ? { rows: npcs, more: null } : pager.page(npcs);
  const problems: string[] = [];
  const readableModels = <Model>(modelOf: (npc: Person, name: string) => Model): Model[] =>
    rows.flatMap(([npc, name]) =>
      unlessRefused(
        () => [modelOf(npc, name)],
        (refusal) => {
          problems.push(errorText(refusal));
          return [];
        },
      ),
    );
  const answers = asking && readableModels((npc, name) => answerModel(npc, name, requirePersonAt(asking.character)));
  const guestCount = guests().length;
  return {
    place: game.scenes.viewed?.name ?? t("room.here"),
    canAsk: party().length > 0,
    canInfluence: ruleSet().checks !== null,
    encounter: state.encounter.model(),
    asking: asking && answers && answersModel(answers, asking.character, asking.ask),
    characters: party().map(characterModel),
    worn: listText(wornAliases().map(({ key }) => fullNameAt(key))),
    rows: asking ? [] : readableModels((npc, name) => rowModel(npc, name, state, problems)),
    more,
    isEmpty: npcs.length === 0,
    dismiss: guestCount > 1 ? t("room.dismiss", { count: guestCount }) : null,
    takenOut: state.takenOut?.text ?? null,
    problems: [...new Set(problems)],
    news: pendingDelayedEffects()
      .filter(({ isDue }) => isDue)
      .map(newsModel),
    last,
    clock: clockModel(),
  };
}
