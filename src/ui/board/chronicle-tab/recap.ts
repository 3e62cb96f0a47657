// The dialog that writes a recap to a journal page or copies it, with a preview of what it will say.
import template from "../../../../templates/board/chronicle-tab/recap.hbs";
import { notify } from "../../../host/notify.ts";
import { t } from "../../../host/text.ts";
import { dayOf } from "../../../rules/engine/standing.ts";
import { keyOf, type Person } from "../../../store/flags/documents.ts";
import { PARTY } from "../../../world/attitudes/toward.ts";
import { Chronicle, type ChronicleItem } from "../../../world/chronicle/chronicle.ts";
import { dateOf, dayName, startOfDay } from "../../../world/clock/calendar.ts";
import { rulesContext } from "../../../world/clock/rules-context.ts";
import { party } from "../../../world/people/lists.ts";
import { type RecapSection, recapText, writeRecap } from "../../../world/recap/page.ts";
import { gmRecap } from "../../../world/recap/gm.ts";
import { playersRecap } from "../../../world/recap/players.ts";
import { since } from "../../../world/recap/span.ts";
import { personEntries, type SelectOption, selectOptions } from "../../fields/fields.ts";
import { View } from "../../view/view.ts";
import { openWindow } from "../../view/window.ts";

const MAX_DAYS = 200;
const MAX_PREVIEW_LINES = 200;
const GM = "gm";

interface RecapModel {
  points: SelectOption[];
  audiences: SelectOption[];
  note: string;
  sections: RecapSection[];
  more: string | false;
}

interface StartingPoint {
  time: number;
  timestamp?: number;
  value: string;
  name: string;
}

/** Lists where a recap can start: the chosen change, today, each day on which anything happened, and the beginning. */
function startingPointsIn(items: readonly ChronicleItem[], firstChangeId: string | undefined): StartingPoint[] {
  const context = rulesContext();
  const firstItem = items.find(({ id }) => id === firstChangeId);
  const days = [
    ...new Set([context.now, ...items.map(({ time }) => time)].map((time) => dayOf({ ...context, now: time }))),
  ];
  return [
    ...(firstItem
      ? [{ value: firstItem.id, name: dateOf(firstItem.time), time: firstItem.time, timestamp: firstItem.timestamp }]
      : []),
    ...days.slice(0, MAX_DAYS).map((day) => {
      const time = startOfDay(day);
      return { value: `day ${day}`, name: dayName(time), time };
    }),
    { value: "the start", name: t("recap.beginning"), time: -Infinity },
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

function createRecapView(firstChangeId: string | undefined, close: () => void): View {
  const chronicle = new Chronicle();
  const chosen = { since: firstChangeId ?? "", audience: GM };
  const readers = (): Person[] =>
    party().filter((character) => chosen.audience === PARTY || chosen.audience === keyOf(character));

  function buildRecap(): { points: StartingPoint[]; point: StartingPoint; title: string; sections: RecapSection[] } {
    const points = startingPointsIn(chronicle.all, firstChangeId);
    const newest = chronicle.all[0]?.time ?? Infinity;
    // Until the GM chooses, the recap starts on the latest day on which anything happened.
    const point =
      points.find(({ value }) => value === chosen.since) ??
      (points.find(({ time }) => time <= newest) as StartingPoint);
    const items = chronicle.all.filter(since(point));
    const isForGm = chosen.audience === GM;
    return {
      points,
      point,
      title: t(isForGm ? "recap.gmName" : "recap.name", { since: point.name }),
      sections: isForGm ? gmRecap(items) : playersRecap(readers(), since(point)),
    };
  }

  function model(): RecapModel {
    const { points, point, sections } = buildRecap();
    return {
      points: selectOptions(
        points.map(({ value, name }) => [value, name]),
        point.value,
      ),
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
      since: ({ value }) => (chosen.since = value),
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

/** Opens the recap dialog, starting from one change if its id is given. */
export const openRecap = (firstChangeId?: string): Promise<void> =>
  openWindow({
    id: "recap",
    title: t("recap.title"),
    width: 520,
    height: 560,
    isDialog: true,
    create: (close) => createRecapView(firstChangeId, close),
  });
