// The strip's share of a redraw. dnd5e's sheet leaves it in place, and pf2e's throws it out with all the rest.
import { median } from "../meters.js";
import { timeSheet } from "../page/timers.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { atMost } from "../report.js";

const PAIRS = 5;

async function stripShare({ join }, system) {
  const page = await join(system, { system });
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, 100);
  const bare = await join(system, { system, module: "none" });
  const redraw = async (each) => median(await each.evaluate(timeSheet));
  const shares = [];
  while (shares.length < PAIRS) shares.push((await redraw(page)) - (await redraw(bare)));
  return median(shares);
}

export async function measure(lab) {
  const rows = [];
  for (const system of ["dnd5e", "pf2e"])
    rows.push(atMost("The strip's share of a sheet's redraw (ms)", { [system]: await stripShare(lab, system) }, 4));
  return rows;
}
