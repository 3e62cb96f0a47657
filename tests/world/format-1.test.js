// A campaign that release ce6d9ed stored, against the answers that it gave.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadWorld } from "./stored-world.js";
import { openTable, plain, refusal } from "./table.js";

const FOLDER = "tests/fixtures/format-1/campaign";
const answers = JSON.parse(readFileSync(`${FOLDER}/answers.json`, "utf8"));
const { people, blank } = answers;

const GM = "Gamemaster";
const PLAYERS = ["Player1", "Player2"];
const PAIRS = answers.npcs.flatMap((npc) =>
  Object.keys(people).flatMap((subject) => (subject === npc ? [] : [[npc, subject]])),
);

const byPair = (answerFor) =>
  Object.fromEntries(PAIRS.map(([npc, subject]) => [`${npc} > ${subject}`, answerFor(npc, subject)]));

/** What a client's `get` answers for every pair, in the released fields. */
const standings = ({ api }, uuids = people) =>
  byPair((npc, subject) => {
    const standing = plain(api.get(uuids[npc], uuids[subject]));
    return standing && Object.fromEntries(Object.keys(blank).map((field) => [field, standing[field]]));
  });

/** What the release answered a user: as for the stored world, but for the pairs in `differs`. */
function recorded(user, differs = {}) {
  const listed = { ...answers.standings[user], ...differs };
  const unlisted = user === GM ? {} : null;
  return byPair((npc, subject) => {
    const { [`${npc} > ${subject}`]: fields = unlisted } = listed;
    return fields && { ...blank, ...fields };
  });
}

function openCampaign(time = answers.time) {
  const table = openTable({ demo: false });
  loadWorld(table.world, `${FOLDER}/world.json`);
  table.world.store.settings["core.time"] = time;
  return table;
}

async function arrive(table, user) {
  const client = await table.join(user);
  await table.settled();
  return client;
}

/** Takes the clock through the recorded positions, and compares what each client answers at each. */
async function expectEveryPosition(table, clients, uuids) {
  for (const { offset, differs } of answers.clock) {
    await clients[GM].game.time.set(answers.time + offset);
    await table.settled();
    for (const [user, client] of Object.entries(clients))
      expect(standings(client, uuids), `${user} at ${offset} s`).toEqual(recorded(user, differs[user]));
  }
}

/** Checks what no standing shows: skill bonuses and difficulties by the odds, and whom each character has met. */
async function expectDetails({ api }, uuids = people) {
  const named = (pair) => pair.split(" > ").map((name) => uuids[name]);
  for (const [pair, skills] of Object.entries(answers.odds))
    for (const [skill, odds] of Object.entries(skills))
      expect(api.odds(...named(pair), { skill, goal: "other", trust: true }), `${pair}, ${skill}`).toBeCloseTo(odds, 5);
  for (const pair of answers.met)
    expect((await refusal(() => api.rollChemistry(...named(pair)))).code, pair).toBe("alreadyMet");
}

describe("the stored campaign", () => {
  test.each(answers.clock.slice(0, -1))("opens with no GM online, at $offset s", async ({ offset, differs }) => {
    const table = openCampaign(answers.time + offset);
    for (const user of PLAYERS) expect(standings(await arrive(table, user))).toEqual(recorded(user, differs[user]));
  });

  test("gives everyone the same answers once a GM arrives, wherever the clock goes", async () => {
    const table = openCampaign();
    const clients = {};
    for (const user of ["Player1", GM, "Player2"]) clients[user] = await arrive(table, user);
    await expectEveryPosition(table, clients);
  });

  test("keeps skill bonuses, difficulties and the characters' Chemistry", async () => {
    await expectDetails(await arrive(openCampaign(), GM));
  });

  test("loses nothing when a GM first opens it with the clock ahead", async () => {
    const { offset, differs } = answers.clock.reduce((a, b) => (b.offset > a.offset ? b : a));
    const table = openCampaign(answers.time + offset);
    const first = await arrive(table, GM);
    expect(standings(first)).toEqual(recorded(GM, differs[GM]));
    first.leave();
    await expectEveryPosition(table, { [GM]: await arrive(table, GM) });
  });
});

describe("Undo in the stored campaign", () => {
  // The release let a copy undo a bulk change that named its original. That is history only now.
  const isCopied = ({ npc, subject }) => npc.endsWith("(Copy)") && subject !== "Borin";
  // And it took Save to actor back from the actor alone, where the token can now do so too.
  const isSaved = ({ npc, subject }) => npc === "Yard Guard" && subject !== "Silas the Fence";

  test("a copy cannot take back a bulk change that was made on its original", async () => {
    const gm = await arrive(openCampaign(), GM);
    const copied = answers.undo.filter(isCopied);
    expect(copied).toHaveLength(2);
    for (const { npc, subject } of copied)
      expect((await refusal(() => gm.api.undo(people[npc], people[subject]))).code).toBe("nothingToUndo");
  });

  test.each(answers.undo.filter((each) => !each.refused && !isCopied(each)))(
    "takes back $npc toward $subject, and with the rest of that change gives what the release gave",
    async ({ npc, subject, differs }) => {
      const table = openCampaign();
      const gm = await arrive(table, GM);
      const pair = `${npc} > ${subject}`;
      const id = await gm.api.undo(people[npc], people[subject]);
      expect(standings(gm)[pair]).toEqual(recorded(GM, differs)[pair]);
      // The release's `undo` went on to the rest of the change.
      if (!npc.endsWith("(Copy)"))
        await gm.api.undoChange(id).catch(({ code }) => expect(code).toMatch(/nothingToUndo|changedSince/));
      await table.settled();
      expect(standings(gm)).toEqual(recorded(GM, differs));
      expect((await refusal(() => gm.api.undo(people[npc], people[subject]))).code).toBe("nothingToUndo");
    },
  );

  test("is refused where the release refused it, and changes nothing", async () => {
    const gm = await arrive(openCampaign(), GM);
    for (const { npc, subject, refused } of answers.undo.filter((each) => each.refused && !isSaved(each))) {
      const { code } = await refusal(() => gm.api.undo(people[npc], people[subject]));
      expect(code, `${npc} > ${subject}`).toBe(refused);
    }
    expect(standings(gm)).toEqual(recorded(GM));
  });
});

test("the campaign's export gives the same answers in a fresh world", async () => {
  const table = openTable();
  const gm = await arrive(table, GM);
  const scene = gm.game.scenes.contents[0];
  const uuids = {};
  for (const [name, uuid] of Object.entries(people)) {
    const create = async () =>
      uuid.startsWith("Scene")
        ? (await scene.createEmbeddedDocuments("Token", [{ name, actorId: gm.guard.id, actorLink: false }]))[0]
        : gm.Actor.create({ name, type: "npc" });
    uuids[name] = (gm.fromUuidSync(uuid) ?? (await create())).uuid;
  }
  await gm.game.time.set(answers.time);
  const imported = await gm.api.importData(readFileSync(`${FOLDER}/export.json`, "utf8"));
  expect(plain(imported)).toMatchObject({ skipped: [], failed: [] });

  const clients = { [GM]: gm };
  for (const user of PLAYERS) clients[user] = await arrive(table, user);
  await expectEveryPosition(table, clients, uuids);
  await expectDetails(gm, uuids);
});
