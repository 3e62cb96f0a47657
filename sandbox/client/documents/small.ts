import { USER_ROLES } from "../../common/constants.ts";
import type { Data } from "../../common/objects.ts";
import { unmodelled } from "../../common/strict.ts";
import type { Token } from "../canvas.ts";
import { processMessage } from "../chat.ts";
import { actors, folders, scenes, users, worldCollection } from "../collections.ts";
import type { Actor } from "./actor.ts";
import { Document, type Context } from "./document.ts";
import type { Scene } from "./scene.ts";

class UserTargets extends Set<Token> {
  get ids(): string[] {
    return [...this].map(({ id }) => id);
  }
  first(): Token | undefined {
    return [...this][0];
  }
}

export class User extends Document {
  static override documentName = "User" as const;

  declare role: number;
  active = false;
  readonly targets = new UserTargets();

  get isGM(): boolean {
    return this.role >= USER_ROLES.ASSISTANT;
  }
  get isActiveGM(): boolean {
    return users.activeGM === this;
  }
  get character(): Actor | null {
    return actors.get(this._source.character as string | null) ?? null;
  }
}

/** A document whose name is trimmed, and may not be blank. */
export class Named extends Document {
  constructor(data: Data, context?: Context) {
    super(data, context);
    this.name = this._source.name = this.#cleanName(this.name);
  }

  #cleanName(given: unknown): string {
    const name = String(given ?? "").trim();
    if (!name) throw new Error(`A ${this.documentName} needs a name.`);
    return name;
  }

  override prepareUpdate(changes: Data): void {
    if ("name" in changes) changes.name = this.#cleanName(changes.name);
  }
}

export class Filed extends Named {
  get folder(): Folder | null {
    return folders.get(this._source.folder as string | null) ?? null;
  }
}

export class Folder extends Filed {
  static override documentName = "Folder" as const;

  declare type: string;

  get contents(): Document[] {
    return worldCollection(this.type)?.filter((document) => document._source.folder === this.id) ?? [];
  }
  get ancestors(): Folder[] {
    return this.folder ? [this.folder, ...this.folder.ancestors] : [];
  }
  get depth(): number {
    return this.ancestors.length + 1;
  }

  getSubfolders(recursive = false): Folder[] {
    const children = folders.filter((folder) => folder.folder === this);
    return recursive ? children.flatMap((child) => [child, ...child.getSubfolders(true)]) : children;
  }
}

export class Combat extends Document {
  static override documentName = "Combat" as const;

  declare active: boolean;
  declare round: number;

  get scene(): Scene | null {
    return scenes.get(this._source.scene as string | null) ?? null;
  }
  get started(): boolean {
    return this.round > 0;
  }

  startCombat(): Promise<Document | undefined> {
    return this.update({ active: true, round: 1, turn: 0 });
  }
}

export class WallDocument extends Document {
  static override documentName = "Wall" as const;

  declare c: [number, number, number, number];
  declare sight: number;
  declare door: number;
  declare ds: number;
}

export class Macro extends Document {
  static override documentName = "Macro" as const;

  declare type: string;
  declare command: string;

  execute(): Promise<unknown> {
    return this.type === "chat" ? processMessage(this.command) : unmodelled("script macros");
  }
}
