// Which part of the web is in view, and how large.
import { type Box, boxAround, type Point } from "./geometry.ts";

const SCALES = { least: 0.08, most: 2 };
/** What a portrait needs, with its share of the lines. */
const ROOM_EACH = 200 * 180;

export class Camera {
  centre: Point = { x: 0, y: 0 };
  scale = 1;
  /** The stage's size on screen. */
  size = { width: 900, height: 480 };
  /** It shows everyone, until the user moves it or anyone in it. */
  isFitting = true;

  get transform(): string {
    return `scale(${this.scale.toFixed(4)}) translate(${-this.centre.x.toFixed(1)}px, ${-this.centre.y.toFixed(1)}px)`;
  }

  get view(): Box {
    const { x, y } = this.centre;
    const [across, down] = [this.size.width / 2 / this.scale, this.size.height / 2 / this.scale];
    return { left: x - across, top: y - down, right: x + across, bottom: y + down };
  }

  fit(places: readonly Point[]): void {
    if (places.length === 0) return;
    const { left, top, right, bottom } = boxAround(places);
    this.centre = { x: (left + right) / 2, y: (top + bottom) / 2 };
    this.scale = Math.min(1, this.size.width / (right - left), this.size.height / (bottom - top));
  }

  moveTo(centre: Point): void {
    this.isFitting = false;
    this.centre = centre;
  }

  /** `still` stays where it is on screen. */
  zoom(factor: number, still = this.centre): void {
    const scale = Math.max(Math.min(SCALES.least, this.scale), Math.min(SCALES.most, this.scale * factor));
    const kept = this.scale / scale;
    this.scale = scale;
    this.moveTo({ x: still.x + (this.centre.x - still.x) * kept, y: still.y + (this.centre.y - still.y) * kept });
  }

  /** Draws back until there is room for so many portraits. */
  makeRoom(count: number, still: Point): void {
    const enough = Math.sqrt((this.size.width * this.size.height) / (count * ROOM_EACH));
    this.zoom(Math.min(1, enough / this.scale), still);
  }

  /** Brings a place into view, if it is not. */
  reveal(place: Point): void {
    const { left, top, right, bottom } = this.view;
    if (place.x < left || place.x > right || place.y < top || place.y > bottom) this.moveTo(place);
  }
}
