// The Chronicle tab: a searchable list of the world's changes, below the news that is still on its way.
import template from "../../../../templates/board/chronicle-tab/tab.hbs";
import { t } from "../../../host/text.ts";
import { keyOf } from "../../../store/flags/documents.ts";
import { factionKey } from "../../../store/schemas/keys.ts";
import { Chronicle } from "../../../world/chronicle/chronicle.ts";
import { pendingDelayedEffects } from "../../../world/deeds/delayed-effects.ts";
import { personAt } from "../../../world/people/people.ts";
import { attentionActions, type AttentionModel, attentionModel } from "../../attention/list.ts";
import { announceChange } from "../../changes/announce.ts";
import { factionEntries, type SelectOption, selectOptions } from "../../fields/fields.ts";
import { type NewsModel, newsModel } from "../../news/list-item.ts";
import { anyone, handlePersonChoice, personOptions } from "../../picker/person-select.ts";
import { View } from "../../view/view.ts";
import { ChronicleList, type ChronicleListModel } from "./list.ts";
import { openRecap } from "./recap.ts";

const FIRST_PAGE_SIZE = 16;

interface ChronicleModel {
  text: string;
  people: SelectOption[];
  factions: SelectOption[] | false;
  count: string;
  news: NewsModel[];
  attention: AttentionModel;
  isOneChange: boolean;
  list: ChronicleListModel;
  empty: string | false;
}

export function createChronicleTab(): View & { openOn(changeId: string): void } {
  const chronicle = new Chronicle();
  const list = new ChronicleList(FIRST_PAGE_SIZE);
  const filter = { text: "", person: "", faction: "" };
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
    return {
      text,
      people: personOptions(t("chronicle.anyone"), person || null, anyone),
      factions: factionChoices.length > 0 && selectOptions([["", t("board.anyFaction")], ...factionChoices], faction),
      count: t("transfer.changes", { count: items.length }),
      news: pendingDelayedEffects().map(newsModel),
      attention: attentionModel(),
      isOneChange: onlyId !== "",
      list: list.model(items),
      empty: items.length === 0 && t(chronicle.all.length > 0 ? "chronicle.noMatch" : "chronicle.empty"),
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
      showAll: () => setFilter({}),

      search: ({ value }) => setFilter({ text: value }),
      person: (select) =>
        handlePersonChoice(select, anyone, (person) => setFilter({ person: person ? keyOf(person) : "" })),
      faction: ({ value }) => setFilter({ faction: value }),
      recap: () => openRecap(),
    },
    after: (result) => announceChange(view, result),
  });
  return Object.assign(view, {
    openOn(changeId: string) {
      setFilter({ text: "", person: "", faction: "" });
      onlyId = changeId;
      list.open(changeId);
      view.draw();
    },
  });
}
