// The track on the page of a faction or an NPC: a bar for the party or for each character, and the ways to add points.
import { t } from "../../host/text.ts";
import { pointsPath } from "../../rules/log/points.ts";
import { ranksReached, SHOWN_STANDINGS, type Track } from "../../rules/points/track.ts";
import type { Change } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { Log } from "../../store/log/log.ts";
import { keysOfKind } from "../../store/values.ts";
import { recordLinesOf } from "../../world/chronicle/item.ts";
import { aliasAt, aliasesInUse } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import { addPoints, requireTrack, setPoints } from "../../world/points/awards.ts";
import { POINTS, UNCOUNTED } from "../../world/points/record-kinds.ts";
import {
  editTrack,
  presetKey,
  presetOfGame,
  setTrack,
  standingOn,
  trackFromPreset,
  trackOf,
} from "../../world/points/tracks.ts";
import { earnerName, numberText, rankName, trackName } from "../../world/points/wording.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { type ChartModel, pointsChartModel } from "../attitudes/chart.ts";
import { type LastChange, lastChangeOf } from "../changes/last-change.ts";
import { editReason } from "../changes/reasons.ts";
import { menuOptions, type SelectOption, selectOptions, typedNumber } from "../fields/fields.ts";
import { type Likeness, likenessAt } from "../parts/likeness.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { type BarModel, barModel, nextRankText } from "./bar.ts";
import { namedAwardsOf } from "./sizes.ts";
import { openTrackEditor } from "./track-editor.ts";
import { uncountedActions, type UncountedModel, uncountedModels } from "./uncounted.ts";

/** What a row has in place of an earner's key, if it is the pool's. */
const POOL = "pool";

interface EarnerModel {
  earner: string;
  name: string;
  portrait: Likeness & { icon: string | null };
  bar: BarModel;
  points: number;
  next: string;
  isLowest: boolean;
  isHighest: boolean;
  /** The game's own sizes of deed, if it has any. */
  deeds: SelectOption[] | null;
  chart: ChartModel | null;
  isCharted: boolean;
}

/** The model of points/section.hbs. */
export interface TrackModel {
  name: string;
  shown: SelectOption[];
  rows: EarnerModel[];
  /** What each rank earns, and whether anyone has reached it. */
  earned: { at: number; rank: string; earns: string; revealed: boolean; isReached: boolean }[];
  uncounted: UncountedModel[];
  /** The latest points that were given here, whose reason can be typed. */
  latest: { id: string; text: string; reason: string } | null;
}

/** Words the button that starts a track. With the preset of the world's game that takes one click. */
export function trackOffer(): string {
  const preset = presetOfGame();
  return preset ? t("points.start", { name: t(presetKey(preset, "name")) }) : t("points.startAny");
}

/** Lists the party, each with the aliases that are in use or have points. A pool has only null. */
function earnersOn(doc: AffinityDocument, track: Track): (string | null)[] {
  if (track.pool) return [null];
  const withPoints = keysOfKind(doc, POINTS).filter((key) => standingOn(doc, track, key).points !== 0);
  return party().flatMap((character) => [
    ...new Set([
      keyOf(character),
      ...aliasesInUse(doc, character).map(({ key }) => key),
      ...withPoints.filter((key) => aliasAt(key)?.of === keyOf(character)),
    ]),
  ]);
}

const subjectsAt = (control: Control): string[] => [dataAt(control, "earner")].filter((key) => key !== POOL);

export class TrackSection {
  readonly #doc: AffinityDocument;
  #charted: string | null = null;
  #latestId: string | null = null;

  constructor(doc: AffinityDocument) {
    this.#doc = doc;
  }

