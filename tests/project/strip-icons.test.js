// Font Awesome's classes do not reach into the strip's shadow root, so its stylesheet lists the glyphs that it needs.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EMBLEM_ICONS } from "../../src/world/people/heraldry.ts";

const glyphsIn = (path) =>
  Object.fromEntries(
    Array.from(readFileSync(path, "utf8").matchAll(/\.fa-([\w-]+) \{\s+--[\w-]+: "(.+?)";/g), (match) =>
      match.slice(1),
    ),
  );

const inStrip = glyphsIn("styles/strip-icons.css");

test("the strip can draw every emblem", () => {
  expect(Object.keys(inStrip)).toEqual(expect.arrayContaining([...EMBLEM_ICONS]));
});

test("each of the strip's glyphs is the one that Font Awesome has under that name", () => {
  expect(glyphsIn("node_modules/@fortawesome/fontawesome-free/css/fontawesome.css")).toMatchObject(inStrip);
});
