// Reads and writes the facts about an NPC or a faction. Their occupation, wants and open factions are listed as facts
// too, since they are revealed in the same way.
import { t } from "../../host/text.ts";
import { optionalText, requireText } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { factionByIdOrKey } from "../../rules/engine/factions.ts";
import { type Change, commit, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { baseDocumentOf } from "../../store/flags/flags.ts";
import { factionKey, isFactionKey } from "../../store/schemas/keys.ts";
import { keysOfKind, recordValue } from "../../store/values.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { factions } from "../people/factions.ts";
import { membershipsOf } from "../people/memberships.ts";
import { DOSSIER, FACTION_PROFILE } from "../people/record-kinds.ts";
import { profileOf, type StoredLine, withoutDcs, wordsOfLine } from "./profile.ts";
import { FACTS, type Telling } from "./record-kinds.ts";

/** Something about an NPC or a faction that the GM can reveal. */
export interface Fact {
  /** For a field, its name, such as `wants`. For a membership, the faction's key. */
  id: string;
  /** A `written` fact is a record of its own. The others are edited where the dossier or the profile has them. */
  source: "written" | "field" | "membership" | "profile";
  label: string;
  text: string;
  skill?: Telling["skill"];
  /** The GM has marked it as untrue. Players are never told that. */
  isFalse: boolean;
  /** It came with a stat block, and so is told without its DCs. */
  hidesDcs?: true | undefined;
}

/** Gives the words in which players are told a fact. */
export const wordsTold = ({ label, text, hidesDcs }: Fact): Pick<Fact, "label" | "text"> =>
  hidesDcs ? { label: withoutDcs(label), text: withoutDcs(text) } : { label, text };

/** What the GM types for a fact. The label may be empty. */
export interface FactWords extends Pick<Fact, "hidesDcs"> {
  label?: string | undefined;
  text: string;
  isFalse?: boolean | undefined;
}

/** Lists the facts that the GM has written, oldest first. An unlinked token's start with its actor's. */
export function writtenFactsOf(doc: AffinityDocument): Fact[] {
  const actor = baseDocumentOf(doc);
  const ids = new Set([...(actor ? keysOfKind(actor, FACTS) : []), ...keysOfKind(doc, FACTS)]);
  return [...ids].flatMap((id) => {
    const fact = recordValue(doc, FACTS, id);
    if (!fact) return [];
    const { label, text, isFalse, hidesDcs } = fact;
    return { id, source: "written", label, text, isFalse: !!isFalse, ...(hidesDcs && { hidesDcs }) };
  });
}

const FIELDS_OF_NPC = { calling: DOSSIER.calling, wants: DOSSIER.wants };

export const isFieldId = (id: string): boolean => Object.hasOwn({ ...FIELDS_OF_NPC, ...FACTION_PROFILE }, id);

/** Lists an NPC's occupation, wants and open factions, or a faction's description and goal, where they are filled in. */
export function dossierFactsOf(doc: AffinityDocument): Fact[] {
  const kinds = isFactionKey(keyOf(doc)) ? FACTION_PROFILE : FIELDS_OF_NPC;
  const fields = Object.entries(kinds).flatMap(([name, kind]): Fact | [] => {
    const text = recordValue(doc, kind);
    const label = t(`detail.${name as keyof typeof FIELDS_OF_NPC | keyof typeof FACTION_PROFILE}`);
    return text ? { id: name, source: "field", label, text, isFalse: false } : [];
  });
  const memberships = membershipsOf(doc).flatMap(({ id, secret }): Fact | [] => {
    const text = secret ? undefined : factionByIdOrKey(factions(), id)?.name;
    return text ? { id: factionKey(id), source: "membership", label: t("fact.member"), text, isFalse: false } : [];
  });
  return [...fields, ...memberships];
}

export const factOfLine = (line: StoredLine): Fact => ({
  ...wordsOfLine(line),
  id: line.id,
  source: "profile",
  isFalse: line.isFalse === true,
});

/** Lists the lines of an NPC's influence profile. */
export const profileFactsOf = (doc: AffinityDocument): Fact[] => profileOf(doc).map(factOfLine);

/** Lists the facts that have records of their own: the written ones, and the lines of a profile. */
export const storedFactsOf = (doc: AffinityDocument): Fact[] => [...writtenFactsOf(doc), ...profileFactsOf(doc)];

/** Lists all that can be revealed of an NPC or a faction. Only a GM is given any. */
export const factsOf = (doc: AffinityDocument): Fact[] =>
  game.user.isGM ? [...dossierFactsOf(doc), ...storedFactsOf(doc)] : [];

/** @throws {Refusal} If there is no such fact. */
export function requireFact(doc: AffinityDocument, id: string): Fact {
  requireGm();
  const fact = factsOf(doc).find((each) => each.id === id);
  if (!fact) throw new Refusal("unknownFact");
  return fact;
}

export function factRecord(on: string, id: string, words: FactWords): ReturnType<typeof FACTS.put> {
  const label = optionalText("label", words.label);
  const text = requireText("fact", words.text);
  const { isFalse, hidesDcs } = words;
  return FACTS.put({ on, label, text, ...(isFalse && { isFalse }), ...(hidesDcs && { hidesDcs }) }, id);
}

/** Adds a hidden fact. The change's id is the fact's too. */
export async function addFact(doc: AffinityDocument, words: FactWords): Promise<Change> {
  requireGm();
  if (isActor(doc)) requireNpc(doc);
  const id = newChangeId();
  return commit(doc, [], { id, cause: "factAdded", put: factRecord(keyOf(doc), id, words) });
}

/** Rewrites a written fact. Whoever has been told it keeps the earlier words until it is revealed again. */
export async function editFact(doc: AffinityDocument, id: string, words: Partial<FactWords>): Promise<Change> {
  const fact = requireFact(doc, id);
  const on = recordValue(doc, FACTS, id)?.on;
  if (!on) throw new Refusal("unknownFact");
  return commit(doc, [], { cause: "factEdited", put: factRecord(on, id, { ...fact, ...words }) });
}

/** Reads a line such as "Secret: waters the ale" as a label and a text. A line with no short label is all text. */
export function factWordsIn(line: string): FactWords {
  const [, label, text] = /^([^:：@\n]{1,40})(?::\s|：)(.*\S.*)$/s.exec(line.trim()) ?? [];
  return label && text ? { label: label.trim(), text: text.trim() } : { label: "", text: line.trim() };
}
