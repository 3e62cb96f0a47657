// Start-up in a campaign of 1,000 NPCs, with nobody in the archive and with 1,000 more people there.
import { median } from "../meters.js";
import { startUpTime } from "../page/timers.js";
import { addNpcs, addParty } from "../page/worlds.js";
import { ratio } from "../report.js";

const [NPCS, ARCHIVED, LOADS] = [1000, 1000, 9];

/** Deletes the NPCs who were made last, and waits until the archive has them. */
async function deleteNpcs(count) {
  const { archived, npcs, until } = globalThis.bench;
  const ids = npcs().map(({ id }) => id);
  await Actor.deleteDocuments(ids.slice(ids.length - count));
  await until(() => archived().length === count, "the deleted NPCs to be archived");
}

async function addCampaign(page, archived) {
  await page.evaluate(addParty);
  await page.evaluate(addNpcs, NPCS + archived);
  await page.evaluate(deleteNpcs, archived);
}

export async function measure({ inPage }) {
  const [none, many] = [[], []];
  await inPage("none", (page) => addCampaign(page, 0));
  await inPage("many", (page) => addCampaign(page, ARCHIVED));
  const timeStart = (world) => inPage(world, (page) => page.evaluate(startUpTime), { timed: true });
  // The two worlds take turns, so that a busy spell on the machine slows both alike.
  while (many.length < LOADS) {
    none.push(await timeStart("none"));
    many.push(await timeStart("many"));
  }
  return [ratio("Start-up work (ms)", { "none archived": median(none), "1,000 archived": median(many) }, 1.2)];
}
