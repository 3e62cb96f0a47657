// What one NPC's long log costs.
import assert from "node:assert/strict";
import { change, closeWindow, control, keystroke, openPerson, PERSON } from "../gestures.js";
import { usualTime } from "../meters.js";
import { addNpc, addParty, growLog } from "../page/worlds.js";
import { byCase, ratio } from "../report.js";

const NAME = "Guard";
const TOKENS = 20;
const EDITOR = ".aff-editor";

/** The host's part of a change: a write of a flag that is not the module's, which copies the document all the same. */
async function writeOtherFlag([name, turn]) {
  const written = await game.actors.getName(name).update({ "flags.world.turn": turn }, { render: false });
  globalThis.bench.assert(written, "The flag was not written.");
}

/** Places the tokens if they are not there yet, and makes the host build their actors. */
async function buildTokens([name, count]) {
  const scene = game.scenes.getName(name);
  const token = { name, actorId: game.actors.getName(name).id, actorLink: false };
  await scene.createEmbeddedDocuments("Token", Array(count - scene.tokens.size).fill(token));
  globalThis.bench.assert(
    scene.tokens.filter(({ actor }) => actor.isToken).length === count,
    "An actor was not built.",
  );
}

function assertTokensFollow(name) {
  const { api, assert, hero } = globalThis.bench;
  const { permanent } = api.get(game.actors.getName(name), hero());
  const follows = (token) => api.get(token, hero()).permanent === permanent;
  assert(game.scenes.getName(name).tokens.contents.every(follows), "A token did not follow its actor.");
}

const timeChanges = async (page, prepare) => ({
  change: await usualTime(page, { prepare, act: change(page, NAME) }),
  host: await usualTime(page, { prepare, act: (turn) => page.evaluate(writeOtherFlag, [NAME, turn]) }),
});

async function timeWindows(page) {
  const window = await openPerson(page, NAME);
  await control(window, "edit").first().click();
  await page.locator(`${EDITOR} .aff-reasons`).waitFor();
  await page.locator(`${EDITOR} [data-affinity=reason]`).focus();
  const typing = await usualTime(page, { act: keystroke(page, "x"), redraws: EDITOR });
  await page.locator(`${EDITOR} [data-affinity=reason]`).clear();
  await control(page.locator(EDITOR), "close").click();

  await control(window, "tab", "history").click();
  await control(window, "moreLines").waitFor();
  const history = await usualTime(page, { act: change(page, NAME), redraws: `${PERSON} .aff-history` });
  await closeWindow(window);
  return { typing, history };
}

async function forgetAll(name) {
  const { flagsOf, setFlags } = globalThis.bench;
  const npc = game.actors.getName(name);
  await setFlags(npc, { format: flagsOf(npc).format });
}

/** `prepare` runs in the page before each change. */
async function timeWithTokens(page, prepare) {
  await page.evaluate(buildTokens, [NAME, TOKENS]);
  const times = await timeChanges(page, prepare && (() => page.evaluate(prepare, NAME)));
  await change(page, NAME)();
  await page.evaluate(assertTokensFollow, NAME);
  return times;
}

/** Each size is timed in a page of its own, so that none runs on code that growing the log has warmed. */
export async function measure({ inPage }) {
  const inWorld = (work) => inPage("log", work);
  const [uuid] = await inWorld((page) => page.evaluate(addParty).then(() => page.evaluate(addNpc, { name: NAME })));
  const alone = await byCase([100, 1000], "entries", async (entries) => {
    await inWorld((page) => page.evaluate(growLog, { uuid, entries }));
    return inWorld(async (page) => ({ ...(await timeWindows(page)), ...(await timeChanges(page)) }));
  });

  const long = await inWorld((page) => timeWithTokens(page));
  const none = await inWorld(async (page) => {
    const times = await timeWithTokens(page, forgetAll);
    assert.equal(await page.evaluate((uuid) => globalThis.bench.entriesOf(fromUuidSync(uuid)).length, uuid), 1);
    return times;
  });
  const withTokens = (name) => ({ "no entries": none[name], "1,000 entries": long[name] });

  return [
    ratio("A keystroke in the editor's reason (CPU ms)", alone.typing),
    ratio("A change with the History tab open (CPU ms)", alone.history),
    ratio("  the same with no window open", alone.change, null),
    ratio("  the host's copying alone", alone.host, null),
    ratio(`A change to an NPC with ${TOKENS} unlinked tokens (CPU ms)`, withTokens("change"), null),
    ratio("  the host's copying alone", withTokens("host"), null),
  ];
}
