// The adapters of systems for which the module needs to know only who is a person, and how a new NPC is made.
import type { SystemAdapter } from "./adapter.ts";
import { isNpcByType } from "./generic.ts";

const hasType =
  (...types: string[]) =>
  (actor: Actor.Implementation): boolean =>
    types.includes(actor.type);

const wfrp4e: SystemAdapter = {
  id: "wfrp4e",
  // It would ask, for each NPC, whether to add the basic skills.
  createActors: (data, options) => Actor.implementation.createDocuments(data, { ...options, ...{ skipItems: true } }),
};

const cyberpunkRed: SystemAdapter = {
  id: "cyberpunk-red-core",
  npcType: "mook",
  isNpc: (actor) => hasType("mook")(actor) || isNpcByType(actor),
  isNeither: hasType("blackIce", "container", "demon"),
  // An actor gets its skills only from `create`, which takes one at a time.
  async createActors(data, options) {
    for (const actor of data) await Actor.implementation.create(actor, { ...options });
  },
};

const lancer: SystemAdapter = { id: "lancer", isNeither: hasType("mech", "deployable") };

const drawSteel: SystemAdapter = { id: "draw-steel", isNeither: hasType("object", "party") };

export const OTHER_ADAPTERS: readonly SystemAdapter[] = [wfrp4e, cyberpunkRed, lancer, drawSteel];
