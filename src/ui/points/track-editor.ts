// The dialog in which a GM chooses a preset, and edits a copy of it: its name, its limits and its ranks.
import template from "../../../templates/points/track-editor.hbs";
import { degreeName, t } from "../../host/text.ts";
import { MAX_RANKS } from "../../rules/basics/limits.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { PRESET_IDS, type PresetId } from "../../rules/points/presets/all.ts";
import { isSized, type Rank, SIZES, type Track } from "../../rules/points/track.ts";
import type { Change } from "../../store/commit/commit.ts";
import { type AffinityDocument, keyOf } from "../../store/flags/documents.ts";
import { presetKey, presetOfGame, setTrack, trackFromPreset, trackOf } from "../../world/points/tracks.ts";
import { rankName } from "../../world/points/wording.ts";
import { nameOf } from "../../world/visibility/names.ts";
import { degreeEntries, type SelectOption, selectOptions, typedNumber } from "../fields/fields.ts";
import { type Control, dataAt, type ViewAction } from "../view/control.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../view/window.ts";

interface RankModel {
  index: number;
  /** Null while its field is empty. */
  at: number | null;
  name: string;
  /** What it is called while it has no name. */
  usualName: string;
  attitudes: SelectOption[];
  earns: string;
  gains: SelectOption[];
  losses: SelectOption[];
}

interface TrackEditorModel extends Pick<Track, "name" | "floor" | "ceiling"> {
  presets: { id: string; text: string; isOn: boolean }[];
  pools: SelectOption[];
  hasSizes: boolean;
  ranks: RankModel[];
  canRemove: boolean;
}

const sizeOptions = (least: Rank["leastGain"]): SelectOption[] =>
  selectOptions(
    SIZES.map((size) => [size === "minor" ? "" : size, t(`points.counting.${size}`)]),
    least === "minor" ? "" : least,
  );

function rankModel(track: Track, rank: Rank, index: number): RankModel {
  const { at, name = "", attitude, earns = "" } = rank;
  const ordered = { ...track, ranks: track.ranks.toSorted((a, b) => a.at - b.at) };
  // A preset may have an attitude that is no step of this rule set. It is kept, under the name of the step that it reads as.
  const entries = degreeEntries().map(([degree, label]): [string, string] =>
    attitude && degreeName(attitude) === label ? [attitude, label] : [degree, label],
  );
  return {
    index,
    at: Number.isNaN(at) ? null : at,
    name,
    usualName: rankName(ordered, { at }),
    attitudes: selectOptions([["", t("points.noAttitude")], ...entries], attitude),
    earns,
    gains: sizeOptions(rank.leastGain),
    losses: sizeOptions(rank.leastLoss),
  };
}

/** The edits that were closed without being saved. Each comes back when its track is opened again. */
const unsaved = new WeakMap<AffinityDocument, { track: Track; hasSizes: boolean }>();

function openedDraft(doc: AffinityDocument): { track: Track; hasSizes: boolean } {
  const track = structuredClone(trackOf(doc)) ?? trackFromPreset(presetOfGame() ?? "renown");
  return unsaved.get(doc) ?? { track, hasSizes: isSized(track) };
}

function createView(doc: AffinityDocument, onSaved: (change: Change) => void, close: () => void): View {
  let { track, hasSizes } = openedDraft(doc);
  let isDone = false;

  const model = (): TrackEditorModel => ({
    ...track,
    presets: PRESET_IDS.map((id) => ({
      id,
      text: t("points.preset", { name: t(presetKey(id, "name")), game: t(presetKey(id, "game")) }),
      isOn: id === track.preset,
    })),
    pools: selectOptions(
      [
        ["", t("factions.eachCharacter")],
        ["pool", t("points.onePool")],
      ],
      track.pool ? "pool" : "",
    ),
    hasSizes,
    ranks: track.ranks.map((rank, index) => rankModel(track, rank, index)),
    canRemove: trackOf(doc) !== null,
  });

  const onRank =
    (read: (control: Control) => object): ViewAction =>
    (control) =>
      Object.assign(track.ranks[Number(dataAt(control, "rank"))] ?? {}, read(control));

  async function save(saved: Track | null): Promise<void> {
    onSaved(await setTrack(doc, saved));
    finish();
  }

  function finish(): void {
    isDone = true;
    unsaved.delete(doc);
    close();
  }

  const view: View = new View({
    template,
    model,
    people: () => [],
    after: () => isDone || unsaved.set(doc, { track, hasSizes }),
    actions: {
      preset({ value }) {
        track = trackFromPreset(value as PresetId);
        hasSizes = isSized(track);
      },
      name: ({ value }) => (track.name = value),
      pool: ({ value }) => (track.pool = value !== ""),
      floor: (control) => (track.floor = typedNumber(control) ?? 0),
      ceiling: (control) => (track.ceiling = typedNumber(control)),
      sizes: ({ checked }) => (hasSizes = checked),
      at: onRank((control) => ({ at: typedNumber(control) ?? NaN })),
      rankName: onRank(({ value }) => ({ name: value })),
      attitude: onRank(({ value }) => ({ attitude: value || undefined })),
      earns: onRank(({ value }) => ({ earns: value })),
      leastGain: onRank(({ value }) => ({ leastGain: value || undefined })),
      leastLoss: onRank(({ value }) => ({ leastLoss: value || undefined })),
      removeRank: ({ value }) => track.ranks.splice(Number(value), 1),
      addRank() {
        if (track.ranks.length >= MAX_RANKS)
          throw new Refusal("tooManyRanks", { count: MAX_RANKS + 1, max: MAX_RANKS });
        track.ranks.push({ at: Math.max(0, ...track.ranks.map(({ at }) => at || 0)) + 1 });
      },
      remove: () => save(null),
      cancel: finish,
      save() {
        // What players see is chosen on the page, and may have been changed there meanwhile.
        const stored = trackOf(doc);
        const ranks = track.ranks.map((rank) => ({
          ...rank,
          revealed: stored?.ranks.find(({ at, earns }) => at === rank.at && earns === rank.earns)?.revealed,
          ...(!hasSizes && { leastGain: undefined, leastLoss: undefined }),
        }));
        return save({ ...track, ranks, shown: stored?.shown ?? "nothing" });
      },
    },
  });
  view.root.classList.add("aff-track-editor");
  return view;
}

export const openTrackEditor = (doc: AffinityDocument, onSaved: (change: Change) => void): Promise<void> =>
  openWindow({
    id: `track-${keyOf(doc)}`,
    title: t("points.editorTitle", { name: nameOf(doc) }),
    width: 820,
    height: 560,
    isDialog: true,
    reuse: true,
    create: (close) => createView(doc, onSaved, close),
  });
