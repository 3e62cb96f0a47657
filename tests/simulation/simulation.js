// A seeded evening at a table with a bad network. The same seed always plays the same way.
import { isDeepStrictEqual } from "node:util";
import { bundle, importSource } from "../../scripts/lib/bundle.js";
import { COURT } from "../rules/court.js";
import { World } from "../world/headless.js";
import { loadWorld } from "../world/stored-world.js";
import { actions, charactersOf, MOST_WRITES_LEFT, npcsOf } from "./actions.js";
import { readIntrigue } from "./intrigue.js";
import { isGm, Network } from "./network.js";
import { readPoints } from "./points.js";
import { Referee } from "./referee.js";
import { differencesAfterRestore } from "./restore.js";
import { exists, formerFactions, isOutdated, keysIn, MODULE, openIntents, flagsOf } from "./stored.js";

/** The stored worlds that runs start from, by the seed's remainder of three. The third kind starts from the demo. */
const CAMPAIGNS = ["tests/fixtures/format-1/campaign/world.json", null, "tests/fixtures/format-2/world.json"];
const FORMAT = 3;
export const SETS = ["unbound", "pf2e", "dnd2024", "reaction", "own"];
/** A run from the demo under one of these rule sets is played in its game's system, which has sheets to roll from. */
const SYSTEMS = { pf2e: "pf2e", dnd2024: "dnd5e" };
const STEP_MS = 500;
/** The points that a GM is shown are compared with the referee's after this many steps. */
const STEPS_BETWEEN_LOOKS = 10;
/** A chain that runs in a circle could be undone for ever. */
const MOST_PASSES = 20;
/** The last part of a run, in which no user comes or goes. */
const SEATED_SHARE = 0.3;

export const simulatedCode = await bundle("tests/simulation/entry.js", "iife");
const { seeded } = await importSource("sandbox/common/seeded.ts");

/** Two runs of every four are mostly about points and influence, so that the other two keep their share of the rest. */
export const isAboutPoints = (seed) => seed % 4 < 2;

function newWorld(seed, set, { demo = false, padding = "x" }) {
  let ticks = 0;
  const newId = () => `${++ticks}`.padStart(16, padding);
  const system = CAMPAIGNS[seed % 3] ? undefined : SYSTEMS[set];
  return new World({ demo, system, core: seed % 2 ? 13 : 14, newId, now: () => ++ticks });
}

/** Two seeds of three start from a campaign in an earlier format, and every fifth holds a player's retries for the GM. */
function worldFor(seed, set) {
  const world = newWorld(seed, set, { demo: !CAMPAIGNS[seed % 3] });
  if (CAMPAIGNS[seed % 3]) loadWorld(world, CAMPAIGNS[seed % 3]);
  world.store.settings[`${MODULE}.playersSee`] = "degree";
  if (seed % 5 !== 0) world.store.settings[`${MODULE}.hold`] = "none";
  world.store.settings[`${MODULE}.ruleSet`] = set;
  world.store.settings[`${MODULE}.ownRuleSet`] = COURT;
  return world;
}

/**
 * Every roll has a result, unless a GM took it off the queue by naming its DC and their click then failed.
 * One that its card calls applied was written.
 */
function unsettled(referee, count) {
  return referee.cards().flatMap((card) => {
    const { id, result, auto } = card;
    if (!result && auto) return `unsettled: ${id}`;
    if (result?.v < FORMAT) return [];
    count(`cards ${result?.status ?? "left to the GM"}`);
    return result?.status === "applied" && !referee.wasWritten(card) ? `never applied: ${id}` : [];
  });
}

/** The status that the module gives each card is the one that the referee reads from the chains. */
function misreadCards({ game, inside }, referee, count) {
  const cards = referee.cards().filter(({ key, result }) => result?.v === FORMAT && exists(referee.world, key));
  return cards.flatMap((card) => {
    const [given, read] = [inside.cardStatus(game.messages.get(card.id), card.key), referee.statusOf(card)];
    count(`statuses compared: ${read}`);
    const { id, key, result } = card;
    return given === read
      ? []
      : `misread: ${id} is ${given} (${result.code ?? result.status} in round ${result.round}), and ${read} in the log of ${key}`;
  });
}

