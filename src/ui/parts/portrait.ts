// Decides how someone without a picture is drawn: as their initials, on a colour that comes from their name.
import { cached } from "../../host/caches.ts";
import { t } from "../../host/text.ts";
import { actorTypes } from "../../systems/generic.ts";
import { type Colour, colourOfName } from "../../world/people/heraldry.ts";

/** The pictures that Foundry and the game system give to a new actor. */
const silhouettes = cached([], (): Set<string> => {
  const defaults = actorTypes().flatMap((type) => {
    const { img, texture } = Actor.implementation.getDefaultArtwork({ name: type, type });
    return [img, texture.src];
  });
  return new Set([CONST.DEFAULT_TOKEN, ...defaults]);
});

/** Tells whether an image shows somebody, and is no mere silhouette. */
export const isPicture = (img: string | null | undefined): boolean => Boolean(img) && !silhouettes().has(img ?? "");

/** Drops what a list adds to tell namesakes apart, so that "Guard (2)" looks as "Guard" does. */
const withoutMark = (name: string): string => name.replace(/( \([^()]*\))+$/, "");

const isStranger = (name: string): boolean => withoutMark(name) === t("common.stranger");

/** Gives the first letters of a name's first and last words: "MI" for "Marta the Innkeeper". */
export function initials(name: string): string {
  const [first, ...others] = withoutMark(name).match(/(?<![\p{L}\p{M}\p{N}'’])[\p{L}\p{N}]\p{M}*/gu) ?? [];
  return first && !isStranger(name) ? `${first}${others.at(-1) ?? ""}`.toUpperCase() : "?";
}

export const nameColour = (name: string): Colour => (isStranger(name) ? "slate" : colourOfName(withoutMark(name)));
