// A seeded evening at a table with a bad network. The same seed always plays the same way.
import { World } from "../world/headless.js";
import { breathe, Network } from "./network.js";
import { Referee } from "./referee.js";

const MODULE = "npc-affinity";
const DEGREES = ["enraged", "hostile", "dislike", "negative", "neutral", "positive", "friendly", "helpful", "devoted"];
const SKILLS = ["deception", "diplomacy", "intimidation", "performance"];
const JUMPS = [1, 60, 299, 300, 3600, 86_400, 40 * 365 * 86_400];
const MOST_NPCS = 8;

/** Mulberry32. */
function seeded(seed) {
  return () => {
    let value = (seed = (seed + 0x6d2b79f5) | 0);
    value = Math.imul(value ^ (value >>> 15), value | 1);
    value ^= value + Math.imul(value ^ (value >>> 7), value | 61);
    return ((value ^ (value >>> 14)) >>> 0) / 2 ** 32;
  };
}

const isGm = ({ realm }) => realm.game.user.isGM;
const charactersOf = ({ game }) => game.actors.filter(({ type }) => type === "character");
const npcsOf = ({ game }) => [
  ...game.actors.filter(({ type }) => type === "npc"),
  ...game.scenes.contents[0].tokens.filter((token) => !token.actorLink && token.actor).map(({ actor }) => actor),
];

/** What can happen, each with its weight. */
function happenings(network, pick, random) {
  const act = (client, work) =>
    client &&
    void Promise.resolve(client.realm)
      .then(work)
      .catch(({ message }) => client.told.push(message));
  const byGm = (work) => () =>
    act(pick(network.clients.filter(isGm)), (realm) => work(realm, pick(npcsOf(realm)), pick(charactersOf(realm))));
  const roll = (client) =>
    act(client, (realm) => {
      const goal = pick(["improve", "improve", "worsen", "other"]);
      const about = goal !== "other" && random() < 0.2 ? pick(charactersOf(realm)) : null;
      const roller = pick(charactersOf(realm).filter(({ isOwner }) => isOwner));
      return realm.api.check(pick(npcsOf(realm)), roller, { skill: pick(SKILLS), goal, about, bonus: pick([0, 4, 9]) });
    });

  async function move() {
    // Each client's line has its own speed, so some lag far behind.
    for (const client of network.clients.filter(() => random() < 0.6)) {
      while (client.outbox.length > 0 && random() < 0.7) network.upload(client);
      while (client.inbox.length > 0 && random() < 0.85) await network.download(client);
    }
  }

  return [
    [40, move],
    [20, () => roll(pick(network.clients.filter((client) => !isGm(client))))],
    [2, () => roll(pick(network.clients.filter(isGm)))],
    [7, byGm(({ api }, npc, subject) => api.set(npc, subject, pick(DEGREES), { temporary: random() < 0.5 }))],
    [6, byGm(({ api }, npc, subject) => api.undo(npc, subject))],
    [
      5,
      byGm(({ api }, npc, subject) =>
        api[pick(["outOfSight", "revealLie", "endConversation", "interact", "rollChemistry", "rollAffinity"])](
          npc,
          subject,
        ),
      ),
    ],
    [1, byGm(({ api }, npc) => api.setDefault(npc, pick(DEGREES)))],
    [5, byGm(({ game }) => game.time.advance(pick(JUMPS) * pick([1, 1, -1])))],
    [1, byGm((realm, npc) => npcsOf(realm).length < MOST_NPCS && !npc.isToken && npc.clone({}, { save: true }))],
    [0.7, byGm((realm, npc) => npcsOf(realm).length > 4 && !npc.isToken && npc.delete())],
    [0.3, byGm(async (realm, _npc, character) => (await character.clone({}, { save: true })) && character.delete())],
    [3, () => (pick(network.clients).rejecting += 1)],
    [
      2,
      () =>
        network.clients
          .filter(({ realm }) => realm.game.user.isActiveGM)
          .slice(0, 1)
          .forEach((client) => network.drop(client)),
    ],
    [3, () => network.clients.filter(isGm).length < 3 && network.join(pick(["Gamemaster", "Gamemaster", "Assistant"]))],
  ];
}

/** Every client holds the same standings as one that has only just read the world. */
function disagreements(clients, fresh) {
  return clients.flatMap(({ user, realm }) =>
    npcsOf(realm).flatMap((npc) =>
      charactersOf(realm).flatMap((subject) => {
        const [seen, truth] = [realm, fresh].map(({ api }) => api.get(npc.uuid, subject.uuid));
        const agrees = realm.game.user.isGM
          ? JSON.stringify(seen) === JSON.stringify(truth)
          : seen?.degree === (subject.isOwner ? truth.degree : undefined);
        return agrees ? [] : `disagrees: ${user} on ${npc.uuid} toward ${subject.uuid}`;
      }),
    ),
  );
}

/** Every roll has been settled, and one that its card calls applied was written. */
function auditCards({ game }, referee, counts) {
  return game.messages.contents.flatMap(({ id, flags }) => {
    const [npc] = flags[MODULE]?.check?.[0].npcs ?? [];
    if (!npc) return [];
    const status = flags[MODULE].results?.[npc]?.[0].status ?? "unsettled";
    counts[status] = (counts[status] ?? 0) + 1;
    if (status === "applied") return referee.applications(npc, id.slice(-8)).length > 0 ? [] : `never applied: ${id}`;
    return status === "refused" ? [] : `${status}: ${id}`;
  });
}

const untold = ({ failures }) =>
  failures
    .filter(
      ({ client, mark }) =>
        ![...client.told, ...client.realm.sandbox.notifications.map(({ message }) => message)].some((text) =>
          text.includes(mark),
        ),
    )
    .map(({ client, mark }) => `untold: ${mark} of ${client.user}`);

/** Plays one run. `code` stands in for the module's own, to plant a fault. */
export async function simulate({ seed, steps, code }) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  let ticks = 0;
  const newId = () => `${++ticks}`.padStart(16, "x");
  const world = new World({ demo: true, core: seed % 2 ? 13 : 14, newId, now: () => ++ticks });
  Object.assign(world.store.settings, { [`${MODULE}.hold`]: "none", [`${MODULE}.playersSee`]: "degree" });
  const referee = new Referee(world);
  const network = new Network(world, { code, random }, (write) => referee.before(write));
  for (const user of ["Gamemaster", "Assistant", "Player1", "Player2"]) await network.join(user);

  const table = happenings(network, pick, random);
  const total = table.reduce((sum, [weight]) => sum + weight, 0);
  for (let step = 0; step < steps; step++) {
    let left = random() * total;
    await table.find(([weight]) => (left -= weight) < 0)[1]();
    await breathe();
  }

  for (const client of network.clients) client.rejecting = 0;
  await network.drain();
  await network.join("Assistant");
  await network.drain();
  const { realm: fresh } = await network.join("Gamemaster");
  await network.drain();
  const counts = { failedWrites: network.failures.length, overlaps: referee.overlaps };
  const violations = [
    ...referee.violations,
    ...disagreements(network.clients, fresh),
    ...auditCards(fresh, referee, counts),
    ...untold(network),
    ...network.errors.map((error) => `threw: ${error.stack}`),
  ];
  return { violations, counts };
}