/** Every client holds the same standings, factions, intrigue and points as one of the same kind that has only just read the world. */
async function disagreements(network) {
  const clients = [...network.clients];
  const seatOf = (client) => (isGm(client) ? "Gamemaster" : client.user);
  const fresh = new Map();
  for (const seat of new Set(["Gamemaster", ...clients.map(seatOf)])) fresh.set(seat, await network.join(seat));
  await network.rest();
  const factionsOf = ({ inside }) =>
    Object.fromEntries(
      inside
        .factions()
        .map((each) => [each.id, each])
        .sort(),
    );
  const found = clients.flatMap((client) => {
    const { realm: truth } = fresh.get(seatOf(client));
    const differ = (read) => !isDeepStrictEqual(...[client.realm, truth].map((realm) => structuredClone(read(realm))));
    const pairs = npcsOf(truth).flatMap((npc) => charactersOf(truth).map((subject) => [npc.uuid, subject.uuid]));
    return [
      ...pairs.filter((pair) => differ(({ api }) => api.get(...pair))).map((pair) => pair.join(" toward ")),
      ...(differ(factionsOf) ? ["the factions"] : []),
    ].map((what) => `disagrees: ${client.user} on ${what}`);
  });
  for (const client of clients) {
    const { realm: truth } = fresh.get(seatOf(client));
    const people = [npcsOf(truth), charactersOf(truth)];
    const read = async (realm) => [...(await readIntrigue(realm, ...people)), ...readPoints(realm, ...people).sort()];
    const [lines, trueLines] = [await read(client.realm), await read(truth)];
    if (!isDeepStrictEqual(lines, trueLines))
      found.push(`disagrees: ${client.user} on ${lines.find((line) => !trueLines.includes(line))}`);
  }
  return [found, fresh];
}

/** Has the referee look at the screen of a GM who has heard every write, if there is one. */
function compareScores({ clients }, { scores }) {
  const gm = clients.find((client) => isGm(client) && client.inbox.length === 0);
  if (gm) scores.compare(gm.realm, charactersOf(gm.realm));
}

const untold = ({ failures, clients }) =>
  failures
    .filter(({ client, isMoot }) => !isMoot && (clients.includes(client) || !client.unfinished))
    .filter(({ client, mark }) => {
      const notices = client.realm.sandbox.notifications.map(({ message }) => message);
      return ![...client.told, ...notices].some((text) => text.includes(mark));
    })
    .map(
      ({ client, mark, operation }) =>
        `untold: ${mark} of ${client.user}${clients.includes(client) ? "" : " (closed)"}, to ${operation.action} ${operation.address?.type ?? operation.key}`,
    );

const notUpgraded = ({ world, deletions }) =>
  [
    ...formerFactions(world)
      .map(([key]) => key)
      .filter((key) => !keysIn(world).includes(key)),
    ...keysIn(world).filter((key) => isOutdated(flagsOf(world, key), FORMAT)),
  ].flatMap((key) => (deletions.isLost(key) ? [] : `not upgraded: ${key}`));

/** Each GM finishes or undoes whatever they are offered. No intent may be left open after that. */
async function unfinished(network, random, count) {
  for (const client of network.clients.filter(isGm)) {
    const { api, inside } = client.realm;
    for (const { id } of inside.unfinishedChanges()) {
      const tell = (error) => client.told.push(inside.errorText(error));
      if (random() >= 0.7) await network.finish(api.undoChange(id)).catch(tell);
      // An Undo that a later change is in the way of leaves the offer open.
      if (inside.unfinishedChanges().some((offer) => offer.id === id))
        await network.finish(inside.finishChange(id)).catch(tell);
      count("unfinished changes at the end");
    }
  }
  await network.rest();
  return openIntents(network.world).map((id) => `left open: ${id}`);
}

/**
 * Takes back every change of the run, newest first. Two changes to many may have reached two people in opposite
 * orders, so what one pass leaves gets another.
 */
