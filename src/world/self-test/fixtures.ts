// The throwaway documents and the assertions that the self-test's checks use.
import { dequal } from "dequal";
import { t, type TextKey } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { systemPlainNpc } from "../../systems/active.ts";
import { actorTypeFor } from "../../systems/generic.ts";
import { createInSystem, usualNpcType } from "../../systems/new-actors.ts";
import { throwawayFlags } from "./leftovers.ts";

/** The name of a check, which is any key under `selfTest.check` in the language file. */
export type SelfTestCheckName = TextKey extends infer Key
  ? Key extends `selfTest.check.${infer Name}`
    ? Name
    : never
  : never;

/** The error that a check throws when it does not apply to this world. */
export class Skipped extends Error {}

export type SelfTestChecks = Partial<Record<SelfTestCheckName, (fixtures: Fixtures) => unknown>>;

export function expectSame(found: unknown, expected: unknown): void {
  if (dequal(found, expected)) return;
  throw new Error(t("selfTest.mismatch", { expected: JSON.stringify(expected), found: String(JSON.stringify(found)) }));
}

/** Runs some work with a listener on a hook, and removes the listener afterwards. */
export async function withHook<H extends Hooks.HookName, T>(
  hook: H,
  listener: Hooks.Function<H>,
  work: () => Promise<T>,
): Promise<T> {
  const id = Hooks.on(hook, listener);
  try {
    return await work();
  } finally {
    Hooks.off(hook, id);
  }
}

/** Returns a document that was just created, or throws if another module cancelled its creation. */
export function requireCreated<T>(document: T | undefined): T {
  if (!document) throw new Error(t("refusal.cancelled", { name: t("selfTest.name") }));
  return document;
}

/** The throwaway documents of one run. Each is created when it is first asked for. */
export class Fixtures {
  #npc: Promise<Person> | undefined;
  #character: Promise<Person> | undefined;
  #token: Promise<TokenDocument.Implementation> | undefined;

  async #createActor(type: Actor.SubType, system: object = {}): Promise<Person> {
    const _id = foundry.utils.randomID();
    await createInSystem([
      { _id, name: t("selfTest.name"), type, system: foundry.utils.deepClone(system), flags: throwawayFlags() },
    ]);
    return requireCreated(game.actors.get(_id));
  }

  npc(): Promise<Person> {
    this.#npc ??= this.#createActor(usualNpcType(), systemPlainNpc() ?? {});
    return this.#npc;
  }

  character(): Promise<Person> {
    this.#character ??= this.#createActor(actorTypeFor("character"));
    return this.#character;
  }

  /** Gives an unlinked token of the NPC, in a scene that nobody is shown. */
  token(): Promise<TokenDocument.Implementation> {
    // Foundry activates a new scene, for every player, when none is active.
    if (!game.scenes.active) throw new Skipped(t("selfTest.noScene"));
    this.#token ??= this.npc().then(async ({ id, name }) => {
      const tokens = [{ name, actorId: id, actorLink: false }];
      const scene = requireCreated(await Scene.create({ name, navigation: false, tokens, flags: throwawayFlags() }));
      return scene.tokens.contents[0] as TokenDocument.Implementation;
    });
    return this.#token;
  }
}
