// The kind of record by which a change to a world setting, such as the rule set, is logged and can be undone.
import * as v from "valibot";
import { saveSetting, setting, type SettingName, WORLD_SETTINGS } from "../../host/settings.ts";
import { recordKind } from "../../store/schemas/kinds.ts";
import { finite } from "../../store/schemas/schemas.ts";

export const SETTINGS = recordKind({
  name: "settings",
  keys: ["id"],
  schema: v.union([v.string(), v.boolean(), finite, v.record(v.string(), v.unknown())]),
  seenBy: "rules",
  tokenFollows: false,
  staysBehind: true,
  inFoundry: {
    read: (_doc, [name]) => (WORLD_SETTINGS.some((known) => known === name) ? setting(name as SettingName) : undefined),
    save: (value, [name]) => saveSetting(name as SettingName, value),
  },
});
