// The facts and the promises in "People we know". No id is in these models: one that showed under two appearances of a
// person would link them.
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { foldedName } from "../../words/plain-name.ts";
import { searchWords } from "../../words/search.ts";
import { holderKnownTo, type Learnt, openSharedPromises } from "../../world/knowledge/learnt.ts";
import { isOpen, type RecordedPromise } from "../../world/promises/promises.ts";
import { sidesOf } from "../../world/promises/record-kinds.ts";
import { emblemAt } from "../parts/faction-badge.ts";
import type { Likeness } from "../parts/likeness.ts";
import { linkedText, type LinkedTextModel } from "../parts/linked-text.ts";
import { type DueModel, dueModel } from "../promises/due.ts";
import type { Pager } from "../view/pager.ts";

/** The model of known-people/promise.hbs. */
interface KnownPromiseModel {
  text: string;
  /** Who owes whom. */
  sides: string;
  due: DueModel;
  isOpen: boolean;
}

/** The model of known-people/learnt.hbs. */
export interface LearntModel {
  facts: { label: string; pieces: LinkedTextModel }[];
  promises: KnownPromiseModel[];
}

const promiseModel = (promise: RecordedPromise, holderName: string): KnownPromiseModel => ({
  text: promise.text,
  sides: t("promise.owes", sidesOf(promise, holderName)),
  due: dueModel(promise),
  isOpen: isOpen(promise),
});

export const learntModel = ({ facts, promises }: Pick<Learnt, "facts" | "promises">, name: string): LearntModel => ({
  facts: facts.map(({ label, text }) => ({ label, pieces: linkedText(text) })),
  promises: promises.map((promise) => promiseModel(promise, name)),
});

const HEADINGS = { players: "people.owedBy.players", holder: "people.owedBy.holder" } as const;

/** The open promises that go one way. */
export interface DebtsModel {
  owedBy: RecordedPromise["owedBy"];
  heading: string;
  promises: (KnownPromiseModel & { portrait: Likeness & { icon: string | null } })[];
  more: string | null;
}

function debtModel(character: Person, promise: RecordedPromise): DebtsModel["promises"][number] {
  const { name, img } = holderKnownTo(character, promise);
  const shownName = name ?? t(promise.owedBy === "holder" ? "people.someoneFirst" : "people.someone");
  const portrait = { name: shownName, img, emblem: emblemAt(promise.holder), icon: name === null ? "question" : null };
  return { ...promiseModel(promise, shownName), portrait };
}

/** Lists what the players owe and what they are owed, as far as a search finds it. A side with nothing is left out. */
export function debtsModel(
  character: Person,
  typed: string,
  pagers: Record<DebtsModel["owedBy"], Pager>,
): DebtsModel[] {
  const words = searchWords(typed);
  function isFound(promise: RecordedPromise): boolean {
    const text = foldedName(`${promise.text} ${holderKnownTo(character, promise).name ?? ""}`);
    return words.every((word) => text.includes(word));
  }
  const found = words.length > 0 ? openSharedPromises().filter(isFound) : openSharedPromises();
  return (["players", "holder"] as const).flatMap((owedBy) => {
    const { rows, more } = pagers[owedBy].page(found.filter((promise) => promise.owedBy === owedBy));
    const promises = rows.map((promise) => debtModel(character, promise));
    return rows.length > 0 ? { owedBy, heading: t(HEADINGS[owedBy]), promises, more } : [];
  });
}
