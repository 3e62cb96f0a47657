// Saves the GM's own rule set to a file, and reads one back. It loads on demand, since it brings the import's parsers.
import { MODULE } from "../../host/module.ts";
import type { OwnSet } from "../../rules/sets/own.ts";
import { requireImportSize } from "../../world/import-export/reading/limits.ts";
import { exportRuleSet, parseRuleSetFile } from "../../world/import-export/rule-set-file.ts";

export function saveRuleSetFile(ownSet: OwnSet): void {
  foundry.utils.saveDataToFile(exportRuleSet(ownSet), "application/json", `${MODULE}-rule-set.json`);
}

export async function readRuleSetFile(file: File): Promise<OwnSet> {
  requireImportSize(file);
  return parseRuleSetFile(await foundry.utils.readTextFromFile(file));
}
