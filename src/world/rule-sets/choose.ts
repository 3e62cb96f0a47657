// Changing the world's rule set. It rewrites nobody's records.
import { saveSetting, setting } from "../../host/settings.ts";
import { t } from "../../host/text.ts";
import { settingPath } from "../../rules/log/records.ts";
import { same } from "../../rules/same.ts";
import { type Choice, setChosen } from "../../rules/sets/choice.ts";
import type { OwnSet } from "../../rules/sets/own.ts";
import { type Change, commit } from "../changes/commit.ts";
import type { Offer } from "../changes/offers.ts";
import { requireGm } from "../changes/permission.ts";
import { latestOnDetails } from "../changes/window-offers.ts";
import { existingOwnJournal, ownJournal } from "../storage/journal.ts";
import { saving } from "../storage/write.ts";

/** Each version of the GM's own set is kept, whatever is undone, since cards and history are read by it. */
export async function keepVersions(versions: readonly unknown[]): Promise<void> {
  const kept = setting("savedRuleSets");
  const added = versions.filter((each) => !kept.some((other) => same(each, other)));
  if (added.length > 0) await saving(t("ruleSets.title"), saveSetting("savedRuleSets", [...kept, ...added]));
}

/** What is to be stored for an own set: the stored one if it is the same, and else a new version. */
export function versioned({ game, steps, formula, checks, skills }: OwnSet): OwnSet {
  const { version, ...stored } = setting("ownRuleSet") as Partial<OwnSet>;
  const own = { game, steps, formula, checks, skills };
  return { version: version && same(own, stored) ? version : foundry.utils.randomID(6), ...own };
}

/** `edited` is the GM's own set, if that is the choice. */
export async function chooseRuleSet(choice: Choice, edited?: OwnSet): Promise<Change> {
  requireGm();
  const own = edited && versioned(edited);
  setChosen(choice, own);
  await keepVersions(own ? [own] : []);
  const put = {
    ...(own && { [settingPath("ownRuleSet")]: { value: own } }),
    [settingPath("ruleSet")]: { value: choice },
  };
  return commit(await ownJournal(), [], { cause: "ruleSet", put });
}

export function latestChoice(): Offer | null {
  const journal = existingOwnJournal();
  const offer = journal && latestOnDetails(journal);
  return offer?.entry.cause === "ruleSet" ? offer : null;
}
