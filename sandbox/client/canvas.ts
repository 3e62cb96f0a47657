import { DEFAULT_LEVEL, WALL_DOOR_STATES } from "../common/constants.ts";
import { strict, unmodelled } from "../common/strict.ts";
import { currentUser, scenes, users } from "./collections.ts";
import { request } from "./connection.ts";
import type { Actor } from "./documents/actor.ts";
import type { Scene } from "./documents/scene.ts";
import type { User } from "./documents/small.ts";
import type { TokenDocument } from "./documents/token.ts";
import { Hooks, signals } from "./hooks.ts";
import { session } from "./host.ts";

export interface Point {
  x: number;
  y: number;
}

const drawn = new Map<string, Token>();
const controlled = new Set<Token>();

export class Token {
  readonly document: TokenDocument;

  constructor(document: TokenDocument) {
    this.document = document;
  }
  get id(): string {
    return this.document.id;
  }
  get name(): string {
    return this.document.name;
  }
  get actor(): Actor | null {
    return this.document.actor;
  }
  get x(): number {
    return this.document.x;
  }
  get y(): number {
    return this.document.y;
  }
  get w(): number {
    return this.document.getSize().width;
  }
  get h(): number {
    return this.document.getSize().height;
  }
  get center(): Point {
    return this.document.getCenterPoint();
  }
  get isOwner(): boolean {
    return this.document.isOwner;
  }
  get visible(): boolean {
    return !this.document.hidden || currentUser().isGM;
  }
  get controlled(): boolean {
    return controlled.has(this);
  }
  get isTargeted(): boolean {
    return currentUser().targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (!this.isOwner) return false;
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (!this.controlled) {
      controlled.add(this);
      Hooks.callAll("controlToken", this, true);
      this.refresh();
    }
    return true;
  }

  release(): void {
    if (!controlled.delete(this)) return;
    Hooks.callAll("controlToken", this, false);
    this.refresh();
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const user = currentUser();
    const tokens = [
      ...(releaseOthers ? [] : user.targets.ids.filter((id) => id !== this.id)),
      ...(targeted ? [this.id] : []),
    ];
    setTargets(user, tokens);
    void request({ action: "targets", tokens });
  }

  refresh(): void {
    if (drawn.get(this.id) !== this) return;
    signals.callAll("token", this);
    Hooks.callAll("refreshToken", this, {});
  }
}

export const canvas = strict("canvas", {
  ready: false,
  /** Only a client with a page has one. */
  app: undefined as object | undefined,
  scene: null as Scene | null,
  level: undefined as { id: string } | null | undefined,
  tokens: strict("canvas.tokens", {
    get placeables(): Token[] {
      return [...drawn.values()];
    },
    get controlled(): Token[] {
      return [...controlled];
    },
    get: (id: string): Token | undefined => drawn.get(id),
    releaseAll: (): void => controlled.forEach((token) => token.release()),
  }),
});

export function setTargets(user: User, ids: string[]): void {
  for (const token of new Set([...user.targets, ...ids.flatMap((id) => drawn.get(id) ?? [])])) {
    const targeted = ids.includes(token.id);
    if (user.targets.has(token) === targeted) continue;
    if (targeted) user.targets.add(token);
    else user.targets.delete(token);
    Hooks.callAll("targetToken", user, token, targeted);
    token.refresh();
  }
}

function erase(token: Token): void {
  token.release();
  for (const user of users)
    setTargets(
      user,
      user.targets.ids.filter((id) => id !== token.id),
    );
  drawn.delete(token.id);
  signals.callAll("tokenErased", token);
  Hooks.callAll("destroyToken", token);
}

function syncToken(document: TokenDocument): void {
  const token = drawn.get(document.id);
  if (!canvas.scene?.tokens.has(document.id) || document.level !== canvas.level?.id) return token && erase(token);
  if (!token) {
    drawn.set(document.id, new Token(document));
    Hooks.callAll("drawToken", drawn.get(document.id));
  }
  drawn.get(document.id)?.refresh();
}

export function drawScene(scene: Scene | null): void {
  if (canvas.ready) Hooks.callAll("canvasTearDown", canvas);
  canvas.ready = false;
  drawn.forEach(erase);
  canvas.scene = scene;
  scenes.viewed = scene ?? undefined;
  if (session.core >= 14) canvas.level = scene && { id: DEFAULT_LEVEL };
  signals.callAll("scene");
  if (!scene) return;
  scene.tokens.forEach(syncToken);
  canvas.ready = true;
  Hooks.callAll("canvasReady", canvas);
}

export function startCanvas(): void {
  signals.on("Token", (_action: string, tokens: TokenDocument[]) =>
    tokens.filter(({ parent }) => parent === canvas.scene).forEach(syncToken),
  );
  signals.on("Scene", (action: string, created: Scene[]) => {
    const active = action === "create" && created.find((scene) => scene.active);
    if (active) drawScene(active);
  });
  drawScene(scenes.active ?? null);
}

const turn = (a: Point, b: Point, c: Point): number => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));

export function testCollision(from: Point, to: Point, { type, mode }: { type?: string; mode?: string } = {}): boolean {
  if (type !== "sight" || mode !== "any") unmodelled('a collision test other than {type: "sight", mode: "any"}');
  if (!canvas.scene) throw new Error("A collision test needs a drawn canvas.");
  return canvas.scene.walls.some(({ c, sight, door, ds }) => {
    if (!sight || (door && ds === WALL_DOOR_STATES.OPEN)) return false;
    const [a, b] = [
      { x: c[0], y: c[1] },
      { x: c[2], y: c[3] },
    ];
    return turn(from, to, a) !== turn(from, to, b) && turn(a, b, from) !== turn(a, b, to);
  });
}
