// Keeps what players were told of an old identity under that one's name, so that Same person tells them nothing.
//
// Say that they have heard of a Masked Buyer, whom they never met. That was told of who the buyer really is, and once the
// buyer is Duke Varro it would show on the duke's page.
import { type Appearance, copyAppearance } from "../../rules/knowledge/appearances.ts";
import type { RecordChange } from "../../rules/log/entry.ts";
import type { RecordContent, RecordPath } from "../../rules/log/records.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import type { Story } from "../../store/log/adoption.ts";
import { kindAt } from "../../store/schemas/kinds.ts";
import { party } from "../people/lists.ts";
import { actorNameOf, isKnownAsThemselves } from "../visibility/appearance.ts";
import { meetingsKnownTo } from "../visibility/recognition.ts";
import { isSpokenOf } from "../visibility/spoken-of.ts";
import { viewerFor } from "../visibility/viewer.ts";

/** Gives how the party knows an old identity as themselves. Null if that identity's name is no disguise of the heir's. */
function appearanceLeftBy(old: AffinityDocument, heir: Person): Appearance | null {
  const name = actorNameOf(old);
  if (name === null || isKnownAsThemselves({ name }, heir)) return null;
  const key = keyOf(old);
  const viewer = viewerFor(...party());
  const met = meetingsKnownTo(viewer, key).find((meeting) => isSpokenOf(viewer, key, undefined, meeting));
  return met ? copyAppearance(met) : { name, img: null };
}

const mapByPath = <Value>(
  byPath: Record<RecordPath, Value>,
  map: (path: RecordPath, value: Value) => Value,
): typeof byPath => Object.fromEntries(Object.entries(byPath).map(([path, value]) => [path, map(path, value)]));

/** Ties an old identity's records to how they were known. It does the same to whatever Undo or Redo would put back. */
export function tiedToOldAppearance(story: Story, old: AffinityDocument, heir: Person): Story {
  const as = appearanceLeftBy(old, heir);
  if (!as) return story;
  const tied = <Content extends RecordContent>(path: RecordPath, content: Content): Content => ({
    ...content,
    value: content.value === null ? null : (kindAt(path)?.tiedTo?.(content.value, as) ?? content.value),
  });
  const tiedPart = (path: RecordPath, { before, redo, ...part }: RecordChange): RecordChange => ({
    ...part,
    ...(before && { before: tied(path, before) }),
    ...(redo && { redo: tied(path, redo) }),
  });
  return {
    records: mapByPath(story.records, tied),
    entries: story.entries.map(({ entry, status }) => ({
      entry: { ...entry, parts: mapByPath(entry.parts, tiedPart) },
      status,
    })),
  };
}
