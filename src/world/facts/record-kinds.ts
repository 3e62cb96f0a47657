// The kinds of record that hold the facts about an NPC or a faction, and what characters have been told of them.
//
// What has been told is stored on the NPC, so that telling the whole party is one write, and no player can add to it.
import { dequal } from "dequal";
import * as v from "valibot";
import { t } from "../../host/text.ts";
import { USES } from "../../rules/influence/profile.ts";
import type { Appearance } from "../../rules/knowledge/appearances.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import {
  anyKey,
  APPEARANCE_FIELDS,
  changeId,
  finite,
  optionalTrue,
  personKey,
  userText,
} from "../../store/schemas/schemas.ts";
import { peopleText } from "../visibility/names.ts";
import { plainText } from "./links.ts";

/** Words a fact in one line, as in "Secret: waters the ale". */
export const factLine = ({ label, text }: { label: string; text: string }): string =>
  label ? t("record.fact", { label, text: plainText(text) }) : plainText(text);

/**
 * A fact, by its id. `on` is whom it was written on, which tells it from the same fact on a copy or on a token. One that
 * came with a stat block `hidesDcs` from players, as the lines of a profile do.
 */
export const FACTS = recordKind({
  name: "facts",
  keys: ["id"],
  schema: v.object({ on: anyKey, label: userText, text: userText, isFalse: optionalTrue, hidesDcs: optionalTrue }),
  seenBy: "gm",
  tokenFollows: true,
  foundBy: ({ label, text }) => [label, plainText(text)],
  describe: (fact) => (fact.isFalse ? t("record.falseFact", { fact: factLine(fact) }) : factLine(fact)),
});

/** One telling has the words that were used, so that a later edit of the fact tells the players nothing. */
const TellingSchema = v.object({
  label: userText,
  text: userText,
  /** For a skill from an influence profile, what a player's button rolls. */
  skill: v.optional(v.object({ name: userText, use: v.picklist(USES) })),
  to: v.array(personKey),
  /** The appearance that it was told of. It is left out for who the NPC really is, and for a faction. */
  as: v.optional(v.object(APPEARANCE_FIELDS)),
  /** The world time, and the change that told it. */
  time: finite,
  id: changeId,
});
export type Telling = v.InferOutput<typeof TellingSchema>;

const hearers = (all: readonly Telling[]): string[] => [...new Set(all.flatMap(({ to }) => to))];

const tellings = {
  schema: v.array(TellingSchema),
  seenBy: "rules",
  tokenFollows: false,
  foundBy: false,
  describe(all: Telling[]): string {
    const latest = all.at(-1);
    return latest ? t("record.told", { names: peopleText(hearers([latest])), fact: factLine(latest) }) : "";
  },
  describeChange(before: Telling[] | null, after: Telling[] | null): string {
    const added = (after ?? []).filter(({ id }) => !before?.some((earlier) => earlier.id === id));
    const told = added.at(-1);
    if (told) return t("record.told", { names: peopleText(hearers(added)), fact: factLine(told) });
    const latest = before?.at(-1);
    const dropped = hearers(before ?? []).filter((key) => !hearers(after ?? []).includes(key));
    return latest && dropped[0] ? t("record.untold", { names: peopleText(dropped), fact: factLine(latest) }) : "";
  },
  countsForTokens: true,
  tiedTo: (all: Telling[], as: Appearance): Telling[] => all.map((telling) => ({ ...telling, as: telling.as ?? as })),
  // One change may have told of two people who turn out to be one, each under their own appearance.
  join: (older: Telling[], newer: Telling[]): Telling[] => [
    ...older.filter(({ id, as }) => !newer.some((other) => other.id === id && dequal(other.as, as))),
    ...newer,
  ],
} as const;

/** The tellings of one fact, oldest first. The id is the fact's, or the name of a field such as `wants`. */
export const TOLD_FACTS = recordKind<Telling[]>({ name: "told", keys: ["self", "id"], ...tellings });

/** The tellings of an NPC's membership of a faction. */
export const TOLD_MEMBERSHIPS = recordKind<Telling[]>({ name: "toldMember", keys: ["self", "person"], ...tellings });

export const FACT_KINDS = [FACTS, TOLD_FACTS, TOLD_MEMBERSHIPS];
