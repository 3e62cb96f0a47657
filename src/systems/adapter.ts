// What an adapter for a game system provides, and a helper that reads the dice of a message. docs/adapters.md is the
// manual.
import type { Grade } from "../rules/basics/grades.ts";
import type { Goal, Skill } from "../rules/basics/skills.ts";
import type { Dice } from "../rules/engine/check.ts";
import type { BuiltInId } from "../rules/sets/built-in.ts";
import type { Defence } from "../rules/sets/rule-set.ts";

/** A social check that an adapter has found in a chat message. */
export interface RecognisedRoll extends Dice {
  skill: Skill;
  /** The goal to suggest; "improve" if left out. */
  goal?: Goal | undefined;
  /** The UUID of the actor or token that the roll names as its target; the roller's targets if left out. */
  target?: string | undefined;
  /** Above 0 if it was rolled with advantage, below 0 with disadvantage. */
  favour?: number | undefined;
  /** The roll replaces the same roller's check that was deleted just before. */
  reroll?: boolean | undefined;
  /** The game's own id for the action that was rolled, if the roll names one. */
  action?: string | undefined;
  /** The system's own verdict, and the DC that it was reached against. It is for `target`, if there is one. */
  graded?: { grade: Grade; tn: number } | undefined;
}

/** Anything that an actor can roll as a skill, such as Crafting, Perception or a Lore. */
export interface SystemSkill {
  /** The system's own id for the skill. */
  key: string;
  /** The name to show, in the client's language, and then any others by which a stat block may call the skill. */
  names: string[];
}

/** A check of any skill that an adapter has found in a chat message. */
export interface RecognisedSkill extends Dice {
  /** One of the keys that the adapter's `skills` gives for the message's speaker. */
  key: string;
  /** The UUID of the actor or token that the roll names as its target; the roller's targets if left out. */
  target?: string | undefined;
  /** The roll replaces the same roller's check that was deleted just before. */
  reroll?: boolean | undefined;
  /**
   * The roll is for an action that neither sways nor reads anyone, such as treating wounds. It is an attempt on a guest
   * only if the GM makes it one.
   */
  otherAction?: boolean | undefined;
}

export interface SkillRollOptions {
  /** The roller is not to see the dice. */
  secret?: boolean | undefined;
}

export interface RollOptions {
  /** The net favour: above 0 for favour, and below 0 for slight. */
  favour: number;
  /** A bonus to add to the skill's own. */
  bonus: number;
  /** The game's own id for the action, where the rule set has one. */
  action?: string | undefined;
  /** The roller is not to see the dice. The module hides the message in any case. */
  secret?: boolean | undefined;
}

export type Insight = Pick<RecognisedRoll, "target">;

export type AnyToken = TokenDocument.Implementation | foundry.data.PrototypeToken;

