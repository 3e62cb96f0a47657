// The Archive tab: those who have been deleted, or who wait to be made, each with their story.
import template from "../../../../templates/board/archive-tab/tab.hbs";
import { t } from "../../../host/text.ts";
import { type ArchiveItem, archiveList, removeForGood } from "../../../world/archive/archive.ts";
import { Chronicle } from "../../../world/chronicle/chronicle.ts";
import { dateOf } from "../../../world/clock/calendar.ts";
import type { Emblem } from "../../../world/people/heraldry.ts";
import { searchOf } from "../../../world/search/search.ts";
import { announceChange } from "../../changes/announce.ts";
import { LastChangeBar, type LastChangeModel } from "../../changes/last-change.ts";
import { emblemAt } from "../../parts/faction-badge.ts";
import { chooseMergeTarget } from "../../person-window/same-person.ts";
import { ask } from "../../view/ask.ts";
import { type Control, dataAt } from "../../view/control.ts";
import { Pager } from "../../view/pager.ts";
import { View } from "../../view/view.ts";
import { ChronicleList, type ChronicleListModel } from "../chronicle-tab/list.ts";

const ITEMS_PER_PAGE = 30;
const STORY_FIRST_PAGE_SIZE = 8;

interface ItemModel {
  key: string;
  name: string;
  img: string | null;
  emblem: Emblem | null;
  about: string;
  canMerge: boolean;
  story: ChronicleListModel | null;
}

interface ArchiveModel {
  search: string;
  isEmpty: boolean;
  items: ItemModel[];
  more: string | null;
  last: LastChangeModel | null;
}

const aboutText = ({ role, why, scene, time }: ArchiveItem): string =>
  [t(`archive.role.${role}`), scene, t(`archive.why.${why}`), why === "deleted" && time !== undefined && dateOf(time)]
    .filter(Boolean)
    .join(" · ");

async function askAndRemove({ key, name }: ArchiveItem): Promise<void> {
  const lists = [{ heading: t("archive.removeAsk", { name }), lines: [] }];
  if (await ask({ title: t("archive.remove"), lists, confirm: t("archive.remove") })) await removeForGood(key);
}

export function createArchiveTab(): View {
  const chronicle = new Chronicle();
  const story = new ChronicleList(STORY_FIRST_PAGE_SIZE, { namesOpen: false });
  const lastChange = new LastChangeBar();
  let pager = new Pager(ITEMS_PER_PAGE);
  let search = "";
  let openKey = "";
  let all: ArchiveItem[] | null = null;
  const itemAt = (control: Control): ArchiveItem | undefined =>
    archiveList().find(({ key }) => key === dataAt(control, "archived"));

  function model(): ArchiveModel {
    all ??= archiveList();
    const { rows, more } = pager.page(searchOf(all)(search).items);
    const items = rows.map((item) => ({
      key: item.key,
      name: item.name,
      img: item.img ?? null,
      emblem: emblemAt(item.key),
      about: aboutText(item),
      canMerge: item.role !== "faction" && item.why !== "undone",
      story: item.key === openKey ? story.model(chronicle.find({ who: [item.key] })) : null,
    }));
    return { search, isEmpty: all.length === 0, items, more, last: lastChange.model() };
  }

  const view: View = new View({
    template,
    stale(person) {
      all = null;
      chronicle.forget(person);
    },
    model,
    actions: {
      ...story.actions,
      ...lastChange.actions(() => view),
      search({ value }) {
        search = value;
        pager = new Pager(ITEMS_PER_PAGE);
      },
      more: () => pager.more(),
      story(control) {
        openKey = openKey === dataAt(control, "archived") ? "" : dataAt(control, "archived");
        story.resetPaging();
      },
      async merge(control) {
        const item = itemAt(control);
        const merge = item && (await chooseMergeTarget(item.key, item.name, null));
        if (merge) await lastChange.run(view, merge);
      },
      remove(control) {
        const item = itemAt(control);
        return item && askAndRemove(item);
      },
    },
    after: (result) => announceChange(view, result),
  });
  return view;
}
