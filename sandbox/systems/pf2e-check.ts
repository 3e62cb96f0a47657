import { currentUser } from "../client/collections.ts";
import { Roll } from "../client/dice/roll.ts";
import type { Actor } from "../client/documents/actor.ts";
import { ChatMessage } from "../client/documents/chat-message.ts";
import { host, session } from "../client/host.ts";
import { currentMode, modeOption, requestedMode } from "../client/modes.ts";
import { settings } from "../client/settings.ts";
import { deepClone, type Data } from "../common/objects.ts";

const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];
const ASSURANCE = 10;
const TRAITS = { "keep-higher": "fortune", "keep-lower": "misfortune" };

/** With this setting on, pf2e shows a secret check as it does any other. */
export const SHOW_SECRET_CHECKS = "metagame_secretChecks";

export class CheckRoll extends Roll {}

export class Modifier {
  readonly slug: string;
  readonly label: string;
  readonly modifier: number;
  readonly type: string;

  constructor({
    slug,
    label,
    modifier,
    type = "untyped",
  }: {
    slug?: string;
    label: string;
    modifier: number;
    type?: string;
  }) {
    this.slug = slug ?? label.toLowerCase();
    this.label = label;
    this.modifier = modifier;
    this.type = type;
  }
}

export interface CheckArgs {
  dc?: number | { value?: number; slug?: string; visible?: boolean } | null;
  target?: Actor | null;
  rollTwice?: "keep-higher" | "keep-lower" | false;
  modifiers?: Modifier[];
  extraRollOptions?: string[];
  identifier?: string;
  title?: string;
  skipDialog?: boolean;
  createMessage?: boolean;
  rollMode?: string;
  messageMode?: string;
}

/** What a check is rolled with. */
export interface StatisticData {
  slug: string;
  label: string;
  type: "skill-check" | "perception-check" | "saving-throw" | "initiative";
  mod: number;
  domains: string[];
  lore?: boolean;
  /** The slug of the statistic that this one extends. */
  base?: string;
}

interface CheckContext {
  options: string[];
  dc: { value: number } | null;
  outcome: string | null;
  isReroll: boolean;
  rollMode: string;
}

/** Of each type but "untyped", only the best bonus and the worst penalty count. */
function stack(modifiers: Modifier[]): number {
  let total = 0;
  for (const type of new Set(modifiers.map(({ type }) => type))) {
    const values = modifiers.filter((modifier) => modifier.type === type).map(({ modifier }) => modifier);
    total += type === "untyped" ? values.reduce((a, b) => a + b) : Math.max(0, ...values) + Math.min(0, ...values);
  }
  return total;
}

function outcomeOf(roll: Roll, dc: { value: number } | null): string | null {
  if (!dc) return null;
  const margin = Number(roll.total) - dc.value;
  const natural = roll.dice[0]?.total;
  const degree = [-9, 0, 10].filter((least) => margin >= least).length + Number(natural === 20) - Number(natural === 1);
  return OUTCOMES[Math.min(3, Math.max(0, degree))] ?? null;
}

function reference(actor: Actor): Data {
  const token = ChatMessage.getSpeaker({ actor });
  return { actor: actor.uuid, ...(token.token && { token: `Scene.${token.scene}.Token.${token.token}` }) };
}

export async function rollCheck(
  actor: Actor,
  { slug, label, type, mod, domains }: StatisticData,
  args: CheckArgs,
  defence: (target: Actor, slug: string) => number,
): Promise<Roll | null> {
  const title = args.title ?? `${label} Check`;
  if (!args.skipDialog && (await host.ask(title, ["Roll"])) === null) return null;

  const options = [
    ...new Set([...(args.extraRollOptions ?? []), ...(args.rollTwice ? [TRAITS[args.rollTwice]] : [])]),
  ].sort();
  const asked = typeof args.dc === "number" ? { value: args.dc } : args.dc;
  // The target is recorded only when the DC is one of its statistics.
  const target = (asked?.slug && args.target) || null;
  const value = target ? defence(target, String(asked?.slug)) : asked?.value;
  const dc = value === undefined ? null : { ...asked, value };
  const substituted = options.includes("substitute:assurance");
  const cancelled = options.includes("fortune") && options.includes("misfortune");
  const rollTwice = (!substituted && !cancelled && args.rollTwice) || false;
  const die = substituted ? ASSURANCE : rollTwice ? `2d20${rollTwice === "keep-higher" ? "kh" : "kl"}` : "1d20";
  const modifiers = args.modifiers ?? [];
  const totalModifier = mod + stack(modifiers);
  const roll = await new CheckRoll(`${die} + ${totalModifier}`, {}, { type, totalModifier }).evaluate();
  if (args.createMessage === false) return roll;

  const isSecret = options.includes("secret") && !settings.get("pf2e", SHOW_SECRET_CHECKS);
  const secret = isSecret ? requestedMode(modeOption(currentUser().isGM ? "gm" : "blind")) : undefined;
  const rollMode = requestedMode({ ...args }) ?? secret ?? currentMode();
  const context = {
    type,
    actor: actor.id,
    domains,
    options,
    origin: reference(actor),
    target: target && reference(target),
    dc,
    outcome: outcomeOf(roll, dc),
    identifier: args.identifier ?? null,
    isReroll: false,
    rollTwice,
    rollMode,
  };
  const flags = {
    core: type === "initiative" ? { initiativeRoll: true } : {},
    [session.system]: { context, modifierName: slug, modifiers: modifiers.map((modifier) => ({ ...modifier })) },
  };
  await roll.toMessage({ speaker: ChatMessage.getSpeaker({ actor }), flavor: title, flags }, { rollMode });
  return roll;
}

export const contextOf = (message?: ChatMessage): CheckContext | undefined =>
  (message?.flags[session.system] as { context?: CheckContext } | undefined)?.context;

/** The old message is deleted first, and the new one has no link to it and no other module's flags. */
export async function reroll(message: ChatMessage): Promise<void> {
  const pf2e = deepClone(message.flags[session.system]) as { context: CheckContext };
  const { context } = pf2e;
  context.isReroll = true;
  context.options.push("check:reroll");
  const [old] = message.rolls as [Roll];
  const roll = await new CheckRoll(old.formula, {}, { ...old.options, isReroll: true }).evaluate();
  context.outcome = outcomeOf(roll, context.dc);
  await message.delete();
  const data = {
    speaker: message.speaker,
    flavor: `${message.flavor} (reroll)`,
    flags: { core: message.flags.core ?? {}, [session.system]: pf2e },
  };
  await roll.toMessage(data, { rollMode: context.rollMode });
}
