// What the table does with tracks, points, memberships and goal clocks, and what each user can then read of them.
import { keyOf } from "./stored.js";

const TRUST = {
  name: "Trust",
  floor: -2,
  ceiling: 6,
  shown: "points",
  ranks: [
    { at: -1, attitude: "dislike" },
    { at: 0, leastGain: "moderate" },
    { at: 2, name: "Confidant", attitude: "helpful", leastLoss: "moderate" },
  ],
};
const TRACKS = ["reputation", "renown", "status", TRUST, TRUST];
const AMOUNTS = [-5, -2, -1, 1, 1, 2, 5, 5];
/** The only totals that a GM types. Typing one takes no reason, so this is how the referee knows what was asked for. */
export const TYPED_TOTALS = [0, 3];
const DELAY = 60;

const factionsOf = ({ game, inside }) => inside.factions().flatMap(({ id }) => game.journal.get(id) ?? []);

/**
 * Each move takes a GM's realm, an NPC and a character, and gives a name to count it under and the work, or nothing.
 * Every award gets a reason of its own, under which `asked` has what the GM asked for.
 */
export function pointsMoves({ pick, random, asked, npcsOf, charactersOf }) {
  const holdersIn = (realm) => [...factionsOf(realm), ...npcsOf(realm)].filter(realm.inside.trackOf);

  function setTrack(realm, npc) {
    const faction = random() < 0.5 && pick(factionsOf(realm));
    const track = pick(TRACKS);
    const names = [`tracks set: ${track.name ?? track}`, `tracks set on ${faction ? "factions" : "NPCs"}`];
    return [names, realm.api.setTrack(faction || npc, track)];
  }

  /** Makes a move that needs a track. While few have one, it often gives one instead. */
  const onTrack = (move) => (realm, npc, character) => {
    const holders = holdersIn(realm);
    return random() * 2 < holders.length ? move(realm, pick(holders), character, npc) : setTrack(realm, npc);
  };

  function editTrack({ api, inside }, holder) {
    if (random() < 0.3) return ["tracks removed", api.setTrack(holder, null)];
    const narrow = ({ ranks }) => ({ floor: -1, ceiling: 3, ranks: ranks.filter(({ at }) => at >= -1 && at <= 3) });
    const show = () => ({ shown: pick(["rank", "points"]) });
    return ["tracks edited", inside.editTrack(holder, pick([narrow, narrow, show, ({ pool }) => ({ pool: !pool })]))];
  }

  function ask(holder, more) {
    const sized = random() < 0.5;
    const award = { points: pick(sized && random() < 0.5 ? [-1, 1] : AMOUNTS), ...(sized && { sized }) };
    const reason = `Errand ${asked.size + 1}`;
    asked.set(reason, { ...award, holder: keyOf(holder), ...more });
    return { award, reason };
  }

  function addPoints(realm, holder, character) {
    const { api, inside } = realm;
    const aliases = charactersOf(realm).flatMap((of) => inside.aliasesOf(of).map(({ name }) => ({ alias: name, of })));
    const earner = pick(["party", character, pick(aliases) ?? character, pick(aliases) ?? character]);
    const { award, reason } = ask(holder, { earners: earner === "party" ? Infinity : 1 });
    const whose = inside.trackOf(holder).pool ? "pools" : earner.alias ? "aliases" : "characters";
    const names = [`points added to ${whose}`, `points added: ${award.sized ? "sized" : "plain"}`];
    return [names, api.addPoints(holder, earner, award.points, { sized: award.sized, reason })];
  }

  const typeTotal = ({ inside }, holder, character) => [
    "totals typed",
    inside.setPoints(holder, [keyOf(character)], pick(TYPED_TOTALS)),
  ];

  function deed(realm, holder, character, npc) {
    const doers = [...new Set([character, pick(charactersOf(realm))])].map(keyOf);
    const delay = pick([0, DELAY, DELAY]);
    const { award, reason } = ask(holder, { earners: doers.length, delay });
    const effects = [{ who: keyOf(holder), steps: pick([null, null, -1, 1]), award, delay }];
    if (random() < 0.5) effects.push({ who: keyOf(npc), steps: pick([-1, 1]), delay: 0 });
    return ["deeds with points", realm.inside.recordDeed({ doers, text: reason, effects })];
  }

  /** Lets time pass until some news with points is due, and applies it. */
  function news(realm, ...people) {
    const { game, inside } = realm;
    const effect = pick(inside.pendingDelayedEffects().filter(({ award }) => award));
    if (!effect) return onTrack(deed)(realm, ...people);
    const waited = Promise.resolve(effect.isDue || game.time.advance(effect.due - game.time.worldTime));
    return ["news with points", waited.then(() => inside.resolveDelayedEffect(effect.id, true))];
  }

  function countAnyway(realm, ...people) {
    const { inside } = realm;
    const open = pick(holdersIn(realm).flatMap((holder) => inside.uncountedOn(holder).map((id) => [holder, id])));
    return open ? ["deeds counted anyway", inside.countAnyway(...open)] : onTrack(addPoints)(realm, ...people);
  }

  function membership(realm, _npc, character) {
    const { api, inside } = realm;
    const member = pick(charactersOf(realm).filter((each) => inside.membershipsOf(each).length > 0));
    if (member && random() < 0.5)
      return ["characters who left", inside.leave(member, pick(inside.membershipsOf(member)))];
    const name = pick(inside.factions())?.name ?? "Ferrymen";
    return ["characters who joined", api.joinFaction(character, name, { secret: random() < 0.3 })];
  }

  function goalClock(realm) {
    const faction = pick(factionsOf(realm));
    const parts = pick([{ size: pick([4, 6, 8]) }, { filled: pick([1, 5, 8]) }, { filled: pick([2, 7]) }, null]);
    return faction && ["goal clocks changed", realm.inside.saveGoalClock(faction, parts)];
  }

  const onTracks = [editTrack, editTrack, addPoints, addPoints, addPoints, addPoints, typeTotal, deed, deed].map(
    onTrack,
  );
  return {
    all: [setTrack, ...onTracks, news, news, countAnyway, countAnyway, membership, membership, goalClock, goalClock],
    toMany: [onTrack(deed), news],
  };
}

/** Gives all that a user reads of tracks, memberships, goal clocks and influence, as a line for each thing that is asked. */
export function readPoints({ api, game, inside }, npcs, characters) {
  const holders = [...npcs.map(keyOf), ...factionsOf({ game, inside }).map(keyOf)];
  const { id, round } = inside.runningEncounter() ?? {};
  const lines = [["encounter", id, round, inside.encounterGuests().map(({ npc, as }) => [keyOf(npc), as])]];
  const people = characters.map((each) => game.actors.get(each.id));
  for (const key of holders) {
    const doc = inside.personOrFactionAt(key);
    if (!doc) continue;
    lines.push([key, people.map((each) => [each.id, api.points(doc, each)]).sort()]);
    if (!game.user.isGM) continue;
    const profile = inside.profileOf(doc).toSorted((a, b) => a.id.localeCompare(b.id));
    lines.push([key, inside.trackOf(doc), inside.goalClockOf(doc), profile, inside.influencePointsOf(doc)]);
  }
  for (const each of people) lines.push([each.id, inside.membershipsOf(each)]);
  return lines.map((line) => JSON.stringify(line));
}
