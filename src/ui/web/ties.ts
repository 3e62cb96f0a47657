// Making and editing ties on the web, which only a GM does.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Change, commit } from "../../store/commit/commit.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { subjectsHeld } from "../../store/load.ts";
import { addRelationOptions } from "../../world/attitudes/relations.ts";
import { otherEnd } from "../../world/attitudes/ties.ts";
import { subjectMeant } from "../../world/people/aliases.ts";
import { personOrFactionAt } from "../../world/people/people.ts";
import { edgeId, canHaveTies } from "../../world/web/web.ts";
import { announcementFor } from "../changes/announce.ts";
import { type LastChangeBar, lastChangeOf } from "../changes/last-change.ts";
import { toggleEditor } from "../editor/editor.ts";
import { elementAt } from "../view/patch.ts";
import type { View } from "../view/view.ts";
import { keyOfEdge } from "./presenter.ts";
import type { WebState } from "./state.ts";

function requireDocument(key: string): AffinityDocument {
  const doc = personOrFactionAt(key);
  if (!doc) throw new Refusal("unknownActor", { name: t("common.someone") });
  return doc;
}

/**
 * Gives the tie that a drag would make. A character holds no attitude, so a drag from one makes the other node's
 * attitude toward them.
 */
export function tieBetween({ web, mode }: WebState, dragged: string, onto: string): WebState["pendingTie"] {
  if (mode.kind === "past") return null;
  if (canHaveTies(web.node(dragged))) return { from: dragged, to: onto };
  return canHaveTies(web.node(onto)) ? { from: onto, to: dragged } : null;
}

/** Opens or closes the editor for an edge's attitude, beside its label. */
export function editEdge(
  view: View,
  state: WebState,
  lastChange: LastChangeBar,
  anchor: HTMLElement,
  from: string,
  to: string,
): void {
  const doc = requireDocument(from);
  state.editedEdge = edgeId({ kind: "attitude", from, to });
  function onChange(change: Change): void {
    lastChange.last = lastChangeOf(change, announcementFor(change));
    view.drawSoon();
  }
  toggleEditor(anchor, doc, to, { onChange });
}

/** Adds a tie unless it exists, and opens its editor. An attitude toward a character or an alias is only shown, not added. */
export async function makeTie(
  view: View,
  state: WebState,
  lastChange: LastChangeBar,
  from: string,
  onto: string,
): Promise<void> {
  const doc = requireDocument(from);
  const to = subjectMeant(doc, onto);
  const { web, layout } = state;
  if (otherEnd(doc, to) && !subjectsHeld(doc).includes(to)) {
    const text = t("drop.add", { name: web.node(from)?.name ?? "", subject: web.node(to)?.name ?? "" });
    await lastChange.run(view, async () => lastChangeOf(await commit(doc, [], addRelationOptions(doc, to)), text));
  } else layout.showEdge(from, to);
  if (!layout.ids.includes(to)) layout.add([to]);
  state.select(from);
  state.editedEdge = edgeId({ kind: "attitude", from, to });
  view.draw();
  const anchor = elementAt(view.root, keyOfEdge({ kind: "attitude", from, to }))?.querySelector("button");
  if (anchor) editEdge(view, state, lastChange, anchor, from, to);
}
