// Exports and reads the GM's own rule set as a file by itself.
import { dequal } from "dequal";
import { t } from "../../host/text.ts";
import { ownRuleSet, type OwnSet } from "../../rules/sets/own.ts";
import { writeRuleSet } from "./backup-file.ts";
import { parseBackup } from "./json-import.ts";
import { badImport } from "./reading/refusal.ts";

/** Writes a rule set without its version. It refuses one that cannot work. */
export function exportRuleSet({ version, ...ownSet }: OwnSet): string {
  ownRuleSet(ownSet);
  return writeRuleSet(ownSet);
}

/** Reads the rule set from a rule set file, or from an export of everything. */
export function parseRuleSetFile(text: string): OwnSet {
  const { ownRuleSet: ownSet = {} } = parseBackup(text.trim()).settings;
  if (dequal(ownSet, {})) throw badImport(t("transfer.noRuleSet"));
  ownRuleSet(ownSet);
  return ownSet as OwnSet;
}
