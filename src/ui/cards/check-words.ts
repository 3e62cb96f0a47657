// A check in words: what was tried, what the dice were due, and where they differ from that.
import { signed, t } from "../../host/text.ts";
import { FAVOUR_SOURCES, type FavourSources } from "../../rules/check.ts";
import type { Effect } from "../../rules/grades.ts";
import type { Outcome } from "../../rules/resolve.ts";
import { bonusIn, type RolledDice } from "../../systems/adapter.ts";
import type { Request } from "../../world/checks/card.ts";
import { knownOnCard } from "./names.ts";

export function captionOf({ roller, skill, goal, about, as }: Request): string {
  const words = { skill: t(`skill.${skill}`), about: about ? knownOnCard(about, as).name : "" };
  return t(about && about !== roller && goal !== "other" ? `card.${goal}About` : `card.${goal}`, words);
}

const favourText = (net: number): string =>
  net === 0 ? t("favour.none") : t(net > 0 ? "favour.favour" : "favour.slight", { count: Math.abs(net) });

export const sourceLines = (sources: FavourSources): string[] =>
  FAVOUR_SOURCES.flatMap((source) =>
    sources[source] ? t(`favour.${source}`, { points: favourText(sources[source]) }) : [],
  );

const TRACES = ["marked", "wonOver", "lie", "resentful", "wary", "barred", "offended"] as const;

/** What a check leaves behind has not happened yet in a preview. */
export function effectText(effect: Effect, isPreview: boolean): string {
  const trace = isPreview && TRACES.find((each) => each === effect);
  return t(trace ? `wouldEffect.${trace}` : `effect.${effect}`);
}

export function whyLines({ sources, favour, trust, effects, to }: Outcome, isPreview: boolean): string[] {
  const lines = sourceLines(sources);
  if (lines.length > 1) lines.push(t("card.net", { favour: favourText(favour) }));
  if (trust) lines.push(t("card.trust", { trust: signed(trust) }));
  return [...lines, ...effects.map((effect) => effectText(effect, isPreview)), t(`conduct.${to}`)];
}

/** Where the dice as rolled differ from what was due. The dice stand; the GM decides whether it matters. */
export function doubtsAbout(request: Request, dice: RolledDice, due: number): string[] {
  const lines: string[] = [];
  const rolled = request.dice === "system" ? request.rolled : dice.favour;
  const favour = { due: favourText(due), rolled: favourText(rolled) };
  if (request.dice !== "sheet" && rolled !== due) lines.push(t("card.favourChanged", favour));
  if (request.dice === "sheet" && due !== 0 && Math.sign(rolled) !== Math.sign(due))
    lines.push(t("card.favourLacking", favour));

  const onSheet = request.sheet ?? null;
  if (onSheet !== null && request.dice !== "sheet") {
    const bonus = request.dice === "own" ? bonusIn(dice) : onSheet + request.extra;
    if (bonus !== onSheet) lines.push(t("card.bonusDiffers", { bonus: signed(bonus), sheet: signed(onSheet) }));
  }
  return lines;
}
