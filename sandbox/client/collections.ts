import { unmodelled } from "../common/strict.ts";
import type { Address, DocumentName } from "../common/protocol.ts";
import { Collection } from "./collection.ts";
import type { Compendium } from "./compendium.ts";
import type { Actor } from "./documents/actor.ts";
import type { ChatMessage } from "./documents/chat-message.ts";
import type { Document } from "./documents/document.ts";
import type { JournalEntry } from "./documents/journal.ts";
import type { Scene } from "./documents/scene.ts";
import type { Combat, Folder, User } from "./documents/small.ts";
import { session } from "./host.ts";

class Users extends Collection<User> {
  get activeGM(): User | null {
    const gms = this.filter((user) => user.active && user.isGM);
    return gms.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }

  get players(): User[] {
    return this.filter((user) => !user.isGM);
  }
}

class Scenes extends Collection<Scene> {
  viewed: Scene | undefined;

  get active(): Scene | undefined {
    return this.find((scene) => scene.active);
  }

  get current(): Scene | undefined {
    return this.viewed ?? this.active;
  }
}

class Combats extends Collection<Combat> {
  get active(): Combat | undefined {
    return this.find((combat) => combat.active && (!combat.scene || combat.scene === scenes.viewed));
  }
}

export const users = new Users();
export const scenes = new Scenes();
export const combats = new Combats();
export const actors = new Collection<Actor>();
export const messages = new Collection<ChatMessage>();
export const folders = new Collection<Folder>();
export const journal = new Collection<JournalEntry>();
export const packs = new Collection<Compendium>();

/** Filled in at start-up, since the classes import this file and a game system brings its own Actor. */
export const documentClasses = {} as Record<DocumentName, typeof Document>;

export const currentUser = (): User => users.get(session.userId, { strict: true }) as User;

const WORLD: Partial<Record<DocumentName, Collection<Document>>> = {
  Actor: actors,
  ChatMessage: messages,
  Combat: combats,
  Folder: folders,
  JournalEntry: journal,
  Scene: scenes,
  User: users,
};

export const worldCollection = (type: string): Collection<Document> | undefined => WORLD[type as DocumentName];

export const addressIn = (type: DocumentName, parent?: Document | null, pack?: string | null): Address => ({
  type,
  [type === "JournalEntryPage" ? "entry" : "scene"]: parent?.id,
  pack: pack ?? undefined,
});

export const parentAt = ({ scene, entry }: Address): Document | null => scenes.get(scene) ?? journal.get(entry) ?? null;

export function collectionAt({ type, scene, entry, pack }: Address): Collection<Document> {
  if (entry) return (journal.get(entry, { strict: true }) as JournalEntry).getEmbeddedCollection(type);
  if (pack) return packs.get(pack)?.stored ?? unmodelled(`the compendium ${pack}`);
  if (scene) return (scenes.get(scene, { strict: true }) as Scene).getEmbeddedCollection(type);
  return WORLD[type] ?? unmodelled(`a world collection of ${type}`);
}
