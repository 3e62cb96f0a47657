// Dates read as on the game's own clock. tests/world/pf2e.test.js has the World Clock's themes.
import { runInContext } from "node:vm";
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { openTable } from "./table.js";

const DAY = 86_400;
const EVENING = 19.5 * 3600;

test.each([
  ["generic", "gregorian", 33, "3 February, year 0"],
  ["generic", "1925", 365 + 33, "3 February 1926"],
  ["generic", "1925", -1, "31 December 1924"],
  ["generic", "bare", 365 + 33, "Day 34, year 1"],
  ["dnd5e", "harptos", 0, "1 Hammer, 1501 DR"],
  ["dnd5e", "harptos", 365 + 30, "Midwinter, 1502 DR"],
  ["dnd5e", "gregorian", 365 + 33, "February 3rd, 1"],
  // A module has replaced dnd5e's calendar with one that has none of its formats.
  ["dnd5e", "1925", 33, "3 February 1925"],
])("in %s with the calendar %s, day %i is %s", async (system, calendar, days, name) => {
  const gm = await openTable({ system }).join("Gamemaster", { calendar });
  runInContext(await bundle("src/world/clock/calendar.ts", "iife"), gm);
  const time = days * DAY + EVENING;
  expect([gm.entry.dayName(time), gm.entry.dateOf(time)]).toEqual([name, `${name}, 19:30`]);
});