  #row(track: Track, earner: string | null): EarnerModel {
    const { points, rank } = standingOn(this.#doc, track, earner);
    const name = earnerName(earner);
    const deeds = namedAwardsOf(track).filter(({ award }) => award.sized);
    const isCharted = this.#charted === (earner ?? POOL);
    return {
      earner: earner ?? POOL,
      name,
      portrait: earner ? { ...likenessAt(earner), icon: null } : { name, img: null, emblem: null, icon: "users" },
      bar: barModel(track, rank, points),
      points,
      next: nextRankText(track, points),
      isLowest: points === track.floor,
      isHighest: points === track.ceiling,
      deeds: deeds[0]
        ? menuOptions(
            t("points.forDeed"),
            deeds.map(({ id, label }) => [id, label]),
          )
        : null,
      chart: isCharted ? pointsChartModel(this.#doc, earner) : null,
      isCharted,
    };
  }

  /** Lists the deeds that have not counted since the points last moved. Earlier ones are offered in the chronicle. */
  #uncounted(earners: readonly (string | null)[]): UncountedModel[] {
    const log = new Log(this.#doc);
    const lastMoved = Math.max(0, ...earners.map((earner) => log.timestampOf(log.latestIdOn(pointsPath(earner)))));
    const ids = keysOfKind(this.#doc, UNCOUNTED).filter((id) => log.timestampOf(id) > lastMoved);
    return ids.flatMap((id) => uncountedModels(id, [this.#doc])).slice(-3);
  }

  #latest(): TrackModel["latest"] {
    const log = new Log(this.#doc);
    const entry = log.ownEntry(this.#latestId ?? "");
    if (!entry || entry.undone) return null;
    return { id: entry.id, text: recordLinesOf(log, entry)[0] ?? "", reason: log.reason(entry.id) };
  }

  /** Null if there is no track. */
  model(): TrackModel | null {
    const doc = this.#doc;
    const track = trackOf(doc);
    if (!track) return null;
    const earners = earnersOn(doc, track);
    const reached = new Set(earners.flatMap((earner) => ranksReached(track, standingOn(doc, track, earner).points)));
    return {
      name: trackName(track),
      shown: selectOptions(
        SHOWN_STANDINGS.map((shown) => [shown, t(`points.shown.${shown}`)]),
        track.shown,
      ),
      rows: earners.map((earner) => this.#row(track, earner)),
      earned: track.ranks.flatMap((rank) => {
        const { at, earns, revealed = false } = rank;
        return earns ? { at, rank: rankName(track, rank), earns, revealed, isReached: reached.has(rank) } : [];
      }),
      uncounted: this.#uncounted(earners),
      latest: this.#latest(),
    };
  }

  /**
   * Returns the section's actions, to spread into a view's own. A view that turns from page to page changes `current`.
   * `report` is told of each change, for the view's Undo button.
   */
  static actions(current: () => TrackSection, report: (made: LastChange | null) => void): Record<string, ViewAction> {
    const saved = (change: Change): void => report(lastChangeOf(change, t("bulk.saved", { name: nameOf(change.doc) })));
    const giving =
      (
        give: (doc: AffinityDocument, subjects: string[], control: Control) => Promise<Change> | undefined,
      ): ViewAction =>
      async (control) => {
        const section = current();
        const change = await give(section.#doc, subjectsAt(control), control);
        if (!change?.changed) return;
        section.#latestId = change.id;
        const [{ subject = null, to = 0 } = {}] = change.awarded;
        report(lastChangeOf(change, t("points.total", { name: earnerName(subject), points: numberText(to) })));
      };
    const editing =
      (edit: (track: Track, control: Control) => Partial<Track>): ViewAction =>
      async (control) =>
        saved(await editTrack(current().#doc, (track) => edit(track, control)));

    return {
      ...uncountedActions,
      async startTrack() {
        const preset = presetOfGame();
        if (preset) saved(await setTrack(current().#doc, trackFromPreset(preset)));
        else await openTrackEditor(current().#doc, saved);
      },
      editTrack: () => openTrackEditor(current().#doc, saved),
      addPoints: giving((doc, subjects, { value }) => addPoints(doc, subjects, { points: Number(value) })),
      setPoints: giving((doc, subjects, control) => setPoints(doc, subjects, typedNumber(control) ?? 0)),
      addDeedPoints: giving((doc, subjects, { value }) => {
        const chosen = namedAwardsOf(requireTrack(doc)).find(({ id }) => id === value);
        return chosen && addPoints(doc, subjects, chosen.award);
      }),
      pointsReason: (control) => editReason(current().#doc, control),
      showStanding: editing((_track, { value }) => ({ shown: value as Track["shown"] })),
      revealEarned: editing(({ ranks }, { value }) => ({
        ranks: ranks.map((rank) =>
          rank.at === Number(value) ? { ...rank, revealed: !rank.revealed || undefined } : rank,
        ),
      })),
      chartPoints({ value }) {
        current().#charted = current().#charted === value ? null : value;
      },
    };
  }
}
