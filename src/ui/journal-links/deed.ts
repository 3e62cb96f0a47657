// Draws `@Deed[…]{…}`, a prepared deed, for a GM: what it will do, the button that records it, and afterwards its Undo.
import template from "../../../templates/journal-links/deed.hbs";
import { groupBy } from "../../host/lists.ts";
import { errorText, shortListText, t } from "../../host/text.ts";
import { unlessRefused } from "../../rules/basics/refusal.ts";
import { validateReason } from "../../store/commit/commit.ts";
import { keyOf } from "../../store/flags/documents.ts";
import { plainName } from "../../words/plain-name.ts";
import { dateOf } from "../../world/clock/calendar.ts";
import { effectText } from "../../world/deeds/card-lines.ts";
import { keysWornBy } from "../../world/deeds/plan.ts";
import { findRecordedDeed, lastRecordedAt, preparedIdPrefix } from "../../world/deeds/prepared.ts";
import { recordDeed } from "../../world/deeds/record.ts";
import { party } from "../../world/people/lists.ts";
import { asSentence } from "../../world/recap/sentences.ts";
import { fullNameAt, nameAt, nameOf, peopleText } from "../../world/visibility/names.ts";
import { askAndUndo } from "../changes/ask-undo.ts";
import { lastBulkChangeOf, LastChangeBar, type LastChangeModel } from "../changes/last-change.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import { openDeedDraft } from "../deed-dialog/dialog.ts";
import { type ChosenEffect, DeedDraft } from "../deed-dialog/draft.ts";
import { previewDeed } from "../deed-dialog/preview.ts";
import { meansParty, parseDeedLink, unescapeLinkText } from "../journal-syntax/grammar.ts";
import { refuseLink } from "../journal-syntax/link-flaws.ts";
import { documentsNamed } from "../journal-syntax/names.ts";
import { delayText } from "../news/delay.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { type SentenceModel, sentenceModel } from "../parts/sentence.ts";
import { View } from "../view/view.ts";
import type { JournalLink } from "./link.ts";
import { type LinkProblemModel, modelOrProblem } from "./problem.ts";

interface PreparedModel {
  text: string;
  effects: { portrait: Likeness; text: SentenceModel; delay: string | null }[];
  notes: string[];
  problems: string[];
  /** The Record button. It is null where a player may have written the link. */
  record: { text: string; icon: string; ready: boolean; isAgain: boolean } | null;
  undo: UndoModel | null;
  /** The bar that reports an attempt that failed half way. */
  failed: LastChangeModel | null;
}

/** The model has either the deed, or what is wrong with the link. */
interface DeedModel {
  deed?: PreparedModel;
  flaw?: LinkProblemModel;
}

/** Gives the keys of a link's doers. There are none if the whole party did it. */
function doerKeys(written: string | null): string[] {
  if (written === null || meansParty(written)) return [];
  const doers = documentsNamed(written);
  const outsider = doers.find((doer) => !party().some((member) => member === doer));
  if (outsider) refuseLink("notInParty", { name: nameOf(outsider) });
  return doers.map(keyOf);
}

/** Joins the clauses that name one target, which may have one for its steps and one for its points. */
function asOneEffect([first, second, third]: readonly [ChosenEffect, ...ChosenEffect[]]): ChosenEffect {
  if (!second) return first;
  if (third || !first.award === !second.award || first.delay !== second.delay)
    refuseLink("namedTwice", { name: nameAt(first.who) });
  return { ...first, steps: first.steps ?? second.steps, award: first.award ?? second.award };
}

function draftOf(link: JournalLink): DeedDraft {
  const { effects, doers, shared, text } = parseDeedLink(link);
  const named = effects.flatMap(({ who, ...effect }): ChosenEffect[] =>
    documentsNamed(who).map((doc) => ({ ...effect, who: keyOf(doc) })),
  );
  const chosen = [...groupBy(named, ({ who }) => who).values()].map(asOneEffect);
  const draft = Object.assign(new DeedDraft(chosen), { text: validateReason(text), shared, keepsSuggestions: false });
  draft.chooseDoers(doerKeys(doers));
  return draft;
}

