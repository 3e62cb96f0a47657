// The web's camera: which part of the map is in view, and at what scale.
import { AREA_PER_NODE, type Box, boxAround, type Point } from "./geometry.ts";

const SCALE = { least: 0.08, most: 2 };
/** Nodes that are added around others, which stay put, need this many times the usual room. */
const SLACK = 1.4;

export class Camera {
  centre: Point = { x: 0, y: 0 };
  scale = 1;
  /** The stage's size on screen. */
  size = { width: 900, height: 480 };
  /** Whether the camera keeps every node in view. It stops when the user moves the camera or a node. */
  isFitting = true;

  get transform(): string {
    return `scale(${this.scale.toFixed(4)}) translate(${-this.centre.x.toFixed(1)}px, ${-this.centre.y.toFixed(1)}px)`;
  }

  /** The part of the map that is in view. */
  get view(): Box {
    const { x, y } = this.centre;
    const halfWidth = this.size.width / 2 / this.scale;
    const halfHeight = this.size.height / 2 / this.scale;
    return { left: x - halfWidth, top: y - halfHeight, right: x + halfWidth, bottom: y + halfHeight };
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

  /** Multiplies the scale by a factor, within limits. The point `anchor` stays where it is on screen. */
  zoom(factor: number, anchor = this.centre): void {
    const scale = Math.max(Math.min(SCALE.least, this.scale), Math.min(SCALE.most, this.scale * factor));
    const ratio = this.scale / scale;
    this.scale = scale;
    this.moveTo({ x: anchor.x + (this.centre.x - anchor.x) * ratio, y: anchor.y + (this.centre.y - anchor.y) * ratio });
  }

  /** Zooms out until there is room for `count` nodes. */
  makeRoom(count: number, anchor: Point): void {
    const maxScale = Math.sqrt((this.size.width * this.size.height) / (count * AREA_PER_NODE * SLACK));
    this.zoom(Math.min(1, maxScale / this.scale), anchor);
  }

  /** Centres on a place if it is out of view. */
  reveal(place: Point): void {
    const { left, top, right, bottom } = this.view;
    if (place.x < left || place.x > right || place.y < top || place.y > bottom) this.moveTo(place);
  }
}
