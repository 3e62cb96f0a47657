// The GM's side of an influence encounter, in the room: the round, each guest's points and profile, and the attempts.
import { signed, t } from "../../host/text.ts";
import { adjustmentsIn, isSkillLine, thresholdsIn } from "../../rules/influence/profile.ts";
import { keyOf, type Person } from "../../store/flags/documents.ts";
import { factOfLine } from "../../world/facts/facts.ts";
import { profileOf, type StoredLine } from "../../world/facts/profile.ts";
import { isKnownToParty } from "../../world/influence/judge.ts";
import { attemptsIn, correctInfluence, influencePointsOf, thresholdText } from "../../world/influence/points.ts";
import { attemptText } from "../../world/influence/record-kinds.ts";
import { endEncounter, moveRound } from "../../world/influence/running.ts";
import { party } from "../../world/people/lists.ts";
import { runningEncounter } from "../../world/room/encounter.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { askAndUndo, wholeChange } from "../changes/ask-undo.ts";
import { lastBulkChangeOf, type LastChangeBar, lastChangeOf } from "../changes/last-change.ts";
import { reveal } from "../facts/changes.ts";
import { npcAt } from "../fields/fields.ts";
import type { ViewAction } from "../view/control.ts";
import { Pager } from "../view/pager.ts";
import type { View } from "../view/view.ts";
import { openProfile } from "./profile-window.ts";
import { type RoundModel, roundModel } from "./round.ts";
import { openEncounterSetup } from "./setup-dialog.ts";

const ATTEMPTS_PER_PAGE = 6;

interface LineModel {
  id: string;
  label: string;
  text: string;
  /** The DC, or what the line adds to one. */
  number: string;
  isFalse: boolean;
  isKnown: boolean;
}

/** The model of influence/guest.hbs. */
export interface GuestModel {
  key: string;
  points: number;
  /** A mark for each point up to the last threshold, or as many as fit. */
  pips: { isFilled: boolean; isThreshold: boolean }[];
  next: string;
  /** What the thresholds that have been reached earn. */
  earned: string[];
  /** The profile. It is null while it is folded. */
  opened: { lines: LineModel[] } | null;
}

export interface EncounterModel {
  round: RoundModel;
  isFirst: boolean;
  isLast: boolean;
  attempts: { change: string; text: string; where: string; result: string }[];
  more: string | null;
}

const MAX_PIPS = 12;

function lineModel(npc: Person, line: StoredLine): LineModel {
  const { id, label, text, isFalse } = factOfLine(line);
  const [adjustment] = adjustmentsIn([line]);
  const dc = isSkillLine(line) && line.dc !== undefined ? t("influence.dcOf", { dc: line.dc }) : "";
  const number = adjustment ? signed(adjustment.change) : dc;
  return { id, label, text, number, isFalse, isKnown: isKnownToParty(npc, line) };
}

export class EncounterPanel {
  readonly #opened = new Set<Person>();
  readonly #attempts = new Pager(ATTEMPTS_PER_PAGE);

  guestModel(npc: Person): GuestModel {
    const points = influencePointsOf(npc);
    const profile = profileOf(npc);
    const thresholds = thresholdsIn(profile);
    const next = thresholds.find((threshold) => threshold.points > points);
    const last = thresholds.at(-1)?.points ?? 0;
    return {
      key: keyOf(npc),
      points,
      pips: Array.from({ length: last <= MAX_PIPS ? last : 0 }, (_, index) => ({
        isFilled: index < points,
        isThreshold: thresholds.some((threshold) => threshold.points === index + 1),
      })),
      next: next ? t("influence.next", { points: next.points, text: next.text }) : "",
      earned: thresholds.filter((threshold) => threshold.points <= points).map(thresholdText),
      opened: this.#opened.has(npc) ? { lines: profile.map((line) => lineModel(npc, line)) } : null,
    };
  }

  /** Null if no encounter is running. */
  model(): EncounterModel | null {
    const encounter = runningEncounter();
    if (!encounter) return null;
    const { rows, more } = this.#attempts.page(attemptsIn(encounter.id).reverse());
    return {
      round: roundModel(encounter),
      isFirst: encounter.round <= 1,
      isLast: encounter.round >= encounter.rounds,
      attempts: rows.map(({ npc, attempt, points }) => ({
        change: attempt.change,
        text: attemptText(attempt),
        where: t("influence.where", { name: nameOf(npc), round: attempt.round }),
        result: points === 0 ? "" : signed(points),
      })),
      more,
    };
  }

  /** Returns the panel's actions, to spread into the room's own. The room's bar shows what was done, with its Undo. */
  actions(bar: LastChangeBar, view: () => View): Record<string, ViewAction> {
    const show = (last: LastChangeBar["last"]): void => void view().run(() => (bar.last = last ?? bar.last));
    return {
      encounter: () => openEncounterSetup((result) => show(lastBulkChangeOf(result, () => t("influence.saved")))),
      // A round has its own way back, which moves the clock too. The bar's Undo would be blocked by it, or leave the clock.
      async moveRound({ value }) {
        await moveRound(value === "1" ? 1 : -1);
        bar.last = null;
      },
      endEncounter: () =>
        bar.run(view(), async () => lastBulkChangeOf(await endEncounter(), () => t("influence.ended"))),
      correctInfluence: (control) =>
        bar.run(view(), async () => {
          const change = await correctInfluence(npcAt(control), Number(control.value));
          return lastChangeOf(
            change,
            t("influence.result", { name: nameOf(change.doc), count: influencePointsOf(npcAt(control)) }),
          );
        }),
      unfoldGuest: (control) => this.#opened.delete(npcAt(control)) || this.#opened.add(npcAt(control)),
      editProfile: (control) =>
        openProfile(npcAt(control), (change) =>
          show(lastChangeOf(change, t("bulk.saved", { name: nameOf(change.doc) }))),
        ),
      revealLine: (control) => bar.run(view(), () => reveal(npcAt(control), control.value, party())),
      undoAttempt: ({ value }) => askAndUndo(wholeChange(value)),
      moreAttempts: () => this.#attempts.more(),
    };
  }
}
