// Systems that are modelled only in their types of actor, and in what they do to a new one. The rest is generic.
import type { Document } from "../client/documents/document.ts";
import { host } from "../client/host.ts";
import type { WriteOptions } from "../client/writes.ts";
import { TOKEN_DISPOSITIONS } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import { generic, GenericActor } from "./generic.ts";
import type { GameSystem } from "./system.ts";

class ActorWfrp extends GenericActor {
  static override TYPES = ["character", "npc", "creature", "vehicle"];

  /** It asks about each new NPC that has no items. */
  static override async createDocuments(data: Data[], options: WriteOptions = {}): Promise<Document[]> {
    const isAsked = ({ type, items }: Data): boolean => (type === "npc" || type === "creature") && !items;
    if (!options.skipItems)
      for (const { name } of data.filter(isAsked)) await host.ask(`Add basic skills to ${name}?`, ["Yes", "No"]);
    return super.createDocuments(data, options);
  }
}

class ActorCyberpunk extends GenericActor {
  static override TYPES = ["blackIce", "character", "container", "demon", "mook"];

  /** Only this gives an actor its skills, and only if it has no `system`. It also replaces the prototype token. */
  static override create(data: Data, options: WriteOptions = {}): Promise<Document | undefined> {
    if (data.system === undefined) Object.assign(data, { prototypeToken: {}, system: { skills: { diplomacy: 2 } } });
    return super.create(data, options);
  }
}

class ActorLancer extends GenericActor {
  static override TYPES = ["npc", "pilot", "mech", "deployable"];

  /** A new NPC's token is unlinked and hostile, whatever was asked for. */
  override prepareCreate(): void {
    super.prepareCreate();
    if (this.type === "npc")
      this.updateSource({ prototypeToken: { actorLink: false, disposition: TOKEN_DISPOSITIONS.HOSTILE } });
  }
}

export const OTHER_SYSTEMS = {
  wfrp4e: { ...generic, title: "Warhammer Fantasy Roleplay", Actor: ActorWfrp },
  "cyberpunk-red-core": { ...generic, title: "Cyberpunk RED", Actor: ActorCyberpunk },
  lancer: { ...generic, title: "Lancer", Actor: ActorLancer },
} satisfies Record<string, GameSystem>;
