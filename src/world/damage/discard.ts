// Discards damaged data. The data is handed to the GM as a file first, and only then removed.
import { MODULE } from "../../host/module.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, keyOf, tokenOf } from "../../store/flags/documents.ts";
import { type Damage, damageOn, removeDamage } from "../../store/records/damage.ts";
import { uuidOfKey } from "../../store/schemas/keys.ts";
import { damagedOldFactions, OLD_FACTIONS } from "../../store/upgrade/implied.ts";
import { damageOnCard, removeCard } from "../chat/card-data.ts";
import { storyAt } from "../people/people.ts";

interface FoundDamage {
  key: string;
  damage: Damage;
  remove(): Promise<unknown>;
}

/** Finds the damage under a key, which may name the old setting of factions, a chat message or a document. */
function damageAt(key: string, compendiumActor?: AffinityDocument): FoundDamage[] {
  if (key === OLD_FACTIONS) return [{ key, ...damagedOldFactions() }];
  const message = game.messages.get(key.replace(/^ChatMessage_/, ""));
  if (message) return [{ key, damage: damageOnCard(message), remove: () => removeCard(message) }];
  const doc = storyAt(key) ?? compendiumActor;
  if (!doc) return [];
  // What a token cannot read may be its actor's.
  const actor = tokenOf(doc)?.baseActor;
  const docs = actor ? [doc, actor] : [doc];
  return docs.map((damaged) => {
    const damage = damageOn(damaged);
    return { key: keyOf(damaged), damage, remove: () => removeDamage(damaged, damage) };
  });
}

/**
 * Discards the damaged data under a key. `save` is given the text of the file before anything is removed. An actor in a
 * compendium cannot be found by its key, and so is passed in.
 */
export async function discardDamage(
  key: string,
  save: (text: string) => void,
  compendiumActor?: AffinityDocument,
): Promise<void> {
  requireGm();
  const found = damageAt(key, compendiumActor).filter(({ damage }) => Object.keys(damage).length > 0);
  if (found.length === 0) return;
  const damaged = Object.fromEntries(found.map((item) => [uuidOfKey(item.key), item.damage]));
  save(JSON.stringify({ module: MODULE, damaged }, null, 2));
  for (const item of found) await item.remove();
}
