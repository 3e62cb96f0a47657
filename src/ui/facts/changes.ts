// Changes facts for a view, and words what was done, so that the view can offer its Undo.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { addFact, editFact, factWordsIn } from "../../world/facts/facts.ts";
import { hideFact, removeFact, revealFacts } from "../../world/facts/reveal.ts";
import { nameOf, peopleText } from "../../world/visibility/names.ts";
import { lastBulkChangeOf, type LastChange, lastChangeOf } from "../changes/last-change.ts";

type Outcome = Promise<LastChange | null>;

export const add = async (holder: AffinityDocument, line: string): Outcome =>
  lastChangeOf(await addFact(holder, factWordsIn(line)), t("fact.added"));

export const remove = async (holder: AffinityDocument, id: string): Outcome =>
  lastBulkChangeOf(await removeFact(holder, id), () => t("fact.removed"));

/** Gives a fact the words of a line. Emptying the line removes the fact. */
export const rewrite = async (holder: AffinityDocument, id: string, line: string): Outcome =>
  line.trim() ? lastChangeOf(await editFact(holder, id, factWordsIn(line)), t("fact.edited")) : remove(holder, id);

export const markFalse = async (holder: AffinityDocument, id: string, isFalse: boolean): Outcome =>
  lastChangeOf(await editFact(holder, id, { isFalse }), t(isFalse ? "fact.markedFalse" : "fact.markedTrue"));

export const reveal = async (holder: AffinityDocument, id: string, characters: readonly Person[]): Outcome =>
  lastBulkChangeOf(await revealFacts(holder, [id], characters), () =>
    t("fact.revealed", { names: peopleText(characters.map(keyOf)) }),
  );

/** Hides a fact from one character or, with null, from everyone. */
export const hide = async (holder: AffinityDocument, id: string, character: Person | null): Outcome =>
  lastBulkChangeOf(await hideFact(holder, id, character ? [character] : undefined), () =>
    character ? t("fact.hiddenAgainFrom", { name: nameOf(character) }) : t("fact.hiddenAgain"),
  );
