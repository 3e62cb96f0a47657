import { strict } from "../common/strict.ts";
import { Collection } from "./collection.ts";
import { actors, combats, currentUser, folders, journal, messages, packs, scenes, users } from "./collections.ts";
import type { Combat, User } from "./documents/small.ts";
import { host, session } from "./host.ts";
import { i18n } from "./i18n.ts";
import { keybindings } from "./keybindings.ts";
import { settings } from "./settings.ts";
import { time } from "./time.ts";

export const game = strict("game", {
  get ready(): boolean {
    return session.ready;
  },
  get userId(): string {
    return session.userId;
  },
  get combat(): Combat | null {
    return combats.active ?? null;
  },
  get version(): string {
    return `${game.release.generation}.${game.release.build}`;
  },
  /** Null during `init`, like the world's documents. */
  get user(): User | null {
    return users.size ? currentUser() : null;
  },
  release: { generation: 14, build: 0 },
  system: { id: "", title: "", version: "" },
  world: { id: "sandbox", title: "Sandbox" },
  documentTypes: { Actor: [] as string[] },
  modules: new Collection<{ id: string; active: boolean; title?: string; version?: string }>(),
  users: undefined as typeof users | undefined,
  actors: undefined as typeof actors | undefined,
  scenes: undefined as typeof scenes | undefined,
  messages: undefined as typeof messages | undefined,
  folders: undefined as typeof folders | undefined,
  journal: undefined as typeof journal | undefined,
  combats: undefined as typeof combats | undefined,
  clipboard: { copyPlainText: (text: string): Promise<void> => host.copyText(text) },
  packs,
  settings,
  keybindings,
  i18n,
  time,
  dice3d: undefined as object | undefined,
  pf2e: undefined as object | undefined,
});

export function exposeCollections(): void {
  Object.assign(game, { users, actors, scenes, messages, folders, journal, combats });
}
