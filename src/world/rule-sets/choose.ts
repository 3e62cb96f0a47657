// Changes the world's rule set, which rewrites nobody's records.
import { dequal } from "dequal";
import { saveSetting, setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { isOwnSetChoice, type RuleSetChoice } from "../../rules/sets/choice.ts";
import { ownRuleSet, type OwnSet } from "../../rules/sets/own.ts";
import { type Change, commit } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { Log } from "../../store/log/log.ts";
import { ensureWorldJournal, findWorldJournal } from "../../store/records/journals.ts";
import { awaitWrite } from "../../store/records/write.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import { SETTINGS } from "./record-kinds.ts";

/**
 * Saves versions of the GM's own rule set. They are kept whatever is undone, since cards and history are read by them.
 */
export async function saveRuleSetVersions(versions: readonly unknown[]): Promise<void> {
  const kept = setting("savedRuleSets");
  const all = [...new Map([...kept, ...versions].map((version) => [JSON.stringify(version), version])).values()];
  if (all.length > kept.length) await awaitWrite(t("ruleSets.title"), saveSetting("savedRuleSets", all));
}

/** Gives the GM's own rule set its version: that of the stored set if nothing differs, and else a new one. */
export function withVersion({ game, steps, formula, checks, check, skills }: OwnSet): OwnSet {
  const { version, ...stored } = setting("ownRuleSet") as Partial<OwnSet>;
  const edited = { game, steps, formula, checks, ...(check && { check }), skills };
  return { version: version && dequal(edited, stored) ? version : foundry.utils.randomID(6), ...edited };
}

/** Puts a rule set to use, as a change that can be undone. `edited` is the GM's own set, if that is the choice. */
export async function chooseRuleSet(choice: RuleSetChoice, edited?: OwnSet): Promise<Change> {
  requireGm();
  const ownSet = edited && withVersion(edited);
  if (isOwnSetChoice(choice)) ownRuleSet(ownSet);
  await saveRuleSetVersions(ownSet ? [ownSet] : []);
  const put = {
    ...(ownSet && { [SETTINGS.path("ownRuleSet")]: { value: ownSet } }),
    [SETTINGS.path("ruleSet")]: { value: choice },
  };
  return commit(await ensureWorldJournal(), [], { cause: "ruleSet", put });
}

/** Finds the latest change of rule set that stands. It returns null if an import has set the rule set since. */
export function undoTargetForRuleSet(): UndoTarget | null {
  const journal = findWorldJournal();
  if (!journal) return null;
  const log = new Log(journal);
  const entry = log.newestOwn(["ruleSet", "ownRuleSet"].flatMap((name) => log.latestIdOn(SETTINGS.path(name)) ?? []));
  return entry?.cause === "ruleSet" ? undoTargetFor(journal, entry.id) : null;
}
