// Worlds hold these hashes, so each must stay what it is for any text.
import { expect, test } from "vitest";
import { hash32, hash64 } from "../../src/store/schemas/hashes.ts";

test.each([
  ["no text", "", "ztntfpx0", "33niihzj4ux45"],
  ["plain letters", "Saved the miller's daughter", "1jpqi8ax27", "2ls6s8nbk79ey"],
  ["accents", "Éowyn of Århus", "tp00urx14", "1wlod1bcgq3gt"],
  ["Japanese", "酒場の主人", "lvh4i2x5", "2089o4gnc4gn3"],
  ["an emoji", "Slew the 🐉", "sf7nj5x11", "2qxoaakn957fp"],
  ["a lone high surrogate", "a\ud83d", "4tj8arx2", "14pvf6x2welx9"],
  ["a lone low surrogate", "\udc09b", "oueaeqx2", "2nyfpyk0y0x6g"],
  ["a long text", "deed ".repeat(5000), "xux5s5x25000", "07m3f0i2up78l"],
])("the stored hashes of %s are unchanged", (_name, text, short, long) => {
  expect([hash32(text), hash64(text)]).toEqual([short, long]);
});
