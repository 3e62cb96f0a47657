// What the self-test has made is found by its marks, and not by a list that a reload would lose.
import { MODULE, peek } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { cardFlags, hasEmptyRequest } from "../storage/cards.ts";

type Message = ChatMessage.Implementation;
type Named = Actor.Implementation | Scene.Implementation | JournalEntry.Implementation;

/** A run's messages follow each other faster than anyone types a roll. */
const SAME_RUN_MS = 5000;

export const throwawayFlags = (): { [MODULE]: Record<string, unknown> } => ({
  [MODULE]: { selfTest: { name: t("selfTest.name"), user: game.userId } },
});

const flag = (document: Named | Message, ...path: string[]): unknown => peek(document.flags, MODULE, ...path);

/** Marks a system's roll as the self-test's, and as no check. */
export const throwawayRollFlags = (): ReturnType<typeof throwawayFlags> => ({
  [MODULE]: { ...throwawayFlags()[MODULE], ...cardFlags({ check: null })[MODULE] },
});

/** Another GM who is here may be in the middle of a run. */
function mayBeInUse(document: Named | Message): boolean {
  const maker = game.users.get(String(flag(document, "selfTest", "user")));
  return maker !== undefined && maker.active && maker !== game.user;
}

/** A copy or a renamed one bears the mark too, and is its owner's. Release 1.0.0 left only the name. */
const hasThrowawayName = (document: Named): boolean =>
  document.name === (flag(document, "selfTest", "name") ?? t("selfTest.name"));

/** Release 1.0.0 marked one roll of three, and rolled the others to the GM alone, just before it and just after. */
function unmarkedRollsAround(marked: Message): Message[] {
  const isOfRun = ({ author, whisper, timestamp }: Message): boolean =>
    author === marked.author &&
    whisper.join() === author?.id &&
    Math.abs((timestamp ?? 0) - (marked.timestamp ?? 0)) < SAME_RUN_MS;
  const run = game.messages.filter(isOfRun).sort((a, b) => (a.timestamp ?? 0) - (b.timestamp ?? 0));
  const beside = (offset: number, formula: string): Message[] =>
    run.filter((each, index) => run[index - offset] === marked && each.rolls[0]?.formula === formula);
  return [...beside(-1, "5d10kh2 + 3"), ...beside(1, "1d6")];
}

function throwawayMessages(message: Message): Message[] {
  if (flag(message, "selfTest")) return [message];
  if (flag(message, "trial")) return [...unmarkedRollsAround(message), message];
  const isSystemRoll = hasEmptyRequest(message) && message.speaker.alias === t("selfTest.name");
  return isSystemRoll ? [message] : [];
}

/** A scene comes before the actor of its token. */
const leftovers = (): (Named | Message)[] =>
  [
    ...game.messages.contents.flatMap(throwawayMessages),
    ...[...game.scenes, ...game.actors, ...game.journal].filter(hasThrowawayName),
  ].filter((document) => !mayBeInUse(document));

/** Deletes what this run and any earlier one made. Resolves to the UUIDs of what would not go. */
export async function removeLeftovers(): Promise<(string | null)[]> {
  for (const document of leftovers()) await (document as Actor.Implementation).delete().catch(console.warn);
  return leftovers().map(({ uuid }) => uuid);
}
