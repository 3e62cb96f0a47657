// The chat log as a queue, and what a player can and cannot do with a card.
import { expect, test } from "vitest";
import { keyOf, MODULE, openTable, plain, refusal } from "./table.js";

async function seats(...users) {
  const table = openTable();
  const clients = [];
  for (const user of users) clients.push(await table.join(user));
  await table.settled();
  return [table, ...clients];
}

/** Posts a card as a player's console could. */
async function forge(player, request, flags = {}) {
  player.sandbox.dice([2, 2]);
  const usual = {
    v: 1,
    dice: "own",
    skill: "diplomacy",
    goal: "improve",
    roller: keyOf(player.aria),
    npcs: [keyOf(player.marta)],
    about: null,
    trust: false,
    favour: 0,
    tn: null,
    rolled: 0,
    extra: 0,
    auto: true,
    replaces: {},
  };
  return new player.Roll("2d10").toMessage({ flags: { [MODULE]: { check: [{ ...usual, ...request }], ...flags } } });
}

test("cards posted with no GM are settled by the next to join, oldest first", async () => {
  const [table, player] = await seats("Player1");
  expect(plain(await player.check(player.marta, player.aria, [6, 6]))).toEqual({ total: 12 });
  await player.check(player.marta, player.aria, [10, 10]);
  const gm = await table.join();
  await table.settled();
  expect(gm.game.messages.map((card) => gm.result(gm.marta, card).status)).toEqual(["applied", "waiting"]);
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("positive");
});

test("a retry waits and restarts no timer, until the next day", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await player.check(player.marta, player.aria, [6, 6]);
  await table.settled();
  const { revertsAt } = gm.api.get(gm.marta, gm.aria);
  await gm.game.time.advance(100);
  await player.check(player.marta, player.aria, [10, 10]);
  await table.settled();
  expect(gm.api.get(gm.marta, gm.aria)).toMatchObject({ degree: "positive", revertsAt });
  await gm.game.time.advance(86_400);
  await player.check(player.marta, player.aria, [10, 10]);
  await table.settled();
  expect(gm.api.get(gm.marta, gm.aria)).toMatchObject({ degree: "positive", days: 2 });
});

test.each([
  ["all", ["waiting", "waiting"]],
  ["none", ["applied", "applied"]],
])("with hold set to %s, two checks are %j", async (hold, statuses) => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await gm.set("hold", hold);
  for (const faces of [
    [6, 6],
    [9, 9],
  ])
    await player.check(player.marta, player.aria, faces);
  await table.settled();
  expect(gm.game.messages.map((card) => gm.result(gm.marta, card).status)).toEqual(statuses);
});

test("a GM who drops out between the actor and the card leaves a roll that is applied once, even after Undo", async () => {
  const [table, gm, assistant, player] = await seats("Gamemaster", "Assistant", "Player1");
  gm.sandbox.holdWrites({ type: "ChatMessage" });
  await player.check(player.marta, player.aria, [6, 6]);
  await expect.poll(() => assistant.api.get(assistant.marta, assistant.aria).degree).toBe("positive");
  await assistant.api.undo(assistant.marta, assistant.aria);
  gm.leave();
  await table.settled();
  expect(assistant.result(assistant.marta)).toMatchObject({ status: "applied", outcome: { to: "positive" } });
  expect(assistant.api.get(assistant.marta, assistant.aria).degree).toBe("neutral");
});

test("a card's TN and favour are ignored when a player sent it", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await forge(player, { tn: 2, favour: 5 });
  await table.settled();
  expect(gm.result(gm.marta).outcome).toMatchObject({ success: false, tn: 12, favour: 0 });
});

test("a card for someone else's character is refused", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await forge(player, { roller: keyOf(player.borin), skill: "deception" });
  await table.settled();
  expect(gm.result(gm.marta)).toMatchObject({ status: "refused", code: "notOwner" });
  expect(gm.marta.flags[MODULE]).toBeUndefined();
});