const effectsOf = (draft: DeedDraft): PreparedModel["effects"] =>
  draft.effects([]).map(({ who, delay, ...effect }) => ({
    portrait: likenessAt(who),
    text: sentenceModel((naming) => (draft.hasEffect ? effectText(naming(who), effect) : naming(who))),
    delay: delay ? delayText(delay) : null,
  }));

type Forecast = Pick<PreparedModel, "effects" | "notes" | "problems"> & { hasDoers: boolean };

function forecastOf(draft: DeedDraft): Forecast {
  const { doers, shared } = draft;
  const { movedKeys, points, problems } = previewDeed(draft.deed([]));
  const names = shortListText(movedKeys.map((key) => nameAt(key)));
  const notes = [
    t("journal.doneBy", { doers: peopleText(keysWornBy(doers), fullNameAt) }),
    ...points.map(({ portrait, text }) => asSentence(t("record.fact", { label: portrait.name, text }))),
    t(movedKeys.length > 0 ? "journal.moves" : "journal.movesNobody", { names }),
    ...(shared ? [t("journal.shared")] : []),
  ];
  return {
    effects: effectsOf(draft),
    notes: doers.length > 0 ? notes : [t("common.noParty")],
    problems,
    hasDoers: doers.length > 0,
  };
}

/**
 * Creates the view of a prepared deed. One that is not trusted has no Record button. It can only be opened in the
 * dialog, which shows all of it and which a page cannot disguise.
 */
export function createDeedLink(link: JournalLink, isTrusted: boolean): View {
  const idPrefix = preparedIdPrefix(`${link.document?.uuid} ${plainName(link.source)}`);
  const lastChange = new LastChangeBar();

  function preparedModel(): PreparedModel {
    const { undoTarget } = findRecordedDeed(idPrefix);
    const last = lastChange.model();
    const failed = last && last.problems.length > 0 ? { ...last, undo: null, redo: null } : null;
    const common = { text: unescapeLinkText(link.label), undo: undoModel(undoTarget, null), failed };
    if (undoTarget) {
      // A recorded deed keeps its Undo even if someone whom it names has since been deleted.
      const asPrepared = unlessRefused(
        () => ({ effects: effectsOf(draftOf(link)), problems: [] }),
        (refusal) => ({ effects: [], problems: [errorText(refusal)] }),
      );
      const record = isTrusted ? { text: t("journal.recorded"), icon: "check", ready: false, isAgain: false } : null;
      return {
        ...common,
        ...asPrepared,
        record,
        notes: [t("journal.recordedOn", { date: dateOf(undoTarget.entry.time) })],
      };
    }
    const { hasDoers, notes, ...forecast } = forecastOf(draftOf(link));
    if (!isTrusted) return { ...common, ...forecast, record: null, notes: [...notes, t("journal.untrusted")] };
    const earlier = lastRecordedAt(common.text);
    const text = t(earlier === null ? "deed.record" : "journal.recordAgain");
    const record = { text, icon: "feather-pointed", ready: hasDoers && !lastChange.busy, isAgain: earlier !== null };
    const problems =
      earlier === null
        ? forecast.problems
        : [t("journal.recordedBefore", { date: dateOf(earlier) }), ...forecast.problems];
    return { ...common, ...forecast, problems, record, notes };
  }

  const model = (): DeedModel => modelOrProblem(link, () => ({ deed: preparedModel() }));
  const view: View = new View({
    template,
    model,
    actions: {
      ...lastChange.actions(() => view),
      ...(isTrusted && {
        record: () =>
          lastChange.run(view, async () => lastBulkChangeOf(await recordDeed({ ...draftOf(link).deed([]), idPrefix }))),
      }),
      async open() {
        const draft = draftOf(link);
        // A deed that is already recorded opens without the link's id prefix, to be done again as a new deed.
        if (!findRecordedDeed(idPrefix).undoTarget) draft.idPrefix = idPrefix;
        await openDeedDraft(draft);
      },
      undo() {
        const { undoTarget } = findRecordedDeed(idPrefix);
        return askAndUndo(undoTarget);
      },
    },
  });
  return view;
}
