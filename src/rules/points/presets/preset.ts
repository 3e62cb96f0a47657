// What a preset is: one game's track, as a table.
import type { Track } from "../track.ts";

/**
 * The words are in the language file, under `presets` and the preset's id: its `name`, the name of each rank that has
 * one under `ranks`, and what each of its `deeds` is called.
 */
export interface Preset extends Pick<Track, "pool" | "floor" | "ceiling" | "ranks"> {
  /** The deeds that the game gives points for, and what each is worth. A game whose deeds have sizes needs none. */
  deeds?: Record<string, number>;
}
