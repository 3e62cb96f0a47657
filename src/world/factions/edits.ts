import { saveSetting } from "../../host/settings.ts";
import { reasonOf, t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { same } from "../../rules/draft.ts";
import { HISTORY_LENGTH, requireLength } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { newChangeId, queued, requireGm, settleFollowers } from "../changes/commit.ts";
import { type FactionBook, readFactions, type StoredFaction } from "../storage/factions.ts";
import { factionOf } from "../people/people.ts";
import { orThrow, wrap } from "../storage/schemas.ts";
import { trackedNpcs } from "../time/scheduler.ts";

function rewrite(edit: (book: FactionBook) => FactionBook): Promise<void> {
  return queued("factions", async () => {
    requireGm();
    const book = orThrow(readFactions());
    const next = edit(book);
    if (same(next.factions, book.factions)) return;
    const changed = next.undo?.before ?? [];
    await settleFollowers(trackedNpcs().filter((npc) => changed.some(({ id }) => id === factionOf(npc))));
    await saveSetting("factions", wrap(next)).catch((error: unknown) => {
      throw new Refusal("writeFailed", { name: t("factions.title"), reason: reasonOf(error) });
    });
  });
}

/** Changes the list of factions in one write, which `undoFactions` takes back. */
export function changeFactions(
  edit: (factions: StoredFaction[]) => StoredFaction[],
  id = newChangeId(),
): Promise<void> {
  return rewrite((book) => {
    const factions = edit(book.factions);
    const before = book.factions.filter((old) => !factions.includes(old));
    const added = factions.map((faction) => faction.id).filter((each) => !book.factions.some((old) => old.id === each));
    return { factions, undo: { id, before, added } };
  });
}

export const undoFactions = (): Promise<void> =>
  rewrite(({ factions, undo }) => {
    if (!undo) throw new Refusal("nothingToUndo");
    const replaced = [...undo.added, ...undo.before.map((faction) => faction.id)];
    return { factions: [...factions.filter((faction) => !replaced.includes(faction.id)), ...undo.before], undo: null };
  });

function checkedName(typed: string, others: readonly StoredFaction[]): string {
  const name = typed.trim();
  requireLength("name", name);
  if (!name || others.some((other) => other.name.toLowerCase() === name.toLowerCase()))
    throw new Refusal("nameTaken", { name });
  return name;
}

const changeOne = (
  id: string,
  edit: (faction: StoredFaction, others: StoredFaction[]) => StoredFaction,
): Promise<void> =>
  changeFactions((all) =>
    all.map((faction) =>
      faction.id === id
        ? edit(
            faction,
            all.filter((other) => other !== faction),
          )
        : faction,
    ),
  );

export const addFaction = (name: string): Promise<void> =>
  changeFactions((all) => [
    ...all,
    { id: newChangeId(), name: checkedName(name, all), default: null, degrees: {}, history: [] },
  ]);

export const renameFaction = (id: string, name: string): Promise<void> =>
  changeOne(id, (faction, others) => ({ ...faction, name: checkedName(name, others) }));

/** Members keep the id, so that Undo gives them their faction back. */
export const removeFaction = (id: string): Promise<void> =>
  changeFactions((all) => all.filter((faction) => faction.id !== id));

/** Sets a faction's degree toward a subject, or with a null subject its default. A null degree unsets it. */
export const setFactionDegree = (id: string, subject: string | null, to: Degree | null): Promise<void> =>
  changeOne(id, (faction) => {
    const from = subject === null ? faction.default : (faction.degrees[subject] ?? null);
    if (from === to) return faction;
    const history = [...faction.history, { time: game.time.worldTime, subject, from, to }].slice(-HISTORY_LENGTH);
    if (subject === null) return { ...faction, default: to, history };
    const { [subject]: old, ...degrees } = faction.degrees;
    return { ...faction, degrees: to ? { ...degrees, [subject]: to } : degrees, history };
  });
