// Reads and saves the title that someone has in a faction, such as "Guild mistress".
import { enqueue } from "../../host/queue.ts";
import { requireLength } from "../../rules/basics/limits.ts";
import { type Change, commit } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { TITLES } from "./record-kinds.ts";

/** Gives a person's title in the faction with this id. It is empty if they have none, and a player is given only a character's. */
export const titleOf = (doc: AffinityDocument, id: string): string => recordValue(doc, TITLES)?.[id] ?? "";

/** Saves a title or, if the text is blank, clears it. It waits for the person's other titles that are being saved. */
export const saveTitle = (person: Person, id: string, typed: string): Promise<Change> =>
  enqueue(`titles ${keyOf(person)}`, async () => {
    requireLength("name", typed.trim());
    const titles = Object.entries({ ...recordValue(person, TITLES), [id]: typed.trim() }).filter(([, title]) => title);
    return commit(person, [], {
      cause: "title",
      put: TITLES.put(titles.length > 0 ? Object.fromEntries(titles) : null),
    });
  });
