// The dialog that writes a recap to a journal page or copies it, with a preview of what it will say.
import template from "../../../../templates/board/chronicle-tab/recap.hbs";
import { notify } from "../../../host/notify.ts";
import { t } from "../../../host/text.ts";
import { dayOf } from "../../../rules/engine/standing.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import type { EntryHeader } from "../../../store/log/headers.ts";
import { PARTY } from "../../../world/attitudes/toward.ts";
import { Chronicle, type ChronicleItem } from "../../../world/chronicle/chronicle.ts";
import { dateOf, dayName, startOfDay } from "../../../world/clock/calendar.ts";
import { rulesContext } from "../../../world/clock/rules-context.ts";
import { party } from "../../../world/people/lists.ts";
import { gmRecap } from "../../../world/recap/gm.ts";
import { type RecapSection, recapText, writeRecap } from "../../../world/recap/page.ts";
import { playersRecap } from "../../../world/recap/players.ts";
import { during, type RecapSpan, since } from "../../../world/recap/span.ts";
import { isFoldedAway } from "../../../world/sessions/prep.ts";
import { allSessions, sessionDate, sessionTitle } from "../../../world/sessions/sessions.ts";
import { personEntries, type SelectOption, selectOptions } from "../../fields/fields.ts";
import { View } from "../../view/view.ts";
import { openWindow } from "../../view/window.ts";

const MAX_DAYS = 200;
const MAX_PREVIEW_LINES = 200;
const GM = "gm";

interface RecapModel {
  spans: SelectOption[];
  /** The switch for bookkeeping, which only the GM's recap has. */
  bookkeeping: { isShown: boolean } | null;
  audiences: SelectOption[];
  note: string;
  sections: RecapSection[];
  more: string | false;
}

/** What a recap is opened at: a change from which it starts, or the real time at which a session began. */
type RecapStart = { change: string } | { session: number };

/** A part of the campaign that a recap can cover. */
interface Choice {
  value: string;
  name: string;
  span: RecapSpan;
}

const valueOf = (start: RecapStart): string => ("change" in start ? start.change : `session ${start.session}`);

/**
 * Lists what a recap can cover: all since the chosen change, each session, all since today or any day on which
 * something happened, and everything. Players are never shown the GM's name for a session.
 */
function choicesIn(items: readonly ChronicleItem[], firstValue: string, isForGm: boolean): [...Choice[], Choice] {
  const context = rulesContext();
  const firstItem = items.find(({ id }) => id === firstValue);
  const days = new Set([context.now, ...items.map(({ time }) => time)].map((now) => dayOf({ ...context, now })));
  const sinceText = (date: string): string => t("recap.since", { date });
  return [
    ...(firstItem ? [{ value: firstItem.id, name: sinceText(dateOf(firstItem.time)), span: since(firstItem) }] : []),
    ...allSessions().map((session) => ({
      value: valueOf({ session: session.start }),
      name: isForGm ? sessionTitle(session) : sessionDate(session),
      span: during(session),
    })),
    ...[...days].slice(0, MAX_DAYS).map((day) => {
      const time = startOfDay(day);
      return { value: `day ${day}`, name: sinceText(dayName(time)), span: since({ time }) };
    }),
    { value: "everything", name: t("recap.everything"), span: since({ time: -Infinity }) },
  ];
}

/** Cuts a recap down to the lines that the preview shows, and says how many are left out. */
function previewOf(sections: readonly RecapSection[]): Pick<RecapModel, "sections" | "more"> {
  let linesLeft = MAX_PREVIEW_LINES;
  const shown: RecapSection[] = [];
  for (const { heading, lines } of sections) {
    const first = lines.slice(0, Math.max(0, linesLeft));
    if (first.length > 0) shown.push({ heading, lines: first });
    linesLeft -= lines.length;
  }
  return { sections: shown, more: linesLeft < 0 && t("common.more", { count: -linesLeft }) };
}

function audienceNote(audience: string): string {
  if (audience === GM) return t("recap.gmNote");
  return t(audience === PARTY ? "recap.playersNote" : "recap.characterNote");
}

function createRecapView(start: RecapStart | undefined, close: () => void): View {
  const chronicle = new Chronicle();
  const firstValue = start ? valueOf(start) : "";
  const chosen = { span: firstValue, audience: GM, showsPrep: false };
  const readers = (): Person[] =>
    party().filter((character) => chosen.audience === PARTY || chosen.audience === keyOf(character));

  function headersIn(span: RecapSpan): EntryHeader[] {
    const headers = chronicle.all.filter(span).flatMap((item) => item.headers);
    return chosen.showsPrep ? headers : headers.filter((header) => !isFoldedAway(header));
  }

  function buildRecap(): { choices: Choice[]; choice: Choice; title: string; sections: RecapSection[] } {
    const isForGm = chosen.audience === GM;
    const choices = choicesIn(chronicle.all, firstValue, isForGm);
    const choice = choices.find(({ value }) => value === chosen.span) ?? choices[0];
    return {
      choices,
      choice,
      title: t(isForGm ? "recap.gmName" : "recap.name", { covers: choice.name }),
      sections: isForGm ? gmRecap(headersIn(choice.span)) : playersRecap(readers(), choice.span),
    };
  }

  function model(): RecapModel {
    const { choices, choice, sections } = buildRecap();
    return {
      spans: selectOptions(
        choices.map(({ value, name }) => [value, name]),
        choice.value,
      ),
      bookkeeping: chosen.audience === GM ? { isShown: chosen.showsPrep } : null,
      audiences: selectOptions(
        [[GM, t("recap.forGm")], [PARTY, t("recap.forPlayers")], ...personEntries(party())],
        chosen.audience,
      ),
      note: audienceNote(chosen.audience),
      ...previewOf(sections),
    };
  }

  return new View({
    template,
    stale: (person) => chronicle.forget(person),
    model,
    actions: {
      span: ({ value }) => (chosen.span = value),
      bookkeeping: ({ checked }) => (chosen.showsPrep = checked),
      audience: ({ value }) => (chosen.audience = value),
      async copy() {
        const { title, sections } = buildRecap();
        await game.clipboard.copyPlainText(recapText(title, sections));
        notify("info", t("recap.copied"));
      },
      async write() {
        const { title, sections } = buildRecap();
        await writeRecap(title, sections, readers());
        notify("info", t("recap.written", { title }));
        close();
      },
    },
  });
}

/** Opens the recap dialog. Unless it is told where to start, it covers the last session. */
export const openRecap = (start?: RecapStart): Promise<void> =>
  openWindow({
    id: "recap",
    title: t("recap.title"),
    width: 520,
    height: 560,
    isDialog: true,
    create: (close) => createRecapView(start, close),
  });
