// One person's window, with its tabs. It shows all that the strip and the editor leave out.
import template from "../../../templates/person-window/window.hbs";
import { setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isLocked } from "../../store/commit/permission.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { loadDocument, loadState, subjectsRecorded } from "../../store/load.ts";
import { detailsPlace, relationsPlace } from "../../store/undo/targets.ts";
import { endConversation, toggleConversation } from "../../world/attitudes/relations.ts";
import { aliasesOf } from "../../world/people/aliases.ts";
import { documentAt, personOrFactionAt } from "../../world/people/people.ts";
import { isNpc, roleOf } from "../../world/people/roles.ts";
import { distinctNamesAt, nameOf } from "../../world/visibility/names.ts";
import { subjectsWithFaces } from "../attitudes/faces.ts";
import { type FeelingModel, feelingModels } from "../attitudes/feelings.ts";
import { announceChange, announcementFor } from "../changes/announce.ts";
import { placeActions } from "../changes/ask-undo.ts";
import { lastBulkChangeOf, LastChangeBar, type LastChangeModel, lastChangeOf } from "../changes/last-change.ts";
import { editReason, toggleShared } from "../changes/reasons.ts";
import { openChemistryDialog } from "../chemistry-dialog/dialog.ts";
import { acceptFaceDrops } from "../drag-and-drop/face-drops.ts";
import { toggleEditor } from "../editor/editor.ts";
import { type FactsModel, FactsSection, saveFactsOnEnter } from "../facts/section.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { openProfile } from "../influence/profile-window.ts";
import { openers } from "../navigation/openers.ts";
import { enableMenu } from "../parts/menu.ts";
import { type TrackModel, TrackSection } from "../points/section.ts";
import { addTie } from "../ties/new-tie.ts";
import { dataAt, type ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import type { ProblemModel } from "../view/problem.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { aliasActions, type AliasesModel, aliasesModel } from "./aliases.ts";
import { detailsActions, type DetailsModel, detailsModel } from "./details-tab.ts";
import { dossierActions, type DossierModel, dossierModel, planPageDrop } from "./dossier.ts";
import { type HeaderModel, headerModel } from "./header.ts";
import { historyActions, type HistoryModel, historyModel } from "./history-tab.ts";
import { hasAttitudeToward, type IncomingTiesModel, incomingTiesModel, npcsWithAttitudeToward } from "./holders.ts";
import { KnownAliases, type KnownAliasModel } from "./known-aliases.ts";
import { playersActions, type PlayersModel, playersModel } from "./players-tab.ts";
import { type PromisesModel, PromisesSection } from "./promises.ts";
import { type AttitudesModel, attitudesModel, problemsIn, removeRelationRow, saveToken } from "./relations-tab.ts";
import { chooseEarlierIdentity, chooseMergeTarget, type MergeAction } from "./same-person.ts";
import { Standing, type StandingModel } from "./standing.ts";

const ROWS_PER_PAGE = 25;
const LINES_PER_PAGE = 20;

const TABS = ["relations", "history", "players", "details"] as const;

interface WindowState {
  tab: (typeof TABS)[number];
  /** The subject of the relation whose history is shown. */
  subject: string | null;
  rows: Pager;
  lines: Pager;
  /** A cache of the NPCs with an attitude toward this person. It is set to null when they may have changed. */
  heldBy: Person[] | null;
  standing: Standing;
  facts: FactsSection;
  promises: PromisesSection;
  track: TrackSection;
  knownAliases: KnownAliases;
  /** Whether the editor is open on someone else's attitude toward this person. */
  isEditingTheirs: boolean;
}

interface NpcPageModel extends AttitudesModel, DossierModel {
  knownAliases: KnownAliasModel[];
  promises: PromisesModel | null;
  facts: FactsModel;
  track: TrackModel | null;
}

interface PersonModel {
  tabs: { name: string; text: string; open: boolean }[];
  header: HeaderModel;
  locked: boolean;
  /** Only the open tab, of this and the three below, is set. An NPC has `attitudes`, and anyone else has `feelings`. */
  relations?: {
    attitudes: NpcPageModel | null;
    /** A character's aliases and promises. */
    aliases: AliasesModel | null;
    promises: PromisesModel | null;
    /** Null if Chemistry is turned off. */
    feelings: { felt: FeelingModel[] } | null;
    problems: ProblemModel[];
    heldBy: IncomingTiesModel | null;
    /** Who likes and dislikes a character. Only a GM has it. */
    standing: StandingModel | null;
  };
  history?: { subjects: SelectOption[]; of: HistoryModel | null };
  players?: PlayersModel;
  details?: DetailsModel;
  last: LastChangeModel | null;
}

type TabModel = Pick<PersonModel, (typeof TABS)[number]>;

function relationsTab(person: Person, state: WindowState): TabModel {
  // Someone in a compendium is nobody in this world, and a stash or a cart is nobody at all.
  const isSomeone = !person.pack && roleOf(person) !== "neither";
  const promises = game.user.isGM && isSomeone ? state.promises.model() : null;
  if (isNpc(person)) {
    state.heldBy ??= npcsWithAttitudeToward(person);
    const attitudes = {
      ...attitudesModel(person, state.rows),
      ...dossierModel(person),
      knownAliases: state.knownAliases.model(),
      promises,
      facts: state.facts.model(),
      track: person.pack ? null : state.track.model(),
    };
    const heldBy = incomingTiesModel(person, state.heldBy);
    return {
      relations: { attitudes, aliases: null, promises: null, feelings: null, problems: [], heldBy, standing: null },
    };
  }
  const loaded = loadDocument(person);
  const feelings = setting("chemistry") ? { felt: feelingModels(loaded) } : null;
  const standing = game.user.isGM ? state.standing.model(state.isEditingTheirs) : null;
  const aliases = isSomeone ? aliasesModel(person) : null;
  return {
    relations: { attitudes: null, aliases, promises, feelings, problems: problemsIn(loaded), heldBy: null, standing },
  };
}

/** Builds the History tab. Its subjects include those of removed relations, which keep their history and their Undo. */
function historyTab(person: Person, { subject, lines }: WindowState): TabModel {
  const recorded = subjectsRecorded(person);
  const keys = new Set([
    ...(isNpc(person) ? subjectsWithFaces(person) : []),
    ...Object.keys(recorded),
    ...(subject ? [subject] : []),
  ]);
  const chosen = subject ?? [...keys][0];
  const of = chosen ? historyModel(person, loadDocument(person, [chosen]), chosen, lines) : null;
  return { history: { subjects: selectOptions(distinctNamesAt([...keys], recorded), chosen), of } };
}

function tabModel(person: Person, state: WindowState): TabModel {
  if (state.tab === "details") return { details: detailsModel(person, loadState(person)) };
  if (state.tab === "players") return { players: playersModel(person, state.facts) };
  if (state.tab === "history") return historyTab(person, state);
  return relationsTab(person, state);
}

function personModel(person: Person, state: WindowState, bar: LastChangeBar): PersonModel {
  // A player's window may have been open since before the person was marked as an NPC.
  if (!game.user.isGM && isNpc(person)) throw new Refusal("gmOnly");
  const isOffered = {
    relations: game.user.isGM || setting("chemistry") || aliasesOf(person).length > 0,
    history: game.user.isGM,
    players: isNpc(person) && !person.pack,
    details: true,
  };
  const tabs = TABS.filter((name) => isOffered[name]);
  if (!isOffered[state.tab]) state.tab = tabs[0] ?? "details";
  return {
    tabs: tabs.map((name) => ({
      name,
      text: t(name === "relations" && isNpc(person) ? "cause.dossier" : `person.${name}`),
      open: name === state.tab,
    })),
    locked: isLocked(person),
    header: headerModel(person),
    ...tabModel(person, state),
    last: bar.model(),
  };
}

function createView(person: Person, state: WindowState): View {
  const bar = new LastChangeBar();
  const runMerge = (merge: MergeAction): unknown => merge && bar.run(view, merge);
  const onReason =
    (save: typeof editReason): ViewAction =>
    async (control) => {
      const result = await save(documentAt(dataAt(control, "doc")) ?? person, control);
      bar.last = lastBulkChangeOf(result, () => t("why.reasonSaved")) ?? bar.last;
    };
  const view: View = new View({
    template,
    clock: true,
    owner: person,
    stale(changed) {
      state.standing.forget(changed);
      if (!changed || hasAttitudeToward(changed, person) !== state.heldBy?.includes(changed)) state.heldBy = null;
    },
    model: () => personModel(person, state, bar),
    actions: {
      ...historyActions(person),
      ...detailsActions(person),
      ...playersActions(person),
      ...dossierActions(person, bar),
      ...aliasActions(person, bar, () => view),
      ...state.knownAliases.actions(bar, () => view),
      ...FactsSection.actions(
        () => state.facts,
        (work) => bar.run(view, work),
      ),
      ...PromisesSection.actions(
        () => state.promises,
        (made) => void view.run(() => (bar.last = made)),
      ),
      ...TrackSection.actions(
        () => state.track,
        (made) =>
          void view.run(() => {
            bar.last = made ?? bar.last;
            state.tab = "relations";
          }),
      ),
      editProfile: () =>
        openProfile(
          person,
          (change) => void view.run(() => (bar.last = lastChangeOf(change, announcementFor(change)) ?? bar.last)),
        ),
      tab: ({ value }) => (state.tab = value as WindowState["tab"]),
      subject: ({ value }) => (state.subject = value),
      edit: (control) => toggleEditor(control, person, dataAt(control, "subject")),
      editTheirs(control) {
        const holder = personOrFactionAt(dataAt(control, "npc"));
        if (!holder) return;
        const onClose = (): void => {
          state.isEditingTheirs = false;
          view.drawSoon();
        };
        toggleEditor(control, holder, dataAt(control, "subject"), { onClose });
        state.isEditingTheirs = control.ariaExpanded === "true";
      },
      moreHolders: (control) => state.standing.showMore(dataAt(control, "standing"), control.value),
      board: () => openers.board(),
      talk: () => toggleConversation(person),
      endConversation: () => endConversation(person),
      add: () => addTie(view, person, (subject) => state.rows.reach(subjectsWithFaces(person).indexOf(subject))),
      remove: ({ value }) => bar.run(view, () => removeRelationRow(person, value)),
      saveToActor: () => bar.run(view, () => saveToken(person)),
      meet: () => openChemistryDialog(person, null),
      moreRows: () => state.rows.more(),
      moreLines: () => state.lines.more(),
      ...placeActions((control) => {
        const subject = dataAt(control, "history");
        return subject ? relationsPlace(person, [subject]) : detailsPlace(person);
      }),
      reason: onReason(editReason),
      share: onReason(toggleShared),
      chooseEarlierIdentity: async () => runMerge(await chooseEarlierIdentity(person)),
      chooseMergeTarget: async (control) =>
        runMerge(await chooseMergeTarget(control.value, dataAt(control, "name"), person)),
      ...bar.actions(() => view),
    },
    after: (result) => announceChange(view, result),
  });
  view.root.classList.add("aff-page");
  enableMenu(view.root);
  saveFactsOnEnter(view.root);
  acceptFaceDrops(view, person, (payload) => planPageDrop(person, bar, payload));
  return view;
}

const openWindows = new Map<Person, { state: WindowState; view: View }>();

/** Opens a person's window. With a subject, it opens at the history of that relation. */
export function openPerson(person: Person, subject?: string): Promise<void> {
  const wanted = { tab: subject ? "history" : "relations", subject: subject ?? null } as const;
  const existing = openWindows.get(person);
  if (existing && subject) {
    Object.assign(existing.state, wanted);
    existing.view.draw();
  }
  return openWindow({
    id: keyOf(person),
    title: nameOf(person),
    width: 600,
    height: game.user.isGM ? 680 : 560,
    reuse: true,
    create() {
      const state = {
        ...wanted,
        rows: new Pager(ROWS_PER_PAGE),
        lines: new Pager(LINES_PER_PAGE),
        heldBy: null,
        standing: new Standing(person),
        facts: new FactsSection(person),
        promises: new PromisesSection(person),
        track: new TrackSection(person),
        knownAliases: new KnownAliases(person),
        isEditingTheirs: false,
      };
      const view = createView(person, state);
      openWindows.set(person, { state, view });
      return view;
    },
    onClose: () => openWindows.delete(person),
  });
}

/** Opens a person's window, scrolled to their promises. */
export async function openPromisesOf(person: Person): Promise<void> {
  await openPerson(person);
  const shown = openWindows.get(person);
  if (!shown) return;
  shown.state.tab = "relations";
  shown.view.draw();
  shown.view.root.querySelector(".aff-page-promises")?.scrollIntoView({ block: "nearest" });
}
