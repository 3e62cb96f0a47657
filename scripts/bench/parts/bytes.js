// Bytes sent and stored for one change, by how much came before it.
import { addNpc, addParty, growLog } from "../page/worlds.js";
import { atMost, byCase, plain } from "../report.js";

/** No change may send more bytes than it did in the last release. */
const SENT_BY_LAST_RELEASE = {
  "a set, on an actor": 658,
  "a GM's check, on an actor": 818,
  "a player's check, on an actor": 904,
  "a set, on an unlinked token": 741,
  "a GM's check, on an unlinked token": 901,
  "a player's check, on an unlinked token": 998,
  "a set": 718,
  "one more lie": 1012,
  "a lie about a third party": 1095,
  "revealing a lie": 914,
};

const set = (uuid) => globalThis.bench.api.set(uuid, globalThis.bench.hero(), "friendly");

/** `about` is the number of a hero. */
function check([uuid, skill, about]) {
  const { api, hero } = globalThis.bench;
  sandbox.dice([19]);
  return api.check(uuid, hero(), { skill, ...(about && { about: hero(about) }) });
}

const revealLie = (uuid) => globalThis.bench.api.revealLie(uuid, globalThis.bench.hero());

function startWeighing(uuid) {
  const { bench } = globalThis;
  const found = fromUuidSync(uuid);
  const npc = found.documentName === "Token" ? found.actor : found;
  bench.weighed = { npc, flags: structuredClone(bench.flagsOf(npc)), entries: bench.entriesOf(npc).length };
  sandbox.resetStats();
}

/** What has gone to the NPC since then. It puts their flags back, so that each change has the same past. */
async function finishWeighing() {
  const { bench } = globalThis;
  const { npc, flags, entries } = bench.weighed;
  await bench.until(() => bench.entriesOf(npc).length === entries + 1, "the change's entry");
  await sandbox.settled();
  const sent = sandbox.writes.filter(({ type }) => type !== "ChatMessage").reduce((sum, { bytes }) => sum + bytes, 0);
  const stored = bench.bytesOf(bench.flagsOf(npc)) - bench.bytesOf(flags);
  const { attempts, ...rest } = bench.flagsOf(npc);
  const attempt = attempts ? bench.bytesOf(bench.flagsOf(npc)) - bench.bytesOf(rest) : 0;
  await bench.setFlags(npc, flags);
  await sandbox.settled();
  bench.assert(bench.entriesOf(npc).length === entries, "The flags were not put back.");
  return { sent, stored, attempt };
}

/** Makes copies of the NPC's first lie, until so many are open. */
async function growLies({ uuid, count }) {
  const { bench } = globalThis;
  const npc = fromUuidSync(uuid);
  const flags = structuredClone(bench.flagsOf(npc));
  const [lies] = Object.values(flags.lies);
  const [[id, lie]] = Object.entries(lies);
  for (let open = Object.keys(lies).length; open < count; open++) {
    const copy = foundry.utils.randomID(id.length);
    lies[copy] = JSON.parse(JSON.stringify(lie).replaceAll(id, copy));
    flags.log[copy] = JSON.parse(JSON.stringify(flags.log[id]).replaceAll(id, copy));
  }
  await bench.setFlags(npc, flags);
  bench.assert(bench.api.get(npc, bench.hero()).lies === count, `There are not ${count} open lies.`);
}

/** Each request carries its number, which has more digits after more changes. */
const SPARE_BYTES = 2;

function sentRow(what, figures) {
  const [least, most] = [Math.min, Math.max].map((pick) => pick(...Object.values(figures)));
  const row = atMost(`Sent: ${what}`, figures, SENT_BY_LAST_RELEASE[what]);
  return { ...row, target: `${row.target}, and the same in each case`, met: row.met && most - least <= SPARE_BYTES };
}

/** A player's first check on an NPC also makes the record of their attempts, which their later ones overwrite. */
const storedRows = ({ name, stored, attempt }) => [
  atMost(`Stored: ${name}`, stored, 500),
  ...(Object.values(attempt).some(Boolean) ? [plain("  of which only on that roller's first", attempt)] : []),
];

export async function measure({ join }) {
  const gm = await join("bytes");
  await gm.evaluate(addParty);
  const [actor] = await gm.evaluate(addNpc, { name: "Innkeeper" });
  const [, token] = await gm.evaluate(addNpc, { name: "Guard", tokens: 1 });
  const [dupe] = await gm.evaluate(addNpc, { name: "Dupe" });
  const player = await join("bytes", { user: "Player1" });

  /** `changes` are by name. `grow` brings the NPC's past to a size. */
  async function weigh(uuid, sizes, unit, grow, changes) {
    const table = await byCase(sizes, unit, async (size) => {
      await grow(size);
      const figures = {};
      for (const [name, change] of Object.entries(changes)) {
        await gm.evaluate(startWeighing, uuid);
        await player.evaluate(() => sandbox.settled());
        await change();
        for (const [kind, bytes] of Object.entries(await gm.evaluate(finishWeighing)))
          figures[`${name} ${kind}`] = bytes;
      }
      return figures;
    });
    return Object.keys(changes).map((name) => ({
      name,
      sent: table[`${name} sent`],
      stored: table[`${name} stored`],
      attempt: table[`${name} attempt`],
    }));
  }

  /** A first check also notes the meeting, on the character. The checks that are weighed after it do not. */
  async function weighMeeting(uuid) {
    const known = () => gm.evaluate(() => globalThis.bench.bytesOf(globalThis.bench.flagsOf(globalThis.bench.hero())));
    const [before, sent] = [await known(), []];
    while (sent.length < 2) {
      await gm.evaluate(startWeighing, uuid);
      await gm.evaluate(check, [uuid, "diplomacy"]);
      sent.push((await gm.evaluate(finishWeighing)).sent);
    }
    return { sent: sent[0] - sent[1], stored: (await known()) - before };
  }

  const [weights, meetings] = [[], []];
  for (const [holder, uuid] of Object.entries({ "an actor": actor, "an unlinked token": token })) {
    await gm.evaluate(set, uuid);
    meetings.push(plain(`A meeting with ${holder}`, await weighMeeting(uuid)));
    // Both pasts end on the same degree, so that the same roll does the same.
    async function grow(entries) {
      await gm.evaluate(growLog, { uuid, entries: entries - 1 });
      await gm.evaluate((uuid) => globalThis.bench.api.set(uuid, globalThis.bench.hero(), "neutral"), uuid);
    }
    const changes = {
      [`a set, on ${holder}`]: () => gm.evaluate(set, uuid),
      [`a GM's check, on ${holder}`]: () => gm.evaluate(check, [uuid, "diplomacy"]),
      [`a player's check, on ${holder}`]: () => player.evaluate(check, [uuid, "diplomacy"]),
    };
    weights.push(...(await weigh(uuid, [5, 500], "earlier", grow, changes)));
  }

  await gm.evaluate(check, [dupe, "deception"]);
  const lies = await weigh(dupe, [30, 300], "open lies", (count) => gm.evaluate(growLies, { uuid: dupe, count }), {
    "a set": () => gm.evaluate(set, dupe),
    "one more lie": () => gm.evaluate(check, [dupe, "deception"]),
    "a lie about a third party": () => gm.evaluate(check, [dupe, "deception", 2]),
    "revealing a lie": () => gm.evaluate(revealLie, dupe),
  });
  weights.push(...lies);
  return [...weights.map(({ name, sent }) => sentRow(name, sent)), ...weights.flatMap(storedRows), ...meetings];
}