/** What the module needs to know about a game system. For whatever is left out, the module uses a generic answer. */
export interface SystemAdapter {
  /** The id of the system that it is for. */
  id: string;
  /** The rule set of that game, which its GM is offered once. */
  ruleSet?: BuiltInId;
  /** A sentence for the card that offers the rule set, where this world plays by another edition. */
  ruleSetNote?(): string | null;
  isNpc?(actor: Actor.Implementation): boolean;
  /**
   * Whether an actor is neither an NPC nor a character, whatever its type, as with a summoned creature or a companion.
   */
  isNeither?(actor: Actor.Implementation): boolean;
  /** Whether the table keeps a token's name from players. The token may be an actor's prototype token. */
  hidesName?(token: AnyToken): boolean;
  /**
   * Recognises a roll to tell what someone feels, such as Insight, and gives its target if it names one. Null for any
   * other message.
   */
  recogniseInsight?(message: ChatMessage.Implementation): Insight | null;
  /** A skill's whole bonus, or null if the actor has none. */
  bonus?(actor: Actor.Implementation, skill: Skill): number | null;
  /**
   * Recognises a social check, and gives null for any other message. It is called before a message is created, and
   * whenever it is drawn.
   */
  recognise?(message: ChatMessage.Implementation): RecognisedRoll | null;
  /** Rolls the system's own skill without a dialog, and resolves once it has posted a message that `recognise` knows. */
  roll?(actor: Actor.Implementation, skill: Skill, options: RollOptions): Promise<unknown>;
  /** Lists every skill that an actor can roll, Perception and Lores included. */
  skills?(actor: Actor.Implementation): SystemSkill[];
  /**
   * Recognises a check of any of the speaker's skills. It gives null for initiative, saves, attacks, combat actions and
   * any other message. It is called before a message is created, and whenever it is drawn.
   */
  recogniseSkill?(message: ChatMessage.Implementation): RecognisedSkill | null;
  /**
   * Rolls one of the actor's `skills` with no dialog and no DC, and resolves once it has posted a message that
   * `recogniseSkill` knows.
   */
  rollSkill?(actor: Actor.Implementation, key: string, options: SkillRollOptions): Promise<unknown>;
  /** The dice that the system adds a skill's bonus to, named as a rule set names them. Without it no odds are given. */
  die?: string;
  /** The NPC's own difficulty, to which a degree's penalty is added. */
  difficulty?(npc: Actor.Implementation): number | null;
  /** The NPC's number that a rule set asks for: its Will DC, its Perception DC or its Intelligence score. */
  defence?(npc: Actor.Implementation, name: Defence): number | null;
  /** For a world actor that is, or was, someone in another shape: the world actor that they really are. */
  original?(actor: Actor.Implementation): Actor.Implementation | null;
  /** The world actor that someone has turned into for now. Asked only when they have no token in the viewed scene. */
  shape?(actor: Actor.Implementation): Actor.Implementation | null;
  /** For a party or a group, the people that it stands for. Null for any other actor. */
  members?(actor: Actor.Implementation): Actor.Implementation[] | null;
  /** For a system with a clock of its own: the seconds past midnight that it shows at world time 0. */
  dayOffset?(): number | null;
  /** A world time as that clock shows it: with `dayOnly`, without the time of day. */
  date?(time: number, dayOnly: boolean): string | null;
  /** The system decides a token's disposition, whatever is stored. */
  ownsDisposition?: boolean;
  /** The type of actor that a new NPC has, unless the GM chooses another; "npc" if left out. */
  npcType?: string;
  /** Creates actors, where Foundry's `createDocuments` alone would ask questions or leave them unfinished. */
  createActors?(data: Actor.CreateData[], options: { keepId: true }): Promise<unknown>;
  /** The `system` data of a plain NPC, where one with none would not be neutral. */
  plainNpc?: object;
  /** The adapter adds the favour or slight that is due to a roll from a sheet, before it is made. */
  favoursSheetRolls?: boolean;
}

/** The dice of a roll, as they are read from its message. */
export interface RolledDice extends Dice {
  favour: number;
  /** The UUID of whom `graded` is for, if it is not for everyone. */
  target?: string | undefined;
  /** Each face of the roll's main dice, in the order rolled. */
  faces: { face: number; discarded: boolean }[];
}

/** Gives the part of a total that is not from the kept dice. */
export const bonusIn = ({ total, kept }: Dice): number => kept.reduce((rest, face) => rest - face, total);

/**
 * Reads the dice of one of a message's rolls. Dice of another size than the first, such as a blessing's d4, count as
 * bonus, unless `allSizes` is set.
 */
export function diceOf(message: ChatMessage.Implementation, index = 0, allSizes = false): RolledDice | null {
  const roll = message.rolls[index];
  if (typeof roll?.total !== "number" || !Number.isFinite(roll.total)) return null;
  const main = roll.dice.filter((die) => allSizes || die.faces === roll.dice[0]?.faces);
  const faces = main
    .flatMap((die) => die.results)
    .map(({ result, active, discarded }) => ({ face: result, discarded: active === false || discarded === true }));
  const kept = faces.filter(({ discarded }) => !discarded).map(({ face }) => face);
  const dropped = main.flatMap((die) => die.results).filter(({ discarded }) => discarded).length;
  const keepsWorst = main.some((die) => die.modifiers.some((modifier) => /^(kl|dh|dis)/.test(modifier)));
  return { total: roll.total, kept, faces, favour: keepsWorst ? -dropped : dropped };
}
