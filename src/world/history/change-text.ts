// Short descriptions of a change, and of where an inherited degree comes from.
import { ruleSetOf } from "../../host/rule-set.ts";
import { firstImpressionDice, shortListText, t } from "../../host/text.ts";
import type { InheritedDegree } from "../../rules/engine/factions.ts";
import { type LogEntry, movesBySubject } from "../../rules/log/entry.ts";
import { Log } from "../../store/log/log.ts";
import { membershipChangesBy, membershipChangesText } from "../factions/membership-changes.ts";
import { fullNameAt, nameAt, nameOf } from "../visibility/names.ts";

/** Names the kind of a change, in the words of the rule set that it was made under. */
export function causeText(change: Pick<LogEntry, "cause" | "rules">): string {
  const rules = ruleSetOf(change);
  return t(`cause.${change.cause}`, firstImpressionDice(rules), rules);
}

/**
 * Names a change's kind and its subjects. It leaves out the reason, since the text may be stored on a chat card as part
 * of a refusal.
 */
export function changeText(entry: LogEntry): string {
  const cause = causeText(entry);
  const subjects = [...movesBySubject(entry).keys()].filter((subject) => subject !== null).map(fullNameAt);
  return subjects.length > 0 ? t("undo.toward", { cause, subjects: shortListText(subjects) }) : cause;
}

/** Says where an inherited degree comes from, such as a default or a faction. */
export const originText = ({ source, faction, toward }: InheritedDegree): string =>
  t(`origin.${source === "neutral" ? "default" : source}`, {
    faction: faction?.name ?? "",
    side: toward ? nameAt(toward) : "",
  });

/** Describes a change as `changeText` does, but says of a membership change who joined or left which faction. */
export function describeChange(log: Log, entry: LogEntry): string {
  const membershipChanges = entry.cause === "membership" ? membershipChangesBy(log, entry) : [];
  return membershipChanges.length > 0 ? membershipChangesText(nameOf(log.doc), membershipChanges) : changeText(entry);
}
