// The kinds of record that hold what players know. Most have one item for every appearance of the person.
import { dequal } from "dequal";
import * as v from "valibot";
import { degreeName, listText, t } from "../../host/text.ts";
import { RANGES } from "../../rules/basics/limits.ts";
import { type Appearance, appearanceId, type AppearanceOverride } from "../../rules/knowledge/appearances.ts";
import { type Meeting, mergeKeepingLatest, type Reading, withMeeting } from "../../rules/knowledge/meetings.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import {
  anyKey,
  APPEARANCE_FIELDS,
  between,
  degree,
  finite,
  optionalTrue,
  SightingSchema,
  userText,
} from "../../store/schemas/schemas.ts";

export const MEETINGS = recordKind<Meeting[]>({
  name: "met",
  keys: ["person"],
  schema: v.array(
    v.object({
      ...SightingSchema.entries,
      time: v.nullable(finite),
      how: v.picklist(["check", "chemistry", "introduced"]),
      felt: optionalTrue,
      lastShown: v.optional(degree),
      lastShownToAliases: v.optional(v.record(anyKey, degree)),
      checkedAt: v.optional(finite),
      also: v.optional(v.array(v.string())),
      aliases: v.optional(v.array(anyKey)),
      onlyAsAlias: optionalTrue,
    }),
  ),
  seenBy: "owner",
  ownerWrites: true,
  tokenFollows: false,
  describe: (meetings) => (meetings.length > 0 ? t("record.met", { names: namesOf(meetings) }) : ""),
  join: (older, newer) => mergeKeepingLatest(older, newer, appearanceId),
  // Undoing an introduction keeps the meetings that a roll has made since.
  keepBookkeeping(meetings, current) {
    const rolled = (current ?? []).filter(({ how }) => how !== "introduced");
    const isNew = (meeting: Meeting): boolean => !meetings?.some((kept) => dequal(kept, meeting));
    return rolled.some(isNew) ? rolled.filter(isNew).reduce(withMeeting, meetings ?? []) : meetings;
  },
});

const namesOf = (appearances: readonly Pick<Appearance, "name">[]): string =>
  listText([...new Set(appearances.map(({ name }) => name ?? t("common.stranger")))]);

/**
 * The names and portraits that the GM has put in place of those seen. `was` is the id of the appearance replaced. They
 * count only on the world journal, which no player can write and which outlasts any party.
 */
export const APPEARANCE_OVERRIDES = recordKind<AppearanceOverride[]>({
  name: "known",
  keys: ["person"],
  schema: v.array(v.object({ was: v.string(), name: v.nullish(userText), img: v.optional(APPEARANCE_FIELDS.img) })),
  seenBy: "rules",
  tokenFollows: false,
  describe(overrides) {
    const named = overrides.flatMap(({ name }) => (name === undefined ? [] : { name }));
    return named.length > 0 ? t("known.as", { name: namesOf(named) }) : t("known.portrait");
  },
  join: (older, newer) => mergeKeepingLatest(older, newer, ({ was }) => was),
});

/** The names that the GM has said are no disguise of this NPC's, such as "Marta" for "Marta the Innkeeper". */
export const OWN_NAMES = recordKind<string[]>({
  name: "details/ownNames",
  schema: v.array(userText),
  seenBy: "rules",
  tokenFollows: true,
  describe: (names) => t("record.ownNames", { names: listText(names) }),
  join: (older, newer) => [...new Set([...older, ...newer])],
});

/**
 * A character's Chemistry toward the further appearances of an NPC, whom they take for other people. `as` is the
 * appearance's id. The score toward the first is in the relation, as any Chemistry is.
 */
export const OTHER_FEELINGS = recordKind<{ as: string; score: number }[]>({
  name: "feelings",
  keys: ["person"],
  schema: v.array(v.object({ as: v.string(), score: between(RANGES.score) })),
  seenBy: "owner",
  ownerWrites: true,
  tokenFollows: false,
  join: (older, newer) => mergeKeepingLatest(older, newer, ({ as }) => as),
});

/** What a character believes of an NPC's relation toward a subject. `as` and `toward` are how the two appeared. */
export const READINGS = recordKind<Reading[]>({
  name: "readings",
  keys: ["person", "person"],
  schema: v.array(
    v.object({
      degree,
      time: finite,
      as: v.object(APPEARANCE_FIELDS),
      toward: v.object(APPEARANCE_FIELDS),
      shown: v.nullish(degree),
    }),
  ),
  seenBy: "owner",
  tokenFollows: false,
  describe: (readings) =>
    readings
      .map((reading) =>
        t("record.reading", {
          name: namesOf([reading.as]),
          degree: degreeName(reading.degree),
          subject: namesOf([reading.toward]),
        }),
      )
      .join(" "),
  join: (older, newer) =>
    mergeKeepingLatest(older, newer, ({ as, toward }) => `${appearanceId(as)} ${appearanceId(toward)}`),
});

export const KNOWLEDGE_KINDS = [MEETINGS, APPEARANCE_OVERRIDES, OWN_NAMES, OTHER_FEELINGS, READINGS];
