import { DOCUMENT_OWNERSHIP_LEVELS, SEATS, SYSTEM_IDS } from "../common/constants.ts";
import { applyChanges, type Data } from "../common/objects.ts";
import {
  EMBEDDED,
  type Address,
  type Operation,
  type Packet,
  type Platform,
  type Request,
  type Source,
} from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import { randomID } from "../common/text.ts";
import { seedDemo, seedPacks, seedRuleSet, seedSkillPaths } from "./demo.ts";
import { folderEffects } from "./folders.ts";
import { seedPast } from "./past.ts";
import { isGM, isLocked, mayWrite } from "./permissions.ts";
import { seedPrep } from "./prep.ts";
import { Store } from "./store.ts";

export interface WorldOptions extends Partial<Platform> {
  demo?: boolean;
  skillPaths?: boolean;
  ownGame?: boolean;
  /** The demo has factions, a few deeds behind it, and the GM's prep in the journal. */
  past?: boolean;
  /** What creating a top-level document under a taken id does. Foundry 14 replaces; for 13 that is unconfirmed. */
  takenIds?: "replace" | "reject";
  /** Whether update and delete hooks fire for what a deleted folder held. What Foundry does is unconfirmed. */
  folderContents?: "silent" | "hooks";
  /** Handed in by a simulation that must repeat. */
  newId?: () => string;
  now?: () => number;
}

export interface Connection {
  receive(text: string): void;
  close(): void;
}

interface Peer {
  userId: string;
  send(text: string): void;
}

/** The authority on one world. It applies requests in the order of arrival and tells every client. */
export class World {
  /** Reads a generation and a game system as a URL gives them. */
  static platform(core = "14", systemId = "generic"): Platform {
    const system = SYSTEM_IDS.find((id) => id === systemId);
    if (core !== "13" && core !== "14") throw new Error("The core must be 13 or 14.");
    if (!system) throw new Error(`The system must be one of ${SYSTEM_IDS.join(", ")}.`);
    return { core: core === "13" ? 13 : 14, system };
  }

  readonly store = new Store();
  readonly #peers = new Set<Peer>();
  readonly #platform: Platform;
  readonly #replaces: boolean;
  readonly #emptiesSilently: boolean;
  readonly #newId: () => string;
  readonly #now: () => number;

  constructor({
    core = 14,
    system = "generic",
    demo = false,
    skillPaths = false,
    ownGame = false,
    past = false,
    takenIds = "replace",
    folderContents = "silent",
    newId = randomID,
    now = Date.now,
  }: WorldOptions = {}) {
    this.#platform = { core, system };
    this.#replaces = takenIds === "replace";
    this.#emptiesSilently = folderContents === "silent";
    this.#newId = newId;
    this.#now = now;
    for (const [name, seat] of Object.entries(SEATS))
      this.store.insert({ type: "User" }, withDefaults("User", { name, ...seat }));
    seedPacks(this.store, system);
    if (demo) seedDemo(this.store, system);
    if (skillPaths) seedSkillPaths(this.store);
    if (ownGame) seedRuleSet(this.store, system);
    if (past) seedPast(this.store, now());
    if (past) seedPrep(this.store);
  }

  connect(userName: string, send: (text: string) => void): Connection {
    const users = [...this.store.table({ type: "User" }).values()];
    const user = users.find(({ name }) => name === userName);
    if (!user) throw new Error(`There is no user "${userName}". Choose ${users.map(({ name }) => name).join(", ")}.`);
    const peer = { userId: user._id, send };
    this.#announce(user._id, true);
    this.#peers.add(peer);
    this.#tell(peer, {
      kind: "welcome",
      userId: user._id,
      platform: this.#platform,
      active: [...this.#peers].map(({ userId }) => userId),
      settings: this.store.settings,
      tables: this.store.snapshot(),
    });
    return {
      receive: (text) => {
        if (this.#peers.has(peer)) this.#handle(peer, user, JSON.parse(text) as Request);
      },
      close: () => {
        if (this.#peers.delete(peer)) this.#announce(user._id, false);
      },
    };
  }

  #tell(peer: Peer, packet: Packet): void {
    peer.send(JSON.stringify(packet));
  }

