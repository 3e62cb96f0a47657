// A change in words.
import { someOf, t } from "../../host/text.ts";
import { type Entry, movesBySubject } from "../../rules/log/entry.ts";
import { nameAt } from "../knowledge/clearance.ts";

/** What it was, and toward whom. It holds no reason, since a refusal may be stored on a card. */
export function changeText(entry: Entry): string {
  const cause = t(`cause.${entry.cause}`);
  const subjects = [...movesBySubject(entry).keys()].flatMap((subject) => (subject === null ? [] : nameAt(subject)));
  return subjects.length > 0 ? t("undo.toward", { cause, subjects: someOf(subjects) }) : cause;
}
