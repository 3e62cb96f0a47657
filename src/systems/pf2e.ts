import { MODULE, peek, wholeNumber } from "../host/module.ts";
import { t } from "../host/text.ts";
import { type Goal, SKILLS } from "../rules/check.ts";
import { diceOf, type SystemAdapter } from "./adapter.ts";

const IMPROVING = ["make-an-impression", "coerce"];
const FIGHTING = ["demoralize", "feint", "bon-mot"];

interface Statistic {
  roll(args: object): Promise<unknown>;
}
type ModifierClass = new (data: { slug: string; label: string; modifier: number; type: string }) => object;

const strings = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

/** A plain skill roll may be anything, so it suggests "improve"; of the named actions only two do. */
function goalOf(actions: readonly string[]): Goal {
  return actions.length === 0 || actions.some((action) => IMPROVING.includes(action)) ? "improve" : "other";
}

export const pf2e: SystemAdapter = {
  id: "pf2e",
  die: "d20",

  bonus: (actor, skill) => wholeNumber(peek(actor, "skills", skill, "mod")),

  difficulty: (npc) => wholeNumber(peek(npc, "saves", "will", "dc", "value")),

  recognise(message) {
    const context = peek(message.flags, "pf2e", "context");
    if (peek(context, "type") !== "skill-check") return null;
    const options = strings(peek(context, "options"));
    const actions = options.flatMap((option) => /^action:([^:]+)$/.exec(option)?.[1] ?? []);
    const skill =
      SKILLS.find((each) => options.includes(`check:statistic:${each}`)) ??
      SKILLS.find((each) => strings(peek(context, "domains")).includes(each));
    const dice = diceOf(message);
    if (!skill || !dice || actions.some((action) => FIGHTING.includes(action))) return null;
    const target = peek(context, "target", "token") ?? peek(context, "target", "actor");
    return {
      ...dice,
      skill,
      goal: goalOf(actions),
      target: typeof target === "string" ? target : undefined,
      reroll: peek(context, "isReroll") === true,
    };
  },

  roll(actor, skill, { favour, bonus }) {
    const Modifier = peek(game, "pf2e", "Modifier") as ModifierClass;
    const extra = { slug: MODULE, label: t("common.title"), modifier: bonus, type: "untyped" };
    return (peek(actor, "skills", skill) as Statistic).roll({
      skipDialog: true,
      modifiers: bonus === 0 ? [] : [new Modifier(extra)],
      ...(favour !== 0 && { rollTwice: favour > 0 ? "keep-higher" : "keep-lower" }),
    });
  },
};
