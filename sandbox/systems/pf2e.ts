import { actors, currentUser, documentClasses, messages } from "../client/collections.ts";
import { Roll } from "../client/dice/roll.ts";
import { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { TokenDocument } from "../client/documents/token.ts";
import { game } from "../client/game.ts";
import { Hooks } from "../client/hooks.ts";
import { session } from "../client/host.ts";
import { settings } from "../client/settings.ts";
import { TOKEN_DISPLAY_MODES, TOKEN_DISPOSITIONS } from "../common/constants.ts";
import { type Data, getProperty } from "../common/objects.ts";
import { unmodelled } from "../common/strict.ts";
import {
  CheckRoll,
  contextOf,
  Modifier,
  reroll,
  rollCheck,
  SHOW_SECRET_CHECKS,
  type CheckArgs,
  type StatisticData,
} from "./pf2e-check.ts";
import { clockConfig, startWorldClock } from "./pf2e-clock.ts";
import {
  extendedData,
  loreData,
  perceptionData,
  saveData,
  skillData,
  SKILLS,
  statisticOptions,
  type Extension,
  type Lore,
} from "./pf2e-statistics.ts";
import type { GameSystem, SheetRoll } from "./system.ts";

const CREATURES = ["character", "npc", "familiar"];
const NAME_VISIBILITY = "metagame_tokenSetsNameVisibility";
const ROLL_TWICE = { [-1]: "keep-lower", 0: false, 1: "keep-higher" } as const;

const ACTIONS: Record<string, { label: string; skill: string; against?: string; traits?: string[] }> = {
  "make-an-impression": { label: "Make an Impression", skill: "diplomacy", against: "will" },
  request: { label: "Request", skill: "diplomacy" },
  coerce: { label: "Coerce", skill: "intimidation", against: "will" },
  lie: { label: "Lie", skill: "deception", against: "perception", traits: ["secret"] },
  "sense-motive": { label: "Sense Motive", skill: "perception", against: "deception", traits: ["secret"] },
  demoralize: { label: "Demoralize", skill: "intimidation", against: "will" },
  feint: { label: "Feint", skill: "deception", against: "perception" },
  "bon-mot": { label: "Bon Mot", skill: "diplomacy", against: "will" },
  trip: { label: "Trip", skill: "athletics", traits: ["attack"] },
};

interface Statistic {
  slug: string;
  label: string;
  lore: boolean | undefined;
  mod: number;
  dc: { value: number };
  check: { domains: string[]; createRollOptions(args?: CheckArgs): Set<string> };
  extend(extension: Extension): Statistic;
  roll(args?: CheckArgs): Promise<Roll | null>;
}

interface RollTwice {
  keep: "higher" | "lower";
  predicate: { test(options: Set<string>): boolean };
}

interface RollTwiceRule {
  selector: string;
  keep: RollTwice["keep"];
  predicate?: string[];
}

/** Every message has the system's scope in its flags, plain speech too. */
class ChatMessagePF2e extends ChatMessage {
  override initialize(): void {
    (this._source.flags as Data)[session.system] ??= {};
    super.initialize();
  }
}

class ActorPF2e extends Actor {
  static override TYPES = [...CREATURES, "hazard", "loot", "party", "vehicle", "army"];
  static override template = {
    skills: Object.fromEntries(SKILLS.map((slug) => [slug, { base: 0 }])),
    saves: { will: { value: 0 } },
    perception: { mod: 0 },
  };

  #statistic(data: StatisticData): Statistic {
    const { slug, label, lore, mod, domains } = data;
    const createRollOptions = ({ extraRollOptions = [] }: CheckArgs = {}): Set<string> =>
      new Set([`self:type:${this.type}`, ...extraRollOptions]);
    return {
      slug,
      label,
      lore,
      mod,
      dc: { value: 10 + mod },
      check: { domains, createRollOptions },
      extend: (extension) => this.#statistic(extendedData(data, extension)),
      roll: (args = {}) => {
        const extraRollOptions = [...statisticOptions(data), ...(args.extraRollOptions ?? [])];
        const options = createRollOptions({ extraRollOptions });
        // The caller's choice takes the place of the actor's own.
        const rollTwice = args.rollTwice || this.#ownRollTwice(domains, options);
        return rollCheck(this, data, { ...args, rollTwice, extraRollOptions: [...options] }, defence);
      },
    };
  }

  /** The sandbox has no effects, so their RollTwice rules are kept in `system.rollTwice`. */
  get synthetics(): { rollTwice: Record<string, RollTwice[] | undefined> } {
    const rollTwice: Record<string, RollTwice[]> = {};
    for (const { selector, keep, predicate = [] } of (this.system.rollTwice ?? []) as RollTwiceRule[]) {
      const test = (options: Set<string>): boolean => predicate.every((option) => options.has(option));
      (rollTwice[selector] ??= []).push({ keep, predicate: { test } });
    }
    return { rollTwice };
  }

  #ownRollTwice(domains: string[], options: Set<string>): CheckArgs["rollTwice"] {
    const rules = domains.flatMap((domain) => this.synthetics.rollTwice[domain] ?? []);
    const [keep, other] = new Set(rules.filter(({ predicate }) => predicate.test(options)).map((rule) => rule.keep));
    return keep && !other ? `keep-${keep}` : false;
  }

  get traits(): Set<string> {
    return new Set((this.system.traits as { value?: string[] } | undefined)?.value);
  }

  get members(): Actor[] | undefined {
    if (this.type !== "party") return undefined;
    const { members = [] } = (this.system.details ?? {}) as { members?: { uuid: string }[] };
    return members.flatMap(({ uuid }) => actors.get(uuid.replace("Actor.", "")) ?? []);
  }

  get skills(): Record<string, Statistic> | undefined {
    if (!CREATURES.includes(this.type)) return undefined;
    const skills = Object.entries(this.system.skills as Record<string, { base: number }>);
    const lores = (this.system.lores ?? []) as Lore[];
    const all = [...skills.map(([slug, { base }]) => skillData(slug, base)), ...lores.map(loreData)];
    return Object.fromEntries(all.map((data) => [data.slug, this.#statistic(data)]));
  }

  get saves(): { will: Statistic } | undefined {
    const { will } = this.system.saves as { will: { value: number } };
    return CREATURES.includes(this.type) ? { will: this.#statistic(saveData("will", will.value)) } : undefined;
  }

  get perception(): Statistic | undefined {
    if (!CREATURES.includes(this.type)) return undefined;
    return this.#statistic(perceptionData((this.system.perception as { mod: number }).mod));
  }

  /** The sandbox rolls initiative with Perception, and puts nobody into a combat for it. */
  get initiative(): Pick<Statistic, "mod" | "roll"> | undefined {
    const extension = { slug: "initiative", label: "Initiative", domains: ["initiative"] };
    return this.perception?.extend({ ...extension, check: { type: "initiative" } });
  }
}

function defence(target: Actor, slug: string): number {
  const { saves, skills, perception } = target as ActorPF2e;
  return (
    (slug === "will" && saves ? saves.will : (skills?.[slug] ?? perception))?.dc.value ??
    unmodelled(`the ${slug} DC of a ${target.type}`)
  );
}

function rolls(actor: Actor): SheetRoll[] {
  const { skills = {}, perception, initiative } = actor as ActorPF2e;
  const statistics: Record<string, ActorPF2e["initiative"]> = { ...skills, perception, initiative };
  const button = (key: string, label: string, skill: string, args: () => CheckArgs = () => ({})): SheetRoll[] => {
    const statistic = statistics[skill];
    if (!statistic) return [];
    return [
      {
        key,
        label,
        bonus: statistic.mod,
        roll: (edge) => statistic.roll({ skipDialog: true, rollTwice: ROLL_TWICE[edge], ...args() }),
      },
    ];
  };
  // An NPC's sheet lists only the skills that it has been given.
  const isListed = ({ slug, lore }: Statistic): boolean =>
    actor.type !== "npc" || lore === true || getProperty(actor._source, `system.skills.${slug}`) !== undefined;
  const plain = [
    ...Object.values(skills)
      .filter(isListed)
      .flatMap(({ slug, label }) => button(slug, label, slug)),
    ...button("perception", "Perception", "perception"),
  ];
  if (actor.type !== "character") return plain;
  return [
    ...plain,
    ...Object.entries(ACTIONS).flatMap(([slug, { label, skill, against, traits = [] }]) =>
      button(slug, label, skill, () => ({
        title: label,
        extraRollOptions: [`action:${slug}`, ...traits],
        target: currentUser().targets.first()?.actor,
        dc: against ? { slug: against } : null,
      })),
    ),
    ...button("assurance", "Assurance", "diplomacy", () => ({
      title: "Diplomacy (Assurance)",
      extraRollOptions: ["substitute:assurance"],
    })),
    ...button("initiative", "Initiative", "initiative"),
  ];
}

function addRerollEntry(_app: unknown, entries: object[]): void {
  const messageOf = (element: HTMLElement): ChatMessage | undefined => messages.get(element.dataset.messageId);
  const visible = (element: HTMLElement): boolean => {
    const message = messageOf(element);
    return Boolean(message?.isOwner && message.rolls[0]?.dice.length && contextOf(message)?.isReroll === false);
  };
  const run = (element: HTMLElement): Promise<void> => reroll(messageOf(element) as ChatMessage);
  const [label, icon] = ["Reroll using a hero point", '<i class="fa-solid fa-circle-h"></i>'];
  entries.push(
    session.core >= 14
      ? { label, icon, visible, onClick: (_event: Event, element: HTMLElement) => run(element) }
      : { name: label, icon, condition: visible, callback: run },
  );
}

export const pf2e: GameSystem = {
  title: "Pathfinder 2e",
  version: () => (session.core >= 14 ? "8.7.1" : "7.10.4"),
  Actor: ActorPF2e,
  config: { PF2E: { worldClock: clockConfig } },
  rolls,
  init() {
    Roll.classes.push(CheckRoll);
    documentClasses.ChatMessage = ChatMessagePF2e;
    startWorldClock();
    settings.register("pf2e", NAME_VISIBILITY, { scope: "world", config: false, type: Boolean, default: false });
    settings.register("pf2e", SHOW_SECRET_CHECKS, { scope: "world", config: false, type: Boolean, default: false });
    Object.defineProperty(TokenDocument.prototype, "playersCanSeeName", {
      get(this: TokenDocument) {
        const { HOVER, ALWAYS } = TOKEN_DISPLAY_MODES;
        return this.displayName === HOVER || this.displayName === ALWAYS || this.baseActor?.hasPlayerOwner === true;
      },
    });
    game.pf2e = {
      Modifier,
      Check: { rerollFromMessage: reroll },
      settings: {
        get tokens() {
          return { nameVisibility: settings.get("pf2e", NAME_VISIBILITY) };
        },
        get worldClock() {
          return settings.get("pf2e", "worldClock");
        },
      },
    };
    // A token's disposition is its actor's alliance, whatever is stored. One that is unset is the party or the opposition.
    Object.defineProperty(TokenDocument.prototype, "disposition", {
      get(this: TokenDocument) {
        if (getProperty(this.baseActor?.system ?? {}, "details.alliance") === null) return TOKEN_DISPOSITIONS.NEUTRAL;
        return this.baseActor?.hasPlayerOwner ? TOKEN_DISPOSITIONS.FRIENDLY : TOKEN_DISPOSITIONS.HOSTILE;
      },
    });
    Hooks.on("getChatMessageContextOptions", addRerollEntry);
  },
};
