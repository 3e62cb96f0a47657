// Whom the People tab can show attitudes toward: the party's characters, and their aliases once those are in use.
import { t } from "../../../host/text.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { factionJournals } from "../../../store/records/journals.ts";
import { hasOwnRelation } from "../../../store/records/raw-flags.ts";
import type { Toward } from "../../../world/attitudes/toward.ts";
import { aliasAt, aliasesOf, keyWorn, knowsAlias } from "../../../world/people/aliases.ts";
import { party, peopleWithData } from "../../../world/people/lists.ts";
import { nameAt } from "../../../world/visibility/names.ts";

const isHeldByAnyone = (key: string): boolean =>
  [...factionJournals(), ...peopleWithData()].some((doc) => hasOwnRelation(doc, key) && !knowsAlias(doc, key));

/** Lists each character's key, followed by those of their aliases that are worn or that someone has an attitude toward. */
export const subjectsOnBoard = (): string[] =>
  party().flatMap((character) => [
    keyOf(character),
    ...aliasesOf(character)
      .map(({ key }) => key)
      .filter((key) => key === keyWorn(character) || isHeldByAnyone(key)),
  ]);

/** Says that an NPC knows who is behind an alias. It is null if they do not, or if the subject is no alias. */
export function knowsAliasText(npc: Person, toward: Toward): string | null {
  const alias = aliasAt(toward);
  return alias && knowsAlias(npc, toward) ? t("alias.knowsThat", { alias: alias.name, name: nameAt(alias.of) }) : null;
}