  /** A user is active while any of their tabs is. */
  #announce(userId: string, active: boolean): void {
    if ([...this.#peers].some((peer) => peer.userId === userId)) return;
    for (const peer of this.#peers) this.#tell(peer, { kind: "presence", userId, active });
  }

  #handle(sender: Peer, user: Source, { id, operation }: Request): void {
    const effects = folderEffects(this.store, operation);
    try {
      for (const each of [operation, ...effects]) this.#apply(user, each);
    } catch (error) {
      return this.#tell(sender, { kind: "refused", id, message: (error as Error).message });
    }
    for (const peer of operation.action === "ping" ? [sender] : [...this.#peers]) {
      for (const effect of effects)
        this.#tell(peer, { kind: "done", userId: user._id, operation: effect, silent: this.#emptiesSilently });
      this.#tell(peer, { kind: "done", userId: user._id, operation, ...(peer === sender && { id }) });
    }
  }

  #apply(user: Source, operation: Operation): void {
    if (operation.action === "ping" || operation.action === "targets") return;
    if (operation.action === "setting") {
      const own = operation.key.endsWith(`@${user._id}`);
      if (!own && !isGM(user)) throw new Error(`User ${user.name} lacks permission to update Setting ${operation.key}`);
      this.store.settings[operation.key] = operation.value;
      return;
    }

    const { action, address, options } = operation;
    if (address.pack && isLocked(this.store, address.pack))
      throw new Error(`The compendium ${address.pack} is locked.`);
    if (address.scene && !this.store.table({ type: "Scene" }).has(address.scene))
      throw new Error(`Scene "${address.scene}" does not exist!`);
    if (address.entry && !this.store.table({ type: "JournalEntry" }).has(address.entry))
      throw new Error(`JournalEntry "${address.entry}" does not exist!`);
    const table = this.store.table(address);
    if (action === "create") operation.data = operation.data.map((data) => this.#stamp(address, data, user, options));
    const mayReplace = action === "create" && this.#replaces && !address.scene && !address.entry;
    for (const data of operation.data) {
      if (!mayReplace && table.has(data._id) === (action === "create")) {
        throw new Error(`${address.type} "${data._id}" ${action === "create" ? "already exists" : "does not exist"}!`);
      }
      if (!mayWrite(this.store, user, action, address, data)) {
        throw new Error(
          `User ${user.name} lacks permission to ${action === "delta" ? "update" : action} ${address.type} [${data._id}]`,
        );
      }
    }
    options.modifiedTime = this.#now();
    for (const data of operation.data) {
      const { _id, ...changes } = data;
      if (action === "create") this.store.insert(address, data);
      else if (action === "delete") this.store.remove(address, _id);
      else if (address.type === "Scene") this.#updateScene(data, user);
      else applyChanges(table.get(_id) ?? {}, action === "delta" ? { delta: changes } : changes);
    }
  }

  /** Completes the lists of tokens and walls in `data` itself, since that is what the clients are sent. */
  #updateScene(data: Source, user: Source): void {
    const { _id, "==tokens": _tokens, "==walls": _walls, ...changes } = data;
    applyChanges(this.store.table({ type: "Scene" }).get(_id) ?? {}, changes);
    for (const { type, field } of EMBEDDED) {
      const key = `==${field}`;
      if (!data[key]) continue;
      data[key] = this.#stampAll(type, data[key], user);
      this.store.replaceAll({ type, scene: _id }, data[key] as Source[]);
    }
  }

  #stampAll(type: Address["type"], list: unknown, user: Source): Source[] {
    return (list as Data[]).map((data) => this.#stamp({ type }, data, user, { keepId: true }));
  }

  #stamp({ type }: Address, data: Data, user: Source, options: Data): Source {
    const source = withDefaults(type, data);
    if (!options.keepId || !source._id) source._id = this.#newId();
    if (type === "ChatMessage") source.timestamp ??= this.#now();
    if (type === "Actor" || type === "JournalEntry")
      (source.ownership as Data)[user._id] ??= DOCUMENT_OWNERSHIP_LEVELS.OWNER;
    if (type === "JournalEntry") source.pages = this.#stampAll("JournalEntryPage", source.pages, user);
    if (type === "Scene") {
      source.active ||= ![...this.store.table({ type }).values()].some(({ active }) => active);
      for (const { type, field } of EMBEDDED) source[field] = this.#stampAll(type, source[field], user);
    }
    return source;
  }
}
