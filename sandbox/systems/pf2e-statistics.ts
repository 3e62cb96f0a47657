// What pf2e's skills, Lores, Perception and saves are called, and which domains their checks have.
import { titleCase } from "../common/text.ts";
import type { StatisticData } from "./pf2e-check.ts";

/** The social skills come first, so that they are in view on a sheet. */
export const SKILLS = [
  "diplomacy",
  "deception",
  "intimidation",
  "performance",
  "athletics",
  "acrobatics",
  "arcana",
  "crafting",
  "medicine",
  "nature",
  "occultism",
  "religion",
  "society",
  "stealth",
  "survival",
  "thievery",
];

/** A Lore is an item in pf2e. The sandbox has no items, so an actor's Lores are kept in `system.lores`. */
export interface Lore {
  name: string;
  mod: number;
}

/** pf2e adds "-lore" only if the word is nowhere in the name, so "Lore: Cooking" has the slug `lore-cooking`. */
function loreSlug(name: string): string {
  const words =
    name
      .toLowerCase()
      .replace(/['’]/g, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return (words.some((word) => word === "lore") ? words : [...words, "lore"]).join("-");
}

function statistic(slug: string, type: StatisticData["type"], mod: number): StatisticData {
  return { slug, label: titleCase(slug), type, mod, domains: [slug, type, "check", "all"] };
}

export const skillData = (slug: string, mod: number): StatisticData => ({
  ...statistic(slug, "skill-check", mod),
  lore: false,
});

export function loreData({ name, mod }: Lore): StatisticData {
  const skill = skillData(loreSlug(name), mod);
  return { ...skill, label: name, lore: true, domains: [...skill.domains, "lore-skill-check"] };
}

export const perceptionData = (mod: number): StatisticData => statistic("perception", "perception-check", mod);

export const saveData = (slug: string, mod: number): StatisticData => statistic(slug, "saving-throw", mod);

export interface Extension {
  slug: string;
  label?: string;
  domains?: string[];
  check?: { type: StatisticData["type"] };
}

/** Builds one statistic on another, as initiative is built on Perception. It keeps the domains of its base. */
export const extendedData = (base: StatisticData, { slug, label, domains = [], check }: Extension): StatisticData => ({
  ...base,
  slug,
  label: label ?? base.label,
  type: check?.type ?? base.type,
  domains: [...base.domains, ...domains],
  base: base.slug,
});

/** Gives the roll options that say which statistic a check is of. */
export const statisticOptions = ({ slug, type, base }: StatisticData): string[] => [
  `check:statistic:${slug}`,
  `check:type:${type.replace(/-check$/, "")}`,
  ...(base ? [`check:statistic:base:${base}`] : []),
];