test("a forged reroll cannot take back the GM's change", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  const id = await gm.api.set(gm.marta, gm.aria, "hostile");
  await forge(player, { replaces: { [keyOf(gm.marta)]: id } });
  await table.settled();
  expect(gm.api.get(gm.marta, gm.aria).degree).toBe("hostile");
});

test("a card that is edited, or posted with a result, is marked and changes nothing", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  const filled = await forge(
    player,
    { skill: "deception" },
    { results: { [keyOf(gm.marta)]: [{ v: 1, round: 0, status: "applied" }] } },
  );
  await player.check(player.silas, player.aria, [1, 2]);
  await table.settled();
  const edited = player.game.messages.contents.at(-1);
  await edited.update({
    [`flags.${MODULE}.results.${keyOf(gm.silas)}`]: [],
    [`flags.${MODULE}.check`]: [{ ...edited.flags[MODULE].check[0], skill: "deception" }],
  });
  await table.settled();
  await table.join();
  await table.settled();
  expect([filled, edited].map(({ flags }) => flags[MODULE].edited)).toEqual([true, true]);
  expect([gm.marta, gm.silas].map((npc) => gm.api.get(npc, gm.aria).lies)).toEqual([0, 0]);
});

test.each([[{ npcs: "all" }], [{ npcs: ["__proto__"] }], [{ skill: 7 }], [{ v: 4 }], [{ about: "Actor_nobody" }]])(
  "a card with %j changes nothing, and the next card works",
  async (request) => {
    const [table, gm, player] = await seats("Gamemaster", "Player1");
    await forge(player, { skill: "deception", ...request });
    await player.check(player.marta, player.aria, [6, 6]);
    await table.settled();
    expect(gm.api.get(gm.marta, gm.aria)).toMatchObject({ degree: "positive", lies: 0 });
  },
);

test("an in-character line restarts the count on the targeted NPC, and a line out of character does not", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await gm.api.set(gm.marta, gm.aria, "helpful", { temporary: true });
  player.token("Marta the Innkeeper").object.setTarget();
  await gm.game.time.advance(200);
  const timeLeftAfter = async (line) => {
    await player.say(line);
    await table.settled();
    return gm.api.get(gm.marta, gm.aria).revertsAt - gm.game.time.worldTime;
  };
  expect(await timeLeftAfter("/ooc one moment")).toBe(100);
  await player.ChatMessage.create({
    style: 2,
    speaker: { actor: player.aria.id },
    content: "A lute",
    flags: { generic: { item: 1 } },
  });
  expect(await timeLeftAfter("/ooc that was an item's card")).toBe(100);
  expect(await timeLeftAfter("A fine stew!")).toBe(300);
});

test("a refusal at the end of the scale does not name the degree to a player", async () => {
  const [table, gm, player] = await seats("Gamemaster", "Player1");
  await gm.api.set(gm.marta, gm.aria, "devoted");
  await table.settled();
  const error = await refusal(() => player.check(player.marta, player.aria, []));
  expect(error.code).toBe("atLimit");
  expect(JSON.stringify([error.message, error.details])).not.toMatch(/devoted/i);
  expect((await refusal(() => gm.check(gm.marta, gm.aria, []))).message).toContain("Devoted");
});

test("an NPC's 3d6 and Chemistry reach GMs only, and a character's own follows the chosen visibility", async () => {
  const [table, gm, player, other] = await seats("Gamemaster", "Player1", "Player2");
  await gm.api.rollAffinity(gm.marta, gm.aria);
  await gm.api.rollChemistry(gm.marta, gm.aria);
  await player.game.settings.set("core", "messageMode", "gm");
  await player.api.rollChemistry(player.aria, player.marta);
  await table.settled();
  expect(player.game.messages.map(({ visible }) => visible)).toEqual([false, false, true]);
  expect([gm, player, other].map(({ game }) => game.messages.contents[2].isContentVisible)).toEqual([
    true,
    true,
    false,
  ]);
});
