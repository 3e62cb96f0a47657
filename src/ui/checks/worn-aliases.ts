// Shows in a dialog's lists who is wearing an alias, and tells the GM where it fools nobody.
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { knowsAlias, wornAlias } from "../../world/people/aliases.ts";
import { contactAt } from "../../world/knowledge/contacts.ts";
import { nameOf } from "../../world/visibility/names.ts";
import type { SelectOption } from "../fields/fields.ts";
import { keyOfHandle } from "../fields/handles.ts";

/** Adds to each option in a list of people the alias that they have on, as in "Aria as Lady Rosznar". */
export const withWornAliases = (options: readonly SelectOption[]): SelectOption[] =>
  options.map((option) => {
    const person = contactAt(keyOfHandle(option.value) ?? "")?.person;
    const alias = person && wornAlias(person);
    return alias ? { ...option, label: t("alias.as", { name: option.label, alias: alias.name }) } : option;
  });

/** Says that an NPC knows who is behind the alias that a character has on. It is null for a player, who is not told. */
export function knownAliasText(npc: Person, character: Person): string | null {
  const alias = game.user.isGM ? wornAlias(character) : null;
  if (!alias || !knowsAlias(npc, alias.key)) return null;
  return t("check.knowsAlias", { npc: nameOf(npc), alias: alias.name, name: nameOf(character) });
}
