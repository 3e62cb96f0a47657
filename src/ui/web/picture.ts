// Paints the whole map as a PNG, at twice full size. It copies the elements on the page, so it reveals nothing that the
// user cannot see.
import type { Box } from "./geometry.ts";

const PIXEL_RATIO = 2;
/** The longest side of the picture, in pixels. Browsers refuse a canvas that is much larger. */
const MAX_SIDE = 8000;

type Canvas2D = CanvasRenderingContext2D;

/**
 * Loads an image for painting. It resolves to null if the server forbids that, since such an image would stop the
 * canvas from being saved.
 */
function loadReadableImage({ src }: HTMLImageElement): Promise<HTMLImageElement | null> {
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  return image.decode().then(
    () => image,
    () => null,
  );
}

function paintPath(ctx: Canvas2D, element: Element): void {
  const { fill, stroke, strokeWidth, strokeDasharray, strokeLinecap } = getComputedStyle(element);
  const path = new Path2D(element.getAttribute("d") ?? "");
  ctx.setLineDash(strokeDasharray === "none" ? [] : strokeDasharray.split(",").map(parseFloat));
  Object.assign(ctx, { fillStyle: fill, strokeStyle: stroke, lineCap: strokeLinecap });
  ctx.lineWidth = parseFloat(strokeWidth);
  if (fill !== "none") ctx.fill(path);
  if (stroke !== "none") ctx.stroke(path);
}

/** Shortens a text with an ellipsis until it fits a width. */
function truncate(ctx: Canvas2D, text: string, width: number): string {
  const letters = [...text];
  if (letters.length < 2 || ctx.measureText(text).width <= width) return text;
  while (letters.length > 1 && ctx.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

/** Reads the corners' radii, clockwise from the top left. Each may be two lengths, and either may be a percentage. */
function radiiOf(style: CSSStyleDeclaration, width: number, height: number): DOMPointInit[] {
  const pixels = (length: string, side: number): number =>
    length.endsWith("%") ? (parseFloat(length) * side) / 100 : parseFloat(length);
  return ["top-left", "top-right", "bottom-right", "bottom-left"].map((corner) => {
    const [across = "0", down = across] = style.getPropertyValue(`border-${corner}-radius`).split(" ");
    return { x: pixels(across, width), y: pixels(down, height) };
  });
}

/** Gives what an element shows in letters, and in which style. Initials, icons and "varies" are in its `::before`. */
function textOf(element: Element): { text: string; style: CSSStyleDeclaration } {
  const before = getComputedStyle(element, "::before");
  const generated =
    element.getAttribute("data-initials") ?? element.getAttribute("data-text") ?? /^"(.+?)"/.exec(before.content)?.[1];
  if (generated) return { text: generated, style: before };
  return { text: element.childElementCount === 0 ? element.textContent : "", style: getComputedStyle(element) };
}

/** Paints an HTML element: its background, image, border, and initials, icon or text. */
function paintBox(
  ctx: Canvas2D,
  element: Element,
  { x, y, width, height }: DOMRect,
  image?: HTMLImageElement | null,
): void {
  const style = getComputedStyle(element);
  const borderWidth = parseFloat(style.borderTopWidth);
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, radiiOf(style, width, height));
  ctx.fillStyle = style.backgroundColor;
  ctx.fill();
  if (image) {
    const cover = Math.max(width / image.width, height / image.height);
    ctx.save();
    ctx.clip();
    ctx.drawImage(image, x + (width - image.width * cover) / 2, y, image.width * cover, image.height * cover);
    ctx.restore();
  }
  ctx.setLineDash(style.borderTopStyle === "dashed" ? [4, 3] : []);
  Object.assign(ctx, { strokeStyle: style.borderTopColor, lineWidth: borderWidth });
  if (borderWidth > 0) ctx.stroke();

  const { text, style: font } = textOf(element);
  ctx.font = `${font.fontWeight} ${font.fontSize} ${font.fontFamily}`;
  Object.assign(ctx, { fillStyle: font.color, textAlign: "center", textBaseline: "middle" });
  ctx.fillText(truncate(ctx, text, width + 2), x + width / 2, y + height / 2 + 0.5);
}

/** Paints a box of the map, given in the map's own coordinates, with a caption. Resolves to a data URL. */
export async function paintPicture(
  plane: HTMLElement,
  { left, top, right, bottom }: Box,
  caption: string,
): Promise<string> {
  const portraits = [...plane.querySelectorAll("img")];
  const images = new Map<Element, HTMLImageElement | null>(
    await Promise.all(portraits.map(async (each) => [each, await loadReadableImage(each)] as const)),
  );

  const width = right - left;
  const height = bottom - top + 24;
  const scale = Math.min(PIXEL_RATIO, MAX_SIDE / Math.max(width, height));
  const canvas = Object.assign(document.createElement("canvas"), { width: width * scale, height: height * scale });
  const ctx = canvas.getContext("2d") as Canvas2D;
  const { backgroundColor, color, fontFamily } = getComputedStyle(plane.parentElement ?? plane);
  ctx.scale(scale, scale);
  ctx.fillStyle = backgroundColor;
  ctx.fillRect(0, 0, width, height);
  Object.assign(ctx, { fillStyle: color, font: `bold 13px ${fontFamily}` });
  ctx.fillText(caption, 10, height - 10, width - 20);
  ctx.translate(-left, -top);

  const origin = plane.getBoundingClientRect();
  const zoom = origin.width / plane.offsetWidth;
  const parts = ["path:not(.aff-hit-area)", ".aff-edge-label, .aff-edge-label *", ".aff-node > :not(.aff-more-count)"];
  for (const element of parts.flatMap((selector) => [...plane.querySelectorAll(selector)])) {
    if (!element.checkVisibility()) continue;
    const onScreen = element.getBoundingClientRect();
    const lengths = [onScreen.x - origin.x, onScreen.y - origin.y, onScreen.width, onScreen.height].map(
      (each) => each / zoom,
    );
    ctx.globalAlpha = Number(getComputedStyle(element).opacity);
    if (element.matches("path")) paintPath(ctx, element);
    else paintBox(ctx, element, new DOMRect(...lengths), images.get(element));
  }
  return canvas.toDataURL("image/png");
}
