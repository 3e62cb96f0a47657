import { DEFAULT_LEVEL, DOCUMENT_OWNERSHIP_LEVELS } from "../../common/constants.ts";
import { deepClone, type Data } from "../../common/objects.ts";
import type { Source } from "../../common/protocol.ts";
import { applyDelta } from "../../common/schema.ts";
import { canvas, type Point, type Token } from "../canvas.ts";
import { actors, documentClasses } from "../collections.ts";
import { session } from "../host.ts";
import { faults, stats } from "../probe.ts";
import type { Actor } from "./actor.ts";
import { Document } from "./document.ts";
import type { Scene } from "./scene.ts";
import type { User } from "./small.ts";

type Dimensions = Partial<Record<"x" | "y" | "elevation" | "width" | "height", number>>;

export class TokenDocument extends Document {
  static override documentName = "Token" as const;

  declare readonly parent: Scene | null;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare delta: Data | null;
  declare hidden: boolean;
  declare displayName: number;
  declare disposition: number;
  declare x: number;
  declare y: number;
  declare elevation: number;
  declare width: number;
  declare height: number;
  declare texture: { src: string };
  /** Not a `#` field, since the base constructor reads it through `initialize`. */
  declare private synthetic: Actor | undefined;

  override initialize(): void {
    super.initialize();
    if (this.actorLink) this.delta = null;
    if (this.actorLink || this.synthetic?.id !== this.actorId) this.dropActor();
    this.refreshActor();
  }

  get level(): string | undefined {
    return session.core >= 14 ? ((this._source.level as string | null) ?? DEFAULT_LEVEL) : undefined;
  }

  /** On the Level that is drawn. v13 has no such member. */
  get viewed(): boolean | undefined {
    return session.core >= 14 ? this.parent === canvas.scene && this.level === canvas.level?.id : undefined;
  }

  get baseActor(): Actor | null {
    return actors.get(this.actorId) ?? null;
  }
  get object(): Token | null {
    return (this.parent === canvas.scene && canvas.tokens.get(this.id)) || null;
  }

  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    if (!this.synthetic) {
      stats.actorBuilds += 1;
      this.synthetic = new documentClasses.Actor(this.mergedSource(base), { parent: this, stored: true }) as Actor;
      base.dependents.add(this);
    }
    return this.synthetic;
  }

  private mergedSource(base: Actor): Source {
    const inherited = faults.has("deltasDoNotInherit") ? { ...base._source, flags: {} } : base._source;
    return applyDelta(inherited, deepClone(this._source.delta as Data));
  }

  refreshActor(): void {
    if (!this.synthetic || !this.baseActor) return;
    this.synthetic._source = this.mergedSource(this.baseActor);
    this.synthetic.initialize();
  }

  dropActor(): void {
    this.synthetic?.closeApps();
    this.synthetic = undefined;
  }

  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  getSize({ width = this.width, height = this.height }: Dimensions = {}): { width: number; height: number } {
    const size = this.parent?.grid.size ?? 100;
    return { width: width * size, height: height * size };
  }

  getCenterPoint(data: Dimensions = {}): Point & { elevation: number } {
    const { x = this.x, y = this.y, elevation = this.elevation } = data;
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  override afterUpdate(changes: Data, options: Data): void {
    if ("delta" in changes && options.render !== false) this.synthetic?.render();
  }

  override afterDelete(): void {
    this.baseActor?.dependents.delete(this);
    this.synthetic?.closeApps();
  }
}
