// Checks whether this user may make a change.
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { features } from "../features.ts";
import { type AffinityDocument, isActor, tokenOf } from "../flags/documents.ts";
import { kindAt } from "../schemas/kinds.ts";

export function requireGm(): void {
  if (!game.user.isGM) throw new Refusal("gmOnly");
}

/** Tells whether a document is in a compendium that cannot be edited. */
export const isLocked = ({ pack }: AffinityDocument): boolean => pack != null && game.packs.get(pack)?.locked !== false;

const OWNER_TRAITS = ["beauty", "dice", "skills"];

/** A player may roll their own character's Chemistry, and edit its Beauty, dice and skill bonuses. */
const isAllowedToOwner = (command: Command): boolean =>
  command.type === "rollChemistry" ||
  (command.type === "traits" && Object.keys(command.traits).every((trait) => OWNER_TRAITS.includes(trait)));

/** Refuses unless this user may run these commands on a document, and put these records. With neither, it needs a GM. */
export function requireWritable(doc: AffinityDocument, commands: readonly Command[] = [], put: object = {}): void {
  const isCharacter = isActor(doc) && !features().isNpc(doc);
  const allowed = [...commands.map(isAllowedToOwner), ...Object.keys(put).map((path) => kindAt(path)?.ownerWrites)];
  const needsNoGm = isCharacter && allowed.length > 0 && allowed.every(Boolean);
  if (!needsNoGm) requireGm();
  if (!doc.isOwner) throw new Refusal("notOwner", { name: features().nameOf(doc) });
  // A long change may reach a token after its actor has been deleted. The token's story is in the archive by then.
  const token = tokenOf(doc);
  if (token && !token.baseActor) throw new Refusal("unknownActor", { name: token.name });
  if (isLocked(doc)) throw new Refusal("locked", { name: features().nameOf(doc) });
}
