// The Chronicle tab: a searchable list of the world's changes by session, below the news that is still on its way.
import template from "../../../../templates/board/chronicle-tab/tab.hbs";
import { t } from "../../../host/text.ts";
import { keyOf } from "../../../store/flags/documents.ts";
import { factionKey } from "../../../store/schemas/keys.ts";
import { Chronicle } from "../../../world/chronicle/chronicle.ts";
import { pendingDelayedEffects } from "../../../world/deeds/delayed-effects.ts";
import { personAt } from "../../../world/people/people.ts";
import { attentionActions, type AttentionModel, attentionModel } from "../../attention/list.ts";
import { announceChange } from "../../changes/announce.ts";
import { LastChangeBar, type LastChangeModel } from "../../changes/last-change.ts";
import { openDeedDialog } from "../../deed-dialog/dialog.ts";
import { factionEntries, type SelectOption, selectOptions } from "../../fields/fields.ts";
import { type NewsModel, newsModel } from "../../news/list-item.ts";
import { enableMenu } from "../../parts/menu.ts";
import { anyone, handlePersonChoice, personOptions } from "../../picker/person-select.ts";
import { View } from "../../view/view.ts";
import { ChronicleList, type ChronicleListModel } from "./list.ts";
import { openRecap } from "./recap.ts";
import { sessionActions } from "./session-heading.ts";

const FIRST_PAGE_SIZE = 12;
const NO_FILTER = { text: "", person: "", faction: "" };

interface ChronicleModel {
  text: string;
  people: SelectOption[];
  factions: SelectOption[] | false;
  /** How much a search or a filter has found. */
  found: string | null;
  news: NewsModel[];
  attention: AttentionModel;
  isOneChange: boolean;
  list: ChronicleListModel;
  empty: EmptyModel | null;
  /** The last edit of a session, with its Undo. */
  last: LastChangeModel | null;
}

/** The model of parts/empty.hbs. */
type EmptyModel = Record<"icon" | "title" | "text" | "action" | "button", string>;

/** Says why the list is empty: nothing has happened, nothing matches, or all that matches is hidden. */
function emptyModel(isFiltered: boolean, hiddenCount: number): EmptyModel {
  if (!isFiltered) {
    const words = { title: t("chronicle.emptyTitle"), text: t("chronicle.empty"), button: t("chronicle.recordDeed") };
    return { icon: "book-open", action: "deed", ...words };
  }
  if (hiddenCount === 0) {
    const words = { title: t("chronicle.noMatch"), text: t("chronicle.searchHint"), button: t("chronicle.showAll") };
    return { icon: "magnifying-glass", action: "showAll", ...words };
  }
  return {
    icon: "eye-slash",
    action: "showBookkeeping",
    title: t("chronicle.onlyBookkeeping"),
    text: t("chronicle.allHidden", { count: hiddenCount }),
    button: t("chronicle.bookkeeping"),
  };
}

function foundText(total: number, hiddenCount: number): string {
  const found = t("chronicle.found", { count: total - hiddenCount });
  return hiddenCount > 0 ? `${found} ${t("chronicle.allHidden", { count: hiddenCount })}` : found;
}

export function createChronicleTab(): View & { openOn(changeId: string): void } {
  const chronicle = new Chronicle();
  const list = new ChronicleList(FIRST_PAGE_SIZE);
  const bar = new LastChangeBar();
  const filter = { ...NO_FILTER };
  /** The one change to show, until the GM searches or filters. */
  let onlyId = "";

  function setFilter(changes: Partial<typeof filter>): void {
    Object.assign(filter, changes);
    onlyId = "";
    list.resetPaging();
    view.root.querySelector(".aff-tab-list")?.scrollTo({ top: 0 });
  }

  function model(): ChronicleModel {
    const factionChoices = factionEntries();
    if (!factionChoices.some(([id]) => id === filter.faction)) filter.faction = "";
    if (!personAt(filter.person)) filter.person = "";
    const { text, person, faction } = filter;
    const found = chronicle.find({ text, who: [person, faction && factionKey(faction)].filter(Boolean) });
    const items = onlyId ? found.filter(({ id }) => id === onlyId) : found;
    const isOneChange = onlyId !== "";
    const isFiltered = Boolean(text.trim() || person || faction);
    const listed = list.model(items, { hidesNothing: isOneChange, bySession: true });
    const hiddenCount = listed.bookkeeping.isShown ? 0 : listed.bookkeeping.count;
    const isEmpty = listed.days.length === 0;
    return {
      text,
      people: personOptions(t("chronicle.anyone"), person || null, anyone),
      factions: factionChoices.length > 0 && selectOptions([["", t("board.anyFaction")], ...factionChoices], faction),
      found: isFiltered && !isEmpty ? foundText(items.length, hiddenCount) : null,
      news: pendingDelayedEffects().map(newsModel),
      attention: attentionModel(),
      isOneChange: isOneChange && !isEmpty,
      list: listed,
      empty: isEmpty ? emptyModel(isFiltered || isOneChange, hiddenCount) : null,
      last: bar.model(),
    };
  }

  const view: View = new View({
    template,
    clock: true,
    stale: (person) => chronicle.forget(person),
    model,
    actions: {
      ...list.actions,
      ...attentionActions,
      ...sessionActions((change) => (bar.last = change ?? bar.last)),
      ...bar.actions(() => view),
      showAll: () => setFilter(NO_FILTER),
      showBookkeeping: () => (list.showsBookkeeping = true),
      deed: () => openDeedDialog(),
      search: ({ value }) => setFilter({ text: value }),
      person: (select) =>
        handlePersonChoice(select, anyone, (person) => setFilter({ person: person ? keyOf(person) : "" })),
      faction: ({ value }) => setFilter({ faction: value }),
      recap: () => openRecap(),
    },
    after: (result) => announceChange(view, result),
  });
  enableMenu(view.root);
  return Object.assign(view, {
    openOn(changeId: string) {
      setFilter(NO_FILTER);
      onlyId = changeId;
      list.open(changeId);
      view.draw();
    },
  });
}
