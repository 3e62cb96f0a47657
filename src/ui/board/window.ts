// The board's window. The bar along its top is one view, and each tab is another.
import template from "../../../templates/board/window.hbs";
import { t } from "../../host/text.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { hasArchive } from "../../world/archive/archive.ts";
import { pendingDelayedEffects } from "../../world/deeds/delayed-effects.ts";
import { hasDowntime } from "../../world/downtime/downtime.ts";
import { isRunning, lastSession } from "../../world/sessions/sessions.ts";
import { openDeedDialog } from "../deed-dialog/dialog.ts";
import { openDowntimeDialog } from "../downtime/dialog.ts";
import { openRoom } from "../room/window.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";
import { createArchiveTab } from "./archive-tab/tab.ts";
import { createBriefingTab } from "./briefing-tab/tab.ts";
import { createChronicleTab } from "./chronicle-tab/tab.ts";
import { createFactionsTab } from "./factions-tab/tab.ts";
import { acceptJournalDrops } from "./journal-drops.ts";
import { createPeopleTab } from "./people-tab/tab.ts";

const TABS = ["briefing", "people", "factions", "web", "chronicle", "archive", "transfer"] as const;
type Tab = (typeof TABS)[number];

interface BarModel {
  tabs: { name: Tab; text: string; icon: string; open: boolean }[];
  hasDowntime: boolean;
}

const ICONS: Record<Tab, string> = {
  briefing: "clipboard-list",
  people: "users",
  factions: "flag",
  web: "diagram-project",
  chronicle: "book-open",
  archive: "box-archive",
  transfer: "right-left",
};

/** A tab's view. `openOn` shows the web around a person or a faction, a faction's page, or the chronicle at one change. */
type TabView = View & { openOn?(key: string): void };

/**
 * Loads the function that creates each tab. Two load on demand: the web brings d3-force, and the import brings its
 * parsers.
 */
const TAB_LOADERS: Record<Tab, () => Promise<() => TabView>> = {
  briefing: async () => createBriefingTab,
  people: async () => createPeopleTab,
  factions: async () => createFactionsTab,
  web: async () => (await import("../web/view.ts")).createWebTab,
  chronicle: async () => createChronicleTab,
  archive: async () => createArchiveTab,
  transfer: async () => (await import("./import-export-tab/tab.ts")).createImportExportTab,
};

/** Tells whether a tab has a place on the bar while it is not open. The import is in the window's menu instead. */
function isOnBar(tab: Tab): boolean {
  // Most worlds have deleted nobody, and need no tab for it.
  return tab === "archive" ? hasArchive() : tab !== "transfer";
}

class Board {
  #tab: Tab = "people";
  #shownView: View | undefined;
  /** A tab keeps what was chosen and typed in it for as long as the window is open. */
  readonly #views = new Map<Tab, TabView>();

  readonly bar: View = new View({
    template,
    clock: true,
    people: () => [],
    model: () => this.#model(),
    actions: {
      tab: ({ value }) => this.show(value as Tab),
      deed: () => openDeedDialog(),
      downtime: openDowntimeDialog,
      room: () => openRoom(),
    },
  });

  #model(): BarModel {
    const hasDueNews = pendingDelayedEffects().some(({ isDue }) => isDue);
    return {
      tabs: TABS.filter((name) => name === this.#tab || isOnBar(name)).map((name) => ({
        name,
        text: t(`tab.${name}`),
        icon: name === "chronicle" && hasDueNews ? "envelope-open" : ICONS[name],
        open: name === this.#tab,
      })),
      hasDowntime: hasDowntime(),
    };
  }

  /** Switches to a tab. It resolves to undefined if the GM chose another tab while this one was loading. */
  async show(tab: Tab): Promise<TabView | undefined> {
    this.#tab = tab;
    const create = await TAB_LOADERS[tab]();
    if (tab !== this.#tab) return;
    const view = this.#views.get(tab) ?? create();
    this.#views.set(tab, view);
    if (view !== this.#shownView) {
      this.#shownView?.root.remove();
      this.bar.root.after(view.root);
      view.wake();
    }
    this.bar.draw();
    this.#shownView = view;
    return view;
  }
}

let board: Board | null = null;

/** Opens the board at a tab, and shows one thing in it if that is given. */
async function openBoardAt(tab: Tab, shown?: string): Promise<void> {
  requireGm();
  await openWindow({
    id: "board",
    title: t("board.title"),
    width: 1020,
    height: 680,
    reuse: true,
    menu: { transfer: { label: "tab.transfer", icon: ICONS.transfer, run: () => openBoardAt("transfer") } },
    create() {
      board = new Board();
      board.bar.root.classList.add("aff-board-window");
      return board.bar;
    },
    onClose: () => (board = null),
  });
  if (board?.bar.root.parentElement) acceptJournalDrops(board.bar.root.parentElement);
  const view = await board?.show(tab);
  if (shown) view?.openOn?.(shown);
  view?.focusFirst();
}

/** Picks the tab that the board opens on: the briefing after a break, and otherwise the people. */
function openingTab(): Tab {
  const session = lastSession();
  return session && !isRunning(session) ? "briefing" : "people";
}

/** Opens the board. Given a person's or a faction's key, it opens at the web around them. */
export const openBoard = (webKey?: string): Promise<void> => openBoardAt(webKey ? "web" : openingTab(), webKey);

/** Opens the board at the page of the faction with this key. */
export const openFaction = (key: string): Promise<void> => openBoardAt("factions", key);

/** Opens the board at one change's line in the chronicle. */
export const openChronicleAt = (changeId: string): Promise<void> => openBoardAt("chronicle", changeId);
