// The GM's recap of one NPC's long log.
import assert from "node:assert/strict";
import { aimAt, closeWindow, control, openBoard } from "../gestures.js";
import { usualTime } from "../meters.js";
import { addNpc, addParty, growLog } from "../page/worlds.js";
import { atMost, byCase, inStep } from "../report.js";

const RECAP = "#npc-affinity-recap";

async function timeRecap(page) {
  const board = await openBoard(page);
  await control(board, "tab", "chronicle").click();
  const recap = page.locator(RECAP);
  let click;
  async function prepare(turn) {
    if (turn > 0) await closeWindow(recap).then(() => recap.waitFor({ state: "detached" }));
    click = await aimAt(control(board, "recap"));
  }
  const act = () => click().then(() => recap.locator(".aff-recap").waitFor());
  const time = await usualTime(page, { prepare, act, warmUps: 0, samples: 5 });
  assert.match(await recap.textContent(), /broken chair/, "The recap does not reach the oldest entry.");
  return { time };
}

export async function measure({ inPage }) {
  const inWorld = (work) => inPage("recap", work);
  const [uuid] = await inWorld((page) => page.evaluate(addParty).then(() => page.evaluate(addNpc, { name: "Guard" })));
  const { time } = await byCase([243, 2430], "entries", async (entries) => {
    await inWorld((page) => page.evaluate(growLog, { uuid, entries }));
    return inWorld(timeRecap);
  });
  return [inStep("Opening the GM's recap (CPU ms)", time), atMost("  which shows no progress", time, 1000)];
}
