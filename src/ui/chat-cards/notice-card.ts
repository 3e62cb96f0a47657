// The cards that have no dice: a reading, an unmasking, and the suggestion that two people are the same person.
import template from "../../../templates/chat-cards/notice.hbs";
import { ruleSetOf, stepOf } from "../../host/rule-set.ts";
import { degreeName, shortListText, t } from "../../host/text.ts";
import type { Degree } from "../../rules/basics/degrees.ts";
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { unlessUnreadable } from "../../store/load.ts";
import { findWorldJournal } from "../../store/records/journals.ts";
import { canUndo, documentsChangedBy, statusOn } from "../../store/undo/status.ts";
import { type UndoTarget, undoTargetFor } from "../../store/undo/targets.ts";
import type { Message, Notice } from "../../world/chat/card-data.ts";
import { seenStanding } from "../../world/knowledge/beliefs.ts";
import { party } from "../../world/people/lists.ts";
import { personAt } from "../../world/people/people.ts";
import { clashesInMerge } from "../../world/same-person/merge.ts";
import { acceptSuggestion, heirsIn, isSuggestionAccepted } from "../../world/same-person/suggestions.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import { withFallbackName } from "../../world/visibility/visibility.ts";
import { askAndUndo } from "../changes/ask-undo.ts";
import { type UndoModel, undoModel } from "../changes/undo.ts";
import { shortened } from "../view/ask.ts";
import { View } from "../view/view.ts";
import { appearanceOnCard, type PersonOnCard, personOnCard } from "./names.ts";
import { type CardCast, playersKnowActions, type PlayersKnowModel, playersKnowModel } from "./players-know.ts";

interface Body {
  /** Whom the notice is about. It is null if that is several people. */
  who: PersonOnCard | null;
  heading: string;
  /** A reading's degree goes before its text. */
  degree?: Degree;
  rules?: string;
  text?: string;
  /** A line that only a GM sees, such as the truth behind a false reading. */
  aside?: string | false;
  canJoin?: boolean;
  /** What a merge would have to drop, where both people have a value. */
  clashes?: string[];
}

interface NoticeModel {
  body: Body | null;
  status: string | null;
  undo: UndoModel | null;
  playersKnow: PlayersKnowModel;
}

const MAX_CLASHES = 6;

type PersonNotice = Exclude<Notice, { type: "ruleSet" | "disguises" } | { lines: unknown }>;
type NoticeOf<Type> = Extract<Notice, { type: Type }>;

function readingBody(reading: NoticeOf<"reading">): Body {
  const { character, npc, degree, as: sightings } = reading;
  const subject = reading.alias ?? reading.subject;
  const person = game.user.isGM && personAt(npc);
  const truth = person && unlessUnreadable(() => seenStanding(person, subject))?.degree;
  return {
    who: personOnCard(npc, sightings),
    heading: t("reading.heading", { character: appearanceOnCard(character, sightings).name }),
    degree,
    rules: ruleSetOf(reading).id,
    text: t("card.toward", { name: appearanceOnCard(subject, sightings).name }),
    aside: !!truth && stepOf(truth) !== stepOf(degree) && t("reading.inTruth", { degree: degreeName(truth) }),
  };
}

const unmaskedBody = ({ npc, were, is }: NoticeOf<"unmasked">): Body => ({
  who: { ...personOnCard(npc, {}, withFallbackName(is).name), img: is.img },
  heading: t("known.wasKnownAs", { name: shortListText(were.map((appearance) => withFallbackName(appearance).name)) }),
});

const WORDS_FOR_ONE = {
  question: "same.question",
  offer: "same.offer",
  joined: "same.joined",
  joinedText: "same.joinedText",
} as const;
const WORDS_FOR_MANY = {
  question: "same.questionMany",
  offer: "same.offerMany",
  joined: "same.joinedMany",
  joinedText: "same.joinedManyText",
} as const;

function samePersonBody(suggestion: NoticeOf<"samePerson">): Body {
  const isDone = isSuggestionAccepted(suggestion);
  const heirs = heirsIn(suggestion);
  const words = suggestion.others ? WORDS_FOR_MANY : WORDS_FOR_ONE;
  const names = {
    name: nameAt(suggestion.now),
    old: suggestion.name,
    names: shortListText([...heirs.values()].map(nameOf)),
    count: heirs.size,
  };
  return {
    who: suggestion.others ? null : personOnCard(suggestion.now, {}),
    heading: t(isDone ? words.joined : words.question, names),
    text: t(isDone ? words.joinedText : words.offer, names),
    canJoin: !isDone && heirs.size > 0,
    clashes: isDone ? [] : shortened(clashesInMerge(heirs), MAX_CLASHES),
  };
}

function bodyOf(notice: PersonNotice): Body {
  if (notice.type === "reading") return readingBody(notice);
  if (notice.type === "unmasked") return unmaskedBody(notice);
  return samePersonBody(notice);
}

/** The documents on which a notice's change was made. */
function docsIn(notice: PersonNotice): AffinityDocument[] {
  if (notice.type === "samePerson") return notice.id ? documentsChangedBy(notice.id) : [];
  if (notice.type === "unmasked") return [findWorldJournal() ?? [], party()].flat();
  const character = personAt(notice.character);
  return character ? [character] : [];
}

export function createNoticeCard(message: Message, notice: PersonNotice): View {
  const id = notice.id ?? "";
  let isOffered = false;
  const cast: CardCast =
    notice.type === "reading"
      ? { npcs: [notice.npc], as: notice.as, character: personAt(notice.character) }
      : { npcs: [], as: {} };

  function findUndoTarget(): UndoTarget | null {
    const doc = game.user.isGM && docsIn(notice).find((candidate) => canUndo(id, [candidate]));
    return doc ? undoTargetFor(doc, id) : null;
  }

  function model(): NoticeModel {
    const isUndone =
      notice.type !== "samePerson" && docsIn(notice).some((candidate) => statusOn(candidate, id) === "undone");
    // Players may not read a notice that has been undone.
    const body = isUndone && !game.user.isGM ? null : bodyOf(notice);
    isOffered = body?.canJoin === true;
    return {
      body,
      status: isUndone ? t(game.user.isGM ? "card.undone" : "notice.withdrawn") : null,
      undo: undoModel(findUndoTarget(), null),
      playersKnow: playersKnowModel(message, cast, !isUndone),
    };
  }

  const view: View = new View({
    template,
    people() {
      if (notice.type !== "samePerson") return [personAt(notice.npc)];
      // While the offer is open, a change to anyone may make a clash.
      return isOffered ? null : [personAt(notice.now)];
    },
    model,
    actions: {
      ...playersKnowActions(
        message,
        () => cast,
        () => view,
      ),
      join: () => notice.type === "samePerson" && acceptSuggestion(message, notice),
      undo: () => askAndUndo(findUndoTarget()),
    },
  });
  return view;
}
