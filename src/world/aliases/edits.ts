// Makes, changes and removes a character's aliases, and puts them on. Only a GM makes one, and the owner may wear it.
import { enqueue } from "../../host/queue.ts";
import type { Cause } from "../../rules/basics/causes.ts";
import { optionalText, requireText } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type BulkResult, commitInTurns, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { type Change, commit, newChangeId } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import type { CommitJob } from "../../store/commit/turns.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { ensureWorldJournal } from "../../store/records/journals.ts";
import { aliasKey } from "../../store/schemas/keys.ts";
import { foldedName } from "../../words/plain-name.ts";
import { type Alias, aliasAt, aliasesOf, allAliases, wornAlias } from "../people/aliases.ts";
import { personAt, subjectKey } from "../people/people.ts";
import { ALIASES, WORN_ALIAS } from "../people/record-kinds.ts";
import { isNpc } from "../people/roles.ts";
import { nameAt, nameOf } from "../visibility/names.ts";

/** An alias's name and portrait, as the GM gives them. */
export interface AliasLook {
  name: string;
  img?: string | null | undefined;
}

/** Finds the alias that a character has or once had under a name, in any letter case and with or without accents. */
function findAlias(of: string, name: string): Alias | undefined {
  const namesakes = allAliases().filter((alias) => alias.of === of && foldedName(alias.name) === foldedName(name));
  return namesakes.find(({ removed }) => !removed) ?? namesakes[0];
}

/** Finds a character's alias by its name, if they can still put it on. */
export const aliasNamed = (character: Person, name: string): Alias | undefined =>
  aliasesOf(character).find((alias) => foldedName(alias.name) === foldedName(name));

/** @throws {Refusal} If the character has never had an alias of that name. */
export function requireAliasNamed(character: Person, name: unknown): Alias {
  const typed = requireText("alias", name);
  const alias = findAlias(keyOf(character), typed);
  if (!alias) throw new Refusal("unknownAlias", { name: nameOf(character), alias: typed });
  return alias;
}

function requireCharacter(character: Person): void {
  subjectKey(character);
  if (isNpc(character)) throw new Refusal("notCharacter", { name: nameOf(character) });
}

/** Gives a look as it is stored. It refuses the character's own name, and that of another of their aliases. */
function validateLook(of: string, look: AliasLook, id: string | undefined): Pick<Alias, "name" | "img"> {
  const name = requireText("alias", look.name);
  const namesake = findAlias(of, name);
  if ((namesake && namesake.id !== id) || foldedName(name) === foldedName(nameAt(of)))
    throw new Refusal("aliasTaken", { name: nameAt(of), alias: name });
  return { name, img: optionalText("picture", look.img) || null };
}

const wearing = (character: Person, alias: Pick<Alias, "key" | "name"> | null): CommitJob => ({
  doc: character,
  put: WORN_ALIAS.put(alias && { alias: alias.key, name: alias.name }),
});

/** Stores an alias, and then whatever goes with it on its character. Without the alias, nothing else is stored. */
async function commitAlias(cause: Cause, put: CommitJob["put"], then: CommitJob[] = []): Promise<BulkResult> {
  const turns = [[{ doc: await ensureWorldJournal(), put }], then];
  return throwIfAnyFailed(await commitInTurns(turns, { cause, isHandover: true }));
}

/**
 * Gives a character an alias and, with `wear`, puts it on in the same change. Making one again that was removed brings
 * it back, with all that NPCs felt toward it.
 */
export const makeAlias = (character: Person, look: AliasLook, { wear = false } = {}): Promise<BulkResult> =>
  enqueue(`aliases ${keyOf(character)}`, async () => {
    requireGm();
    requireCharacter(character);
    const of = keyOf(character);
    const earlier = findAlias(of, requireText("alias", look.name));
    const returning = earlier?.removed ? earlier : undefined;
    const stored = validateLook(of, { ...look, img: look.img ?? returning?.img }, returning?.id);
    const id = returning?.id ?? newChangeId();
    const worn = wear ? [wearing(character, { key: aliasKey(id), name: stored.name })] : [];
    return commitAlias(wear ? "aliasWorn" : "aliasMade", ALIASES.put(stored, of, id), worn);
  });

/** Changes an alias's name or its portrait. */
export async function editAlias({ key, ...given }: Alias, look: Partial<AliasLook>): Promise<BulkResult> {
  requireGm();
  const { id, of, name, img } = aliasAt(key) ?? given;
  return commitAlias("aliasEdited", ALIASES.put(validateLook(of, { name, img, ...look }, id), of, id));
}

/** Takes an alias off its character's list, and off the character. Its history stays. */
export async function removeAlias({ id, key, of, name, img }: Alias): Promise<BulkResult> {
  requireGm();
  const character = personAt(of);
  const takenOff = character && wornAlias(character)?.key === key ? [wearing(character, null)] : [];
  return commitAlias("aliasRemoved", ALIASES.put({ name, img, removed: true }, of, id), takenOff);
}

/** Puts one of a character's aliases on or, with null, takes it off. It needs no GM. */
export async function wearAlias(character: Person, alias: Alias | null): Promise<Change> {
  requireCharacter(character);
  if (alias && !aliasesOf(character).some(({ key }) => key === alias.key))
    throw new Refusal("unknownAlias", { name: nameOf(character), alias: alias.name });
  return commit(character, [], { cause: alias ? "aliasWorn" : "aliasTakenOff", put: wearing(character, alias).put });
}
