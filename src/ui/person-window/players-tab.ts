// The tab of an NPC's window that shows what the party knows: what they know the NPC as, who has met them, and what
// each character believes.
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import { appearanceId, UNKNOWN_APPEARANCE } from "../../rules/knowledge/appearances.ts";
import { type BulkResult, throwIfAnyFailed } from "../../store/commit/bulk.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { seenStanding } from "../../world/knowledge/beliefs.ts";
import {
  isKnownToBeGone,
  isMasked,
  type Mask,
  maskOf,
  masksOf,
  setKnownAs,
  tellGone,
  unmask,
} from "../../world/knowledge/masks.ts";
import { introduce, unmeet, wouldIntroduce } from "../../world/knowledge/meet.ts";
import { undoTargetForKnowledge } from "../../world/knowledge/undo.ts";
import { aliasesInUse } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { requirePersonAt } from "../../world/people/people.ts";
import { isGone } from "../../world/people/roles.ts";
import { appearanceOn, placedTokens, trueAppearance } from "../../world/visibility/appearance.ts";
import { meetingsOf, subjectsWithReadings } from "../../world/visibility/memory.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { viewerFor } from "../../world/visibility/viewer.ts";
import { dropReadingAction, type ReadingModel, readingModel } from "../attitudes/readings.ts";
import { playersKnowChanges, type TellButton, tellButtonFor } from "../attitudes/what-players-know.ts";
import { askAndUndo } from "../changes/ask-undo.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import type { FactListModel, FactsSection } from "../facts/section.ts";
import { type SelectOption, selectOptions } from "../fields/fields.ts";
import { type DatedText, lastMet } from "../known-people/row.ts";
import { openKnownPeople } from "../known-people/window.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";

interface MaskModel {
  /** The id of the appearance as it was met, before any renaming. */
  appearanceId: string;
  name: string;
  img: string | null;
  portraits: SelectOption[];
  offer: TellButton | null;
  /** Whether the NPC is gone, and the players have not been told so of this appearance. */
  canTellGone: boolean;
}

interface CharacterModel {
  key: string;
  name: string;
  met: boolean;
  when: DatedText;
  /** The NPC's degree toward this character, as the character is shown it at present. */
  shown: Degree | null;
  /** The same toward each of their aliases that is in use. */
  aliases: { name: string; shown: Degree | null }[];
  readings: ReadingModel[];
}

export interface PlayersModel {
  masks: MaskModel[];
  unmask: { label: string; off: boolean };
  allHaveMet: boolean;
  /** The occupation, wants and open factions, which an introduction offers to reveal. */
  details: FactListModel;
  characters: CharacterModel[];
  undo: UndoModel | null;
}

/**
 * Builds the fields that set the name and portrait by which the party knows one appearance. Each portrait is listed
 * once, under the first label that fits it.
 */
function maskModel(npc: Person, { seen, known }: Mask): MaskModel {
  const onTokens = placedTokens(npc).map((token) => [
    appearanceOn(token, npc).img,
    t("known.portraitOf", { name: token.name }),
  ]);
  const choices = [
    ["", t("known.noPortrait")],
    [npc.img, t("known.truePortrait")],
    [seen.img, t("known.portraitAsMet")],
    ...onTokens,
    [known.img, t("known.portraitAsIs")],
  ].filter(
    (choice, index, all): choice is [string, string] =>
      choice[0] != null && all.findIndex(([img]) => img === choice[0]) === index,
  );
  return {
    appearanceId: appearanceId(seen),
    name: known.name ?? "",
    img: known.img,
    portraits: selectOptions(choices, known.img),
    offer: tellButtonFor(npc, { seen, known }),
    canTellGone: isGone(npc) && !isKnownToBeGone(npc, [seen]),
  };
}

function characterModel(npc: Person, character: Person): CharacterModel {
  const npcKey = keyOf(npc);
  const characterKey = keyOf(character);
  const [latest] = meetingsOf(character, npcKey).toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0));
  const shownToward = (subject: string): Degree | null =>
    unlessUnreadable(() => seenStanding(npc, subject, viewerFor(character)))?.degree ?? null;
  return {
    key: characterKey,
    name: nameOf(character),
    met: latest !== undefined,
    when: latest ? lastMet(latest) : { text: t("known.notMet"), date: null },
    shown: shownToward(characterKey),
    aliases: aliasesInUse(npc, character).map(({ key, name }) => ({ name, shown: shownToward(key) })),
    readings: subjectsWithReadings(character, npcKey).flatMap((subject) => readingModel(character, npc, subject) ?? []),
  };
}

export function playersModel(npc: Person, facts: FactsSection): PlayersModel {
  const masks = masksOf(npc);
  const characters = party().map((character) => characterModel(npc, character));
  return {
    masks: masks.map((mask) => maskModel(npc, mask)),
    unmask: { label: t("known.unmaskHint", { name: trueAppearance(npc).name }), off: !isMasked(npc, masks) },
    allHaveMet: !party().some((character) => wouldIntroduce(character, npc)),
    // The head of the page has the occupation.
    details: facts.details((id) => id === "calling"),
    characters,
    undo: undoModel(undoTargetForKnowledge(npc), null),
  };
}

export function playersActions(npc: Person): Record<string, ViewAction> {
  const appearanceIdAt = (control: Control): string => dataAt(control, "appearance");
  const characterAt = (control: Control): Person => requirePersonAt(dataAt(control, "character"));
  const maskAt = (control: Control): Mask =>
    masksOf(npc).find(({ seen }) => appearanceId(seen) === appearanceIdAt(control)) ??
    maskOf(keyOf(npc), UNKNOWN_APPEARANCE);
  const changes: Record<string, (control: Control) => Promise<BulkResult>> = {
    ...playersKnowChanges((control) => ({ npc, mask: maskAt(control) })),
    tellGone: (control) => tellGone(npc, maskAt(control).seen),
    knownName: (control) => setKnownAs(npc, appearanceIdAt(control), { name: control.value }),
    knownPortrait: (control) => setKnownAs(npc, appearanceIdAt(control), { img: control.value || null }),
    unmask: () => unmask(npc),
    introduce: () => introduce([npc]),
    met: (control) => (control.checked ? introduce([npc], [characterAt(control)]) : unmeet(npc, characterAt(control))),
  };
  const reported = Object.entries(changes).map(([name, change]): [string, ViewAction] => [
    name,
    async (control) => throwIfAnyFailed(await change(control)),
  ]);
  return {
    ...Object.fromEntries(reported),
    dropReading: dropReadingAction(() => npc),
    viewAs: (control) => openKnownPeople(characterAt(control)),
    undoKnown({ value }) {
      const target = undoTargetForKnowledge(npc);
      return target?.entry.id === value && askAndUndo(target);
    },
  };
}
