// What an open editor remembers between draws.
import { enqueue } from "../../host/queue.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import {
  changesBackTo,
  defaultPlace,
  relationsPlace,
  type UndoPlace,
  type UndoTarget,
  undoTargetIn,
  undoTargetOnDocument,
} from "../../store/undo/targets.ts";
import { DEFAULT, subjectsOf, type Toward } from "../../world/attitudes/toward.ts";
import { allAliases } from "../../world/people/aliases.ts";
import { KNOWN_ALIASES } from "../../world/people/record-kinds.ts";
import type { Length } from "../changes/length.ts";
import type { PromiseLines } from "../promises/lines.ts";
import { Pager } from "../view/pager.ts";

/** An action that waits for anything takes a copy first, since the GM may choose another subject in the meantime. */
export interface EditorState {
  /** An NPC or a faction. */
  npc: AffinityDocument;
  toward: Toward;
  /** Whether a click sets the temporary degree. */
  temporary: boolean;
  /** The least time that a temporary degree is to last. */
  length: Length;
  /** The id of the permanent change that was the latest when the GM chose a length, and so may have been meant. */
  beforeTemporary: string | null;
  /** Whether a change to a tie is also made from its other end. */
  bothWays: boolean;
  /** Whether the editor lists subjects to choose from. It does when it opens from a token, which names no subject. */
  choosesSubject: boolean;
  /** The ids of the changes that were made in this editor, each with whom the editor was toward at the time. */
  made: Map<string, Toward>;
  /** Whether the GM has asked the menu for the list of all that a player can be told. */
  isTelling: boolean;
  liesPager: Pager;
  promises: PromiseLines;
}

/** Lists the records that say whether the NPC knows each alias of the editor's subject. */
const knownAliasPaths = ({ toward }: EditorState): string[] =>
  allAliases().flatMap(({ key, of }) => (of === toward ? KNOWN_ALIASES.path(key) : []));

/** Gives what the editor shows, which is all that its Undo and Redo buttons reach. */
export function placeOf(state: EditorState): UndoPlace {
  if (state.toward === DEFAULT) return defaultPlace(state.npc);
  const relations = relationsPlace(state.npc, subjectsOf(state.toward));
  const knownAliases = knownAliasPaths(state);
  return { ...relations, scope: (path) => relations.scope(path) || knownAliases.includes(path) };
}

/** Finds the latest change to the editor's relations, or to what the NPC knows of the subject's aliases. */
function latestInPlace(state: EditorState): UndoTarget | null {
  const place = placeOf(state);
  const onRelations = undoTargetIn(place);
  const log = new Log(state.npc);
  const onAliases = knownAliasPaths(state).flatMap((path) => log.latestIdOn(path) ?? []);
  const newest = log.newestOwn([...(onRelations ? [onRelations.entry.id] : []), ...onAliases]);
  return newest && newest.id !== onRelations?.entry.id ? undoTargetOnDocument(state.npc, newest.id) : onRelations;
}

/**
 * Finds the latest change to what the editor shows, which is the one that its Undo button points at. If it was made
 * here, its reason is the whole change's, and not one that a single member of the party has been given since.
 */
export function latestChangeIn(state: EditorState): UndoTarget | null {
  const latest = latestInPlace(state);
  return latest && wasMadeHere(state, latest)
    ? { ...latest, reason: new Log(latest.doc).reason(latest.entry.id) }
    : latest;
}

export const wasMadeHere = ({ made, toward }: EditorState, { entry }: UndoTarget): boolean =>
  made.get(entry.id) === toward;

/** Lists the latest change and, if that was made in this editor, those that were made here just before it. */
export function changesInARow(state: EditorState): UndoTarget[] {
  const latest = latestChangeIn(state);
  if (!latest || !wasMadeHere(state, latest)) return latest ? [latest] : [];
  const changes = changesBackTo(placeOf(state), [...state.made.keys()][0] ?? latest.entry.id);
  const madeElsewhere = changes.findIndex((change) => !wasMadeHere(state, change));
  return madeElsewhere < 0 ? changes : changes.slice(0, madeElsewhere);
}

/** Runs an editor's writes in the order of the clicks, so that each sees what the one before it has stored. */
export const inTurn = <T>({ npc }: EditorState, work: () => Promise<T>): Promise<T> =>
  enqueue(`editor ${keyOf(npc)}`, work);

/** Waits until all that has been clicked in the editor is stored. */
export const pendingWrites = (state: EditorState): Promise<void> => inTurn(state, async () => undefined);