async function undoEverything(network, gm, referee, count) {
  for (const client of network.clients.filter((each) => each !== gm)) network.drop(client);
  const refusals = new Map();
  for (let [isMoving, passes] = [true, 0]; isMoving && passes < MOST_PASSES; passes++) {
    isMoving = false;
    // A document that cannot be judged may still hold a change that is in the way of another's Undo.
    for (const id of referee.inForce(keysIn(network.world))) {
      if (!(await network.finish(gm.realm.api.undoChange(id)).catch((error) => void refusals.set(id, error.message))))
        continue;
      count("changes undone at the end");
      isMoving = true;
    }
  }
  return referee.inForce().map((id) => `not undone: ${id} (${refusals.get(id)})`);
}

/** Yields what each of the checks at the end of a run finds. The cheap ones come first. */
async function* judge(network, referee, { seed, sets, random, count }) {
  yield [
    ...(await unfinished(network, random, count)),
    ...unsettled(referee, count),
    ...misreadCards(network.clients.find(isGm).realm, referee, count),
    ...untold(network),
    ...referee.deletions.violations(() => {}),
  ];
  const [disagreed, seats] = await disagreements(network);
  yield [...disagreed, ...notUpgraded(referee), ...referee.scores.countedOnTwoGuests()];
  yield await differencesAfterRestore(network, seats, newWorld(seed, sets[0], { padding: "y" }), count);
  const gm = seats.get("Gamemaster");
  yield [
    ...(await undoEverything(network, gm, referee, count)),
    ...referee.start.differences(count, (key) => referee.deletions.isLost(key)),
    ...misreadCards(gm.realm, referee, () => {}),
    ...referee.deletions.violations(count),
  ];
}

/**
 * Plays one run. With several `sets`, the GMs change between them. `code` stands in for the module's own, to plant a
 * fault, and the run ends early at a violation that matches `symptom`. `rejections` is the weight of the move that has a
 * client's next write rejected.
 */
export async function simulate({ seed, steps, sets = ["unbound"], code = simulatedCode, symptom, rejections = 3 }) {
  const random = seeded(seed);
  const counts = {};
  const count = (name, more = 1) => (counts[name] = (counts[name] ?? 0) + more);
  const world = worldFor(seed, sets[0]);
  const referee = new Referee(world, count);
  const network = new Network(world, { code, random }, (write) => referee.before(write));
  // Nothing moves until all have joined, so each of the active GM's tabs starts the upgrade.
  for (const user of ["Assistant", "Gamemaster", "Gamemaster", "Player1", "Player2"]) await network.join(user);
  for (const client of network.clients.filter(({ user }) => user === "Gamemaster"))
    if (CAMPAIGNS[seed % 3] && random() < 0.5) client.writesLeft = 1 + Math.floor(random() * 2 * MOST_WRITES_LEFT);

  const isOver = (violations) => symptom && violations.some((violation) => symptom.test(violation));
  let step = 0;
  const isSeated = () => step > steps * (1 - SEATED_SHARE);
  const scoring = isAboutPoints(seed) ? 2.5 : 0.4;
  const table = actions(network, { random, count, sets, isSeated, scoring, rejections, asked: referee.scores.asked });
  const total = table.reduce((sum, [weight]) => sum + weight, 0);
  for (; step < steps; step++) {
    if (isOver(referee.violations)) return { violations: referee.violations, counts };
    if (isSeated()) for (const client of network.clients) delete client.writesLeft;
    let left = random() * total;
    await table.find(([weight]) => (left -= weight) < 0)[1]();
    await network.wait(STEP_MS);
    if (step % STEPS_BETWEEN_LOOKS === 0) compareScores(network, referee);
  }

  for (const client of network.clients) client.rejecting = [];
  if (!network.clients.some(isGm)) await network.join("Assistant");
  await network.rest();
  compareScores(network, referee);
  count("failed writes", network.failures.length);
  count("GMs who dropped out at a write", network.dropouts);
  count("overlaps", referee.overlaps);

  const violations = [];
  for await (const found of judge(network, referee, { seed, sets, random, count })) {
    violations.push(...found);
    if (isOver(violations)) break;
  }
  violations.push(...referee.violations, ...network.errors.map((error) => `threw: ${error.stack}`));
  return { violations: [...new Set(violations)], counts };
}
