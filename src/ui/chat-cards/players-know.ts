// The lines on a GM's card that say what the players know of its NPCs, and offer to tell them more.
import { t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { type Sighting, UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { type BulkResult, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { canUndo } from "../../store/undo/status.ts";
import type { UndoTarget } from "../../store/undo/targets.ts";
import type { Message } from "../../world/chat/card-data.ts";
import { maskOf } from "../../world/knowledge/masks.ts";
import { introduce, sightingBy, sightingForIntroduction, type Sightings } from "../../world/knowledge/meet.ts";
import { personAt } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { meetingsOf } from "../../world/visibility/memory.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { withFallbackName } from "../../world/visibility/visibility.ts";
import { playersKnowChanges, type TellButton, tellButton, tellButtonFor } from "../attitudes/what-players-know.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import { undoModel } from "../changes/undo.ts";
import type { FactAudience, HiddenFactsModel } from "../facts/hidden-facts.ts";
import { npcAt } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import type { View } from "../view/view.ts";
import { cardStateOf } from "./card-state.ts";

interface PlayersKnowLine {
  key: string;
  text: string;
  offer: TellButton | null;
  /** The Undo of what has just been told from this card. */
  undo: { label: string } | null;
}

/** The model of chat-cards/players-know.hbs and its slot. A card about one NPC has only a button, beside its Undo. */
export interface PlayersKnowModel {
  inSlot: PlayersKnowLine | null;
  lines: PlayersKnowLine[];
  /** What else can be told of the NPC whom the players were last told of. */
  facts: HiddenFactsModel | null;
}

const MAX_LINES = 5;

/** The people on a card, and how the players saw them. */
export interface CardCast {
  npcs: readonly string[];
  as: Sightings;
  /** The character who is dealing with them, where the card has only one. */
  character?: Person | null | undefined;
  /** For a check that has been applied: how to show an NPC whom the roller never saw, and how to take that back. */
  unseen?: { roller: Person; show(key: string, seen: Sighting | null): Promise<void> } | undefined;
}

/** Finds the latest change by which players were told of an NPC from this card, if it can still be undone. */
export function undoTargetOfTelling(message: Message, key: string): UndoTarget | null {
  const id = cardStateOf(message).told.get(key)?.id;
  const target = id ? wholeChange(id) : null;
  return target && canUndo(target.entry.id, target.docs) ? target : null;
}

/** Gives how to show an NPC whom the card does not. One whom the roller has met needs no introduction, and is told no name. */
function sightingToShow(roller: Person, npc: Person): { seen: Sighting; hasMet: boolean } {
  const hasMet = meetingsOf(roller, keyOf(npc)).length > 0;
  return {
    hasMet,
    seen: hasMet ? (sightingBy(roller, npc) ?? UNKNOWN_APPEARANCE) : sightingForIntroduction(roller, npc),
  };
}

function lineForUnseen(roller: Person, npc: Person): PlayersKnowLine {
  const key = keyOf(npc);
  const { seen, hasMet } = sightingToShow(roller, npc);
  const names = { name: withFallbackName(maskOf(key, seen).known).name, character: nameOf(roller) };
  const offer = tellButton(hasMet ? "showHere" : "introduceHere", "hand", names);
  return { key, text: t(hasMet ? "known.notShownHere" : "known.notMetHere", names), offer, undo: null };
}

function lineFor(message: Message, { as, unseen }: CardCast, npc: Person): PlayersKnowLine | null {
  const key = keyOf(npc);
  const seen = as[key];
  if (!seen) return unseen ? lineForUnseen(unseen.roller, npc) : null;
  const mask = maskOf(key, seen);
  const offer = tellButtonFor(npc, mask);
  const wasShownHere = cardStateOf(message).told.get(key)?.wasUnseen;
  const undo =
    undoModel(undoTargetOfTelling(message, key), null) ?? (wasShownHere ? { label: t("known.unshowHere") } : null);
  const text = mask.known.name === null ? t("known.stranger") : t("known.as", { name: mask.known.name });
  return offer || undo ? { key, text, offer, undo } : null;
}

/** Gives the NPC whom this card has last introduced or named, unless that was undone, and who is to hear more of them. */
function introducedOn(message: Message, { character = null }: CardCast): FactAudience | null {
  const key = [...cardStateOf(message).told.keys()].findLast((each) => undoTargetOfTelling(message, each));
  const holder = personAt(key ?? "");
  return holder && { holder, character: character && !isNpc(character) ? character : null };
}

/** Builds a GM's lines. `hasFreeSlot` says whether the card's first slot for a button is empty, as it is once it is applied. */
export function playersKnowModel(message: Message, cast: CardCast, hasFreeSlot: boolean): PlayersKnowModel {
  // A speech to a crowd of strangers would bury its card. The board introduces many at once.
  const keys = game.user.isGM ? cast.npcs.slice(0, MAX_LINES) : [];
  const npcs = keys.flatMap((key) => personAt(key) ?? []).filter(isNpc);
  const lines = npcs.flatMap((npc) => {
    const line = lineFor(message, cast, npc);
    return line && npcs.length > 1
      ? { ...line, text: t("transfer.about", { what: nameOf(npc), text: line.text }) }
      : (line ?? []);
  });
  const introduced = introducedOn(message, cast);
  const facts = introduced && cardStateOf(message).introduction.model(introduced);
  if (npcs.length > 1 || lines[0]?.undo) return { inSlot: null, lines, facts };
  return { inSlot: (hasFreeSlot && lines[0]) || null, lines: [], facts };
}

export function playersKnowActions(
  message: Message,
  cast: () => CardCast,
  view: () => View,
): Record<string, ViewAction> {
  const { told, introduction } = cardStateOf(message);
  function requireIntroduced(): FactAudience {
    const introduced = introducedOn(message, cast());
    if (!introduced) throw new Refusal("noNpc");
    return introduced;
  }
  const changes = playersKnowChanges((control) => {
    const npc = npcAt(control);
    return { npc, mask: maskOf(keyOf(npc), cast().as[keyOf(npc)] ?? UNKNOWN_APPEARANCE) };
  });
  const remembering =
    (change: (control: Control) => Promise<BulkResult>): ViewAction =>
    async (control) => {
      const key = dataAt(control, "npc");
      told.set(key, { id: throwIfAnyFailed(await change(control)).id });
    };
  async function putOnCard(control: Control): Promise<void> {
    const npc = npcAt(control);
    const { unseen } = cast();
    if (!unseen) return;
    const { seen, hasMet } = sightingToShow(unseen.roller, npc);
    const id = hasMet ? undefined : throwIfAnyFailed(await introduce([npc], [unseen.roller])).id;
    told.set(keyOf(npc), { id, wasUnseen: true });
    await unseen.show(keyOf(npc), seen);
  }
  return {
    ...introduction.actions(view, requireIntroduced),
    tellName: remembering(changes.tellName),
    noDisguise: remembering(changes.noDisguise),
    introduceHere: putOnCard,
    showHere: putOnCard,
    async undoTold(control) {
      const key = dataAt(control, "npc");
      await askAndUndo(undoTargetOfTelling(message, key));
      if (told.get(key)?.wasUnseen) await cast().unseen?.show(key, null);
    },
  };
}
