// The kinds of record that say who someone is: their role, factions, dossier and aliases, and a faction's name.
import * as v from "valibot";
import { pageName } from "../../host/journal.ts";
import { degreeName, t, type TextKey } from "../../host/text.ts";
import { DEGREES } from "../../rules/basics/degrees.ts";
import { parseMemberships, serializeMemberships } from "../../rules/engine/factions.ts";
import { detailPath } from "../../rules/log/records.ts";
import { type KindSpec, type RecordKind, recordKind } from "../../store/schemas/kinds.ts";
import { anyKey, factionId, optionalTrue, userText } from "../../store/schemas/schemas.ts";
import { COLOURS, type Emblem, EMBLEM_ICONS } from "./heraldry.ts";

/** Shows the value of a detail or a setting. */
export function valueText(value: unknown): string {
  if (value == null || value === "") return t("common.notSet");
  if (typeof value === "boolean") return t(value ? "transfer.on" : "transfer.off");
  const degree = DEGREES.find((each) => each === value);
  return degree ? degreeName(degree) : String(value as string | number);
}

/** Describes a detail, as in "Beauty: 7". */
export function detailText(name: string, value: unknown): string {
  const isShown = name === "shown" && (value === "hidden" || value === "truth");
  const text = isShown ? t(value === "hidden" ? "traits.shownHidden" : "traits.shownTruth") : valueText(value);
  return t("transfer.about", { what: t(`detail.${name}` as TextKey), text });
}

const mark = (name: string, tokenFollows: boolean): RecordKind<true> =>
  recordKind({
    name: `details/${name}`,
    schema: v.literal(true),
    seenBy: "rules",
    tokenFollows,
    staysBehind: true,
    describe: () => t(`detail.${name}` as TextKey),
  });

/** The GM's word on whether an actor is an NPC. */
const NPC = recordKind({
  name: detailPath("npc"),
  schema: v.boolean(),
  seenBy: "rules",
  tokenFollows: true,
  staysBehind: true,
  describe: (value) => detailText("npc", value),
});

/** The actor counts as neither an NPC nor a character. */
export const NEITHER = mark("neither", true);
/**
 * The person is dead or departed. The value lists the ids of the appearances that players know to be gone, or is `true`
 * if they know it of all. One guard's death is not every guard's, so a token does not follow its actor.
 */
export const GONE = recordKind<true | string[]>({
  name: "details/gone",
  schema: v.union([v.literal(true), v.array(v.string())]),
  seenBy: "rules",
  tokenFollows: false,
  staysBehind: true,
  describe: () => t("detail.gone"),
});
/** The faction exists. Deleting it in the module empties this, and keeps all else. */
export const LISTED = mark("listed", false);

export const FACTION_NAME = recordKind({
  name: "details/name",
  schema: userText,
  seenBy: "rules",
  tokenFollows: false,
  staysBehind: true,
  foundBy: false,
  describe: (name) => detailText("name", name),
  inFoundry: { read: ({ name }) => name, field: "name" },
});

/** An NPC's factions, in order. One open membership is stored as the faction's id alone. */
const MEMBERSHIPS = recordKind({
  name: detailPath("faction"),
  schema: v.union([factionId, v.array(v.object({ id: factionId, secret: optionalTrue }))]),
  seenBy: "rules",
  tokenFollows: true,
  join(older, newer) {
    const first = parseMemberships(newer);
    const others = parseMemberships(older).filter(({ id }) => first.every((membership) => membership.id !== id));
    return serializeMemberships([...first, ...others]) ?? newer;
  },
});

const dossierField = (name: string, more?: Partial<KindSpec<string>>): RecordKind<string> =>
  recordKind({
    name: `details/${name}`,
    schema: userText,
    seenBy: "gm",
    tokenFollows: true,
    describe: (text) => detailText(name, text),
    ...more,
  });

/** What the GM has written about an NPC. `calling` is their occupation, and `page` is the UUID of a journal page. */
export const DOSSIER = {
  calling: dossierField("calling"),
  wants: dossierField("wants"),
  notes: dossierField("notes"),
  page: dossierField("page", { schema: v.string(), describe: (uuid) => detailText("page", pageName(uuid)) }),
};

/** What the GM has written about a faction. */
export const FACTION_PROFILE = { description: dossierField("description"), goal: dossierField("goal") };

/** A faction's emblem. A new faction is given one, which the GM can change. */
export const EMBLEM = recordKind<Emblem>({
  name: "details/emblem",
  schema: v.object({ img: v.nullable(userText), icon: v.picklist(EMBLEM_ICONS), colour: v.picklist(COLOURS) }),
  seenBy: "rules",
  tokenFollows: false,
  foundBy: false,
  describe: ({ img, icon, colour }) =>
    t("record.emblem", { what: img ?? t(`emblem.icons.${icon}`), colour: t(`emblem.colours.${colour}`) }),
});

/**
 * One of a character's aliases. It counts only on the world journal, which no player can write. One that has been
 * `removed` is offered no more, and keeps its name for the history.
 */
export const ALIASES = recordKind({
  name: "aliases",
  keys: ["person", "id"],
  schema: v.object({ name: userText, img: v.nullable(userText), removed: optionalTrue }),
  seenBy: "rules",
  tokenFollows: false,
  describe: ({ name }) => t("record.alias", { name }),
});

/** The alias that a character has on. It counts only if the world journal says that the alias is theirs. */
export const WORN_ALIAS = recordKind({
  name: "details/alias",
  schema: v.object({ alias: anyKey, name: userText }),
  seenBy: "rules",
  ownerWrites: true,
  tokenFollows: false,
  describe: ({ name }) => t("record.wears", { name }),
});

/** That an NPC knows who is behind an alias, and so treats it as that character. */
export const KNOWN_ALIASES = recordKind({
  name: "knowsAlias",
  keys: ["person"],
  schema: v.object({ name: userText }),
  seenBy: "rules",
  tokenFollows: true,
  describe: ({ name }) => t("record.knowsAlias", { name }),
});

export const PEOPLE_KINDS = [
  ALIASES,
  WORN_ALIAS,
  KNOWN_ALIASES,
  NPC,
  NEITHER,
  GONE,
  LISTED,
  FACTION_NAME,
  MEMBERSHIPS,
  EMBLEM,
  ...Object.values(DOSSIER),
  ...Object.values(FACTION_PROFILE),
];
