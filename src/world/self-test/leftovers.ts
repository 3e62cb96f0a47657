// Marks the documents that the self-test creates, and deletes them afterwards. They are found by their flags, since a
// list of them would be lost in a reload.
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { cardFlags } from "../chat/card-data.ts";

type Message = ChatMessage.Implementation;
type NamedDocument = Actor.Implementation | Scene.Implementation | JournalEntry.Implementation;

/** Gives the flags that mark a document as the self-test's, with its name and the user who made it. */
export const throwawayFlags = (): { [MODULE]: Record<string, unknown> } => ({
  [MODULE]: { selfTest: { name: t("selfTest.name"), user: game.userId } },
});

const flag = (document: NamedDocument | Message, ...path: string[]): unknown => peek(document.flags, MODULE, ...path);

/** Gives the flags that mark a system's roll as the self-test's, and keep it from being taken for a check or an attempt. */
export const throwawayRollFlags = (): ReturnType<typeof throwawayFlags> => ({
  [MODULE]: { ...throwawayFlags()[MODULE], ...cardFlags({ check: null, attempt: null })[MODULE] },
});

/** Tells whether a document's creator is another GM who is online, and so may be in the middle of a run. */
function mayBeInUse(document: NamedDocument | Message): boolean {
  const creator = game.users.get(String(flag(document, "selfTest", "user")));
  return creator !== undefined && creator.active && creator !== game.user;
}

/**
 * Tells whether a document is marked and has the name that it was given. One that the user has copied or renamed is
 * theirs to keep.
 */
const hasThrowawayName = (document: NamedDocument): boolean => document.name === flag(document, "selfTest", "name");

/** Lists the documents to delete, in order: a scene comes before the actor of its token. */
const findLeftovers = (): (NamedDocument | Message)[] =>
  [
    ...game.messages.contents.filter((message) => flag(message, "selfTest")),
    ...[...game.scenes, ...game.actors, ...game.journal].filter(hasThrowawayName),
  ].filter((document) => !mayBeInUse(document));

/** Deletes what this run and any earlier one created. Resolves to the UUIDs of whatever could not be deleted. */
export async function removeLeftovers(): Promise<(string | null)[]> {
  for (const document of findLeftovers()) await (document as Actor.Implementation).delete().catch(console.warn);
  return findLeftovers().map(({ uuid }) => uuid);
}

/** Tells whether the self-test made an actor, and will delete it. */
export const isThrowaway = (actor: Actor.Implementation): boolean => hasThrowawayName(actor);
