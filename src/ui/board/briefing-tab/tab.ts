// The Briefing tab: all that a GM needs to read after a break.
import template from "../../../../templates/board/briefing-tab/tab.hbs";
import { listText, t } from "../../../host/text.ts";
import { keyOf } from "../../../store/flags/documents.ts";
import { unlessUnreadable } from "../../../store/load.ts";
import { dateOf, daysAgoText } from "../../../world/clock/calendar.ts";
import { pendingDelayedEffects } from "../../../world/deeds/delayed-effects.ts";
import { allOpenLies, type BelievedLie } from "../../../world/history/all-lies.ts";
import { wornAlias } from "../../../world/people/aliases.ts";
import { dossierOf } from "../../../world/people/dossier.ts";
import { party } from "../../../world/people/lists.ts";
import { allPromises, isOverdue } from "../../../world/promises/promises.ts";
import { npcsInRoom } from "../../../world/room/room.ts";
import { distinctNamesOf, inFull } from "../../../world/visibility/names.ts";
import { announceChange } from "../../changes/announce.ts";
import { newsActions, type NewsModel, newsModel } from "../../news/list-item.ts";
import { type Likeness, likenessAt } from "../../parts/likeness.ts";
import { type SentenceModel, sentenceModel } from "../../parts/sentence.ts";
import { type PromiseLineModel, PromiseLines } from "../../promises/lines.ts";
import { View } from "../../view/view.ts";
import { openRecap } from "../chronicle-tab/recap.ts";
import { Pagers } from "./pagers.ts";
import { type PersonModel, personModel } from "./person.ts";
import { type SessionModel, sessionModels } from "./sessions.ts";

const FIRST_PAGE_SIZE = 5;

interface Page<Row> {
  rows: Row[];
  more: string | null;
}

interface LieModel {
  portrait: Likeness;
  /** What was claimed, if the GM has noted it. */
  claim: string;
  who: SentenceModel;
  when: string;
}

interface BriefingModel {
  sessions: SessionModel[];
  /** The date and time in the game. */
  now: string;
  /** Says who has an alias on. */
  worn: SentenceModel | null;
  /** Counts the promises that are overdue. */
  overdue: string | null;
  promises: Page<PromiseLineModel>;
  news: Page<NewsModel>;
  lies: Page<LieModel>;
  place: string;
  present: Page<{ person: PersonModel; wants: string }>;
}

const lieModel = ({ believer, liar, about, label, time }: BelievedLie): LieModel => ({
  portrait: likenessAt(believer),
  claim: label,
  who: sentenceModel((naming) =>
    t(about ? "briefing.believesAbout" : "briefing.believes", {
      name: naming(believer),
      liar: inFull(naming)(liar),
      about: about ? naming(about) : "",
    }),
  ),
  when: daysAgoText(time),
});

function wornModel(): SentenceModel | null {
  const aliases = party().flatMap((character) => wornAlias(character) ?? []);
  if (aliases.length === 0) return null;
  return sentenceModel((naming) =>
    listText(aliases.map(({ of, name }) => t("briefing.goesAs", { name: naming(of), alias: name }))),
  );
}

export function createBriefingTab(): View {
  const promises = new PromiseLines();
  const pagers = new Pagers();

  function pageOf<Row, Model>(list: string, all: readonly Row[], modelOf: (row: Row) => Model): Page<Model> {
    const { rows, more } = pagers.of(list, FIRST_PAGE_SIZE).page(all);
    return { rows: rows.map(modelOf), more };
  }

  function model(): BriefingModel {
    const overdue = allPromises().filter(isOverdue).length;
    return {
      sessions: sessionModels(pagers),
      now: dateOf(game.time.worldTime),
      worn: wornModel(),
      overdue: overdue > 0 ? t("briefing.overdue", { count: overdue }) : null,
      promises: pageOf("promises", promises.listed(allPromises()), (promise) => promises.line(promise)),
      news: pageOf("news", pendingDelayedEffects(), newsModel),
      lies: pageOf("lies", allOpenLies(), lieModel),
      place: game.scenes.viewed ? t("briefing.inScene", { scene: game.scenes.viewed.name }) : t("room.here"),
      present: pageOf("present", [...distinctNamesOf(npcsInRoom())], ([npc, name]) => ({
        person: personModel(keyOf(npc), name),
        wants: unlessUnreadable(() => dossierOf(npc).wants) ?? "",
      })),
    };
  }

  const view: View = new View({
    template,
    clock: true,
    model,
    actions: {
      ...promises.actions,
      ...newsActions,
      more: ({ value }) => pagers.more(value),
      recap: ({ value }) => openRecap({ session: Number(value) }),
    },
    after: (result) => announceChange(view, result),
  });
  return view;
}
