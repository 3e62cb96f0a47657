// Reads and saves the track of a faction or an NPC, and reads how someone stands on it.
import { enqueue } from "../../host/queue.ts";
import { ruleSet } from "../../host/rule-set.ts";
import { t, type TextKey } from "../../host/text.ts";
import { PRESETS, type PresetId } from "../../rules/points/presets/all.ts";
import { type Rank, rankAt, type Track, withinTrack } from "../../rules/points/track.ts";
import { validateTrack } from "../../rules/points/validate.ts";
import { RULE_SETS } from "../../rules/sets/built-in.ts";
import { type Change, commit, commitWithinQueue } from "../../store/commit/commit.ts";
import { requireGm } from "../../store/commit/permission.ts";
import { type AffinityDocument, isActor, keyOf } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { systemRuleSet } from "../../systems/active.ts";
import { requireNpc } from "../attitudes/require-npc.ts";
import { personOrFactionAt } from "../people/people.ts";
import { POINTS, POOL, TRACK } from "./record-kinds.ts";

export const trackOf = (doc: AffinityDocument): Track | null => recordValue(doc, TRACK);

export function trackAt(key: string): Track | null {
  const doc = personOrFactionAt(key);
  return doc && trackOf(doc);
}

/** Gives the key of one of a preset's words. A test finds these for every preset. */
export const presetKey = (id: string, word: string): TextKey => `presets.${id}.${word}` as TextKey;

/** Makes a copy of a preset, with its words in this client's language. */
export function trackFromPreset(id: PresetId): Track {
  const ranks = PRESETS[id].ranks.map(({ name, ...rank }) => ({
    ...rank,
    name: name && t(presetKey(id, `ranks.${name}`)),
  }));
  return validateTrack({ ...PRESETS[id], ranks, name: t(presetKey(id, "name")), preset: id });
}

/** Finds the preset of the world's game: that of its rule set, or else that of its system's. */
export function presetOfGame(): PresetId | null {
  const ofSystem = systemRuleSet();
  return ruleSet().track ?? (ofSystem && RULE_SETS[ofSystem].track) ?? null;
}

/** Gives a faction or an NPC a track or, with null, takes it away. The points stay, and no attitude moves. */
export async function setTrack(doc: AffinityDocument, track: Partial<Track> | null): Promise<Change> {
  requireGm();
  if (isActor(doc)) requireNpc(doc);
  return commit(doc, [], { cause: track ? "track" : "trackRemoved", put: TRACK.put(track && validateTrack(track)) });
}

/** Changes part of a track. It waits for earlier changes, so two quick ones are both kept. */
export const editTrack = (doc: AffinityDocument, edit: (track: Track) => Partial<Track>): Promise<Change> =>
  enqueue(keyOf(doc), async () => {
    const track = trackOf(doc);
    const put = TRACK.put(track && validateTrack({ ...track, ...edit(track) }));
    return commitWithinQueue(doc, [], { cause: "track", put });
  });

/** Gives the subject under which a track keeps someone's points. It is null for a pool, whoever they are. */
export const earnerOn = ({ pool }: Track, subject: string): string | null => (pool ? null : subject);

export interface TrackStanding {
  points: number;
  rank: Rank | undefined;
}

/** Gives the points and the rank of a character or an alias or, with null, of the pool. */
export function standingOn(doc: AffinityDocument, track: Track, earner: string | null): TrackStanding {
  const stored = earner === null ? recordValue(doc, POOL) : recordValue(doc, POINTS, earner);
  const points = withinTrack(track, stored?.points ?? 0);
  return { points, rank: rankAt(track, points) };
}
