import { actors } from "../client/collections.ts";
import { Roll } from "../client/dice/roll.ts";
import type { Die } from "../client/dice/terms.ts";
import { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { Hooks } from "../client/hooks.ts";
import { host, session } from "../client/host.ts";
import { keybindings } from "../client/keybindings.ts";
import { notifications } from "../client/notifications.ts";
import { settings } from "../client/settings.ts";
import { getProperty, mergeObject, type Data } from "../common/objects.ts";
import { unmodelled } from "../common/strict.ts";
import { calendar5e } from "./dnd5e-calendar.ts";
import { finishMessage, postActivity, startChat } from "./dnd5e-chat.ts";
import { revertOriginalForm, transformInto } from "./dnd5e-shapes.ts";
import type { GameSystem } from "./system.ts";

/**
 * This is `CONFIG.DND5E.skills`, to which a module may add a skill of its own. The social skills come first, so that
 * they are in view on a sheet.
 */
const SKILLS: Record<string, { label: string; ability: string; fullKey?: string }> = {
  per: { label: "Persuasion", ability: "cha", fullKey: "persuasion" },
  dec: { label: "Deception", ability: "cha", fullKey: "deception" },
  itm: { label: "Intimidation", ability: "cha", fullKey: "intimidation" },
  prf: { label: "Performance", ability: "cha", fullKey: "performance" },
  ani: { label: "Animal Handling", ability: "wis", fullKey: "animalHandling" },
  ins: { label: "Insight", ability: "wis", fullKey: "insight" },
  prc: { label: "Perception", ability: "wis", fullKey: "perception" },
  acr: { label: "Acrobatics", ability: "dex", fullKey: "acrobatics" },
  arc: { label: "Arcana", ability: "int", fullKey: "arcana" },
  ath: { label: "Athletics", ability: "str", fullKey: "athletics" },
  his: { label: "History", ability: "int", fullKey: "history" },
  inv: { label: "Investigation", ability: "int", fullKey: "investigation" },
  med: { label: "Medicine", ability: "wis", fullKey: "medicine" },
  nat: { label: "Nature", ability: "int", fullKey: "nature" },
  rel: { label: "Religion", ability: "int", fullKey: "religion" },
  slt: { label: "Sleight of Hand", ability: "dex", fullKey: "sleightOfHand" },
  ste: { label: "Stealth", ability: "dex", fullKey: "stealth" },
  sur: { label: "Survival", ability: "wis", fullKey: "survival" },
};
const MODES: Record<string, number> = { Normal: 0, Advantage: 1, Disadvantage: -1 };

interface Edges {
  advantage?: boolean;
  disadvantage?: boolean;
}

interface SkillConfig extends Edges {
  skill: string;
  bonus?: string | number;
  target?: number;
  rolls?: { parts?: string[]; options?: Edges & Data }[];
}

type Skills = Record<string, { total: number; roll: { mode: number } }>;

class D20Roll extends Roll {
  get d20(): Die | undefined {
    return this.dice[0];
  }
}

function messageShape(skill: string, ability: string): Data {
  if (session.version >= 6) return { type: "check", system: { ability, skill, tool: null, targets: [] } };
  return { flags: { dnd5e: { messageType: "roll", roll: { skillId: skill, type: "skill" } } } };
}

class Actor5e extends Actor {
  static override TYPES = ["character", "npc", "vehicle", "group", "encounter"];
  static override getDefaultArtwork({ type }: Data = {}): { img: string; texture: { src: string } } {
    const img = `systems/dnd5e/icons/svg/actors/${String(type)}.svg`;
    return { img, texture: { src: img } };
  }
  static override template = { abilities: { int: { value: 10 } } };

  override initialize(): void {
    super.initialize();
    // An actor has exactly the skills that are configured, whatever is stored.
    const stored = (this.system.skills ?? {}) as Record<string, Data | undefined>;
    this.system.skills = Object.fromEntries(
      Object.entries(SKILLS).map(([key, { ability }]) => [
        key,
        { ability, total: 0, roll: { mode: 0 }, ...stored[key] },
      ]),
    );
    if (this.type !== "character" && this.type !== "npc") {
      delete this.system.skills;
      delete this.system.abilities;
    }
    if (this.type !== "group") return;
    // A member is stored as an id, and read as the actor, or as null once that is deleted.
    this.system.members = ((this.system.members ?? []) as { actor: string }[]).map(({ actor: id }) => ({
      get actor() {
        return actors.get(id) ?? null;
      },
    }));
  }

  transformInto(source: Actor): Promise<unknown> {
    return transformInto(this, source);
  }

  revertOriginalForm(): Promise<unknown> {
    return revertOriginalForm(this);
  }

  /** Not dnd5e's own: it stands for using an item's check activity, since the sandbox has no items. */
  useCheckActivity(skill: string): Promise<unknown> {
    if (session.version < 6) unmodelled("activities in dnd5e 5");
    return postActivity(this, skill, `${(SKILLS[skill] ?? unmodelled(`the dnd5e skill "${skill}"`)).label} Check`);
  }

  async rollSkill(
    given: SkillConfig,
    dialog: { configure?: boolean } = {},
    messageConfig: Data = {},
  ): Promise<D20Roll[] | null> {
    const skill = (this.system.skills as Skills | undefined)?.[given.skill];
    const { label, ability } = SKILLS[given.skill] ?? unmodelled(`the dnd5e skill "${given.skill}"`);
    if (!skill) return null;
    // The caller's `false` overrides the actor's own advantage.
    const config = { advantage: skill.roll.mode === 1, disadvantage: skill.roll.mode === -1, ...given, subject: this };
    const defaults = {
      ...messageShape(given.skill, ability),
      flavor: `${label} Check`,
      speaker: ChatMessage.getSpeaker({ actor: this }),
    };
    const message: Data = mergeObject({ create: true, data: defaults }, messageConfig);
    if (!["", "V2"].every((suffix) => Hooks.call(`dnd5e.preRollSkill${suffix}`, config, dialog, message))) return null;

    const { parts = [], options = {} } = config.rolls?.[0] ?? {};
    let advantageMode =
      Number(Boolean(options.advantage || config.advantage)) -
      Number(Boolean(options.disadvantage || config.disadvantage));
    if (dialog.configure !== false) {
      const choices = Object.keys(MODES).sort(
        (a, b) => Number(MODES[b] === advantageMode) - Number(MODES[a] === advantageMode),
      );
      const choice = await host.ask(`${label} Check`, choices);
      if (choice === null) return null;
      advantageMode = MODES[choice] ?? 0;
    }

    const reliable = this.getFlag("dnd5e", "reliableTalent") ? "min10" : "";
    const die = `1d20${reliable}${["dis", "", "adv"][advantageMode + 1]}`;
    const formula = [die, skill.total, ...parts, ...(config.bonus ? [config.bonus] : [])].join(" + ");
    const roll = await new D20Roll(formula, this.getRollData(), {
      ...options,
      advantageMode,
      target: config.target,
    }).evaluate();
    // dnd5e 6 hands its `rollMode` to Foundry as a `messageMode`, so v13's names for the modes no longer work.
    const mode = { [session.version >= 6 ? "messageMode" : "rollMode"]: message.rollMode };
    if (message.create) await roll.toMessage(message.data as Data, mode);
    for (const suffix of ["", "V2"])
      Hooks.callAll(`dnd5e.rollSkill${suffix}`, [roll], { ability, skill: given.skill, subject: this });
    return [roll];
  }
}

/** An NPC's sheet lists only the skills that it has been given. */
const listedSkills = (actor: Actor): [string, Skills[string]][] =>
  Object.entries((actor.system.skills ?? {}) as Skills).filter(
    ([key]) => actor.type !== "npc" || getProperty(actor._source, `system.skills.${key}`) !== undefined,
  );

export const dnd5e: GameSystem = {
  title: "D&D 5e",
  version: () => (session.version >= 6 ? "6.1.2" : "5.3.3"),
  Actor: Actor5e,
  config: { DND5E: { skills: SKILLS } },
  calendar: calendar5e,
  init() {
    Roll.classes.push(D20Roll);
    settings.register("dnd5e", "rulesVersion", { scope: "world", type: String, default: "modern" });
    if (session.version < 6) return;
    startChat();
    keybindings.register("dnd5e", "openCompendiumBrowser", {
      name: "Open Compendium Browser",
      editable: [{ key: "KeyB", modifiers: ["Shift"] }],
      onDown() {
        notifications.info("dnd5e opens its Compendium Browser.");
        return true;
      },
    });
  },
  finishMessage,
  rolls: (actor) =>
    listedSkills(actor).map(([key, { total }]) => ({
      key,
      label: SKILLS[key]?.label ?? key,
      bonus: total,
      roll: (edge) =>
        (actor as Actor5e).rollSkill(
          { skill: key, rolls: [{ options: { advantage: edge > 0, disadvantage: edge < 0 } }] },
          { configure: false },
        ),
    })),
};
