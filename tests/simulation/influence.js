// What the table does in an influence encounter.
import { keyOf } from "./stored.js";

const BLOCKS = [
  `Discovery DC 10 Perception, DC 12 Society
Influence Skills DC 9 Diplomacy (praising her cellar), DC 12 Deception, DC 15 Intimidation
Influence 2 She shares a rumour.
Resistances She hates flattery, which increases the DC by 2.
Weaknesses Asking after her son reduces the DC by 2.
Penalty A threat ends the talk a round early.`,
  `Discovery DC 14 Perception
Influence Skills DC 11 Diplomacy, DC 13 Performance (a sea song)
Influence 3 He lends his boat.`,
];
const SKILLS = ["Diplomacy", "Deception", "Perception"];
const GRADES = ["criticalSuccess", "success", "success", "failure", "criticalFailure", "criticalFailure"];
const FALSEHOODS = [
  { type: "influence", name: "Athletics", text: "lifting kegs" },
  { type: "bias", name: "", text: "Loves cats" },
];
/** A GM clicks on one of this many latest attempts. */
const CARDS_IN_VIEW = 6;

/** How a character rolls a skill from their sheet, in each game system that the sandbox has sheets for. */
const SHEET_ROLLS = {
  pf2e: (actor, skill) => (actor.skills[skill.toLowerCase()] ?? actor.perception).roll({ skipDialog: true }),
  dnd5e: (actor, skill) =>
    actor.rollSkill({ skill: { Diplomacy: "per", Deception: "dec", Perception: "prc" }[skill] }, { configure: false }),
};

/** Each move takes a realm, an NPC and a character, and gives a name to count it under and the work, or nothing. */
export function influenceMoves({ pick, random, npcsOf }) {
  const anyGuest = ({ inside }) => pick(inside.encounterGuests());

  function saveEncounter(realm, npc) {
    const { inside } = realm;
    const present = inside.encounterGuests().map((guest) => guest.npc);
    const guests = [pick(present) ?? npc, ...(random() < 0.6 ? [pick(npcsOf(realm))] : [])];
    const restarted = guests.filter(() => random() < 0.5);
    const plan = { guests, restarted, rounds: pick([2, 4]), seconds: pick([60, 900]), tellsNames: random() < 0.5 };
    return [inside.runningEncounter() ? "encounters edited" : "encounters started", inside.saveEncounter(plan)];
  }

  /** Makes a move that needs a guest. While there is none, it invites some instead. */
  const inEncounter = (move) => (realm, npc) => {
    const guest = anyGuest(realm);
    return guest ? move(realm, guest.npc) : saveEncounter(realm, npc);
  };

  function saveProfile({ inside }, npc) {
    const line = pick(inside.profileOf(npc));
    if (line && random() < 0.4) return ["profile lines removed", inside.saveProfile(npc, [], [line.id])];
    return ["profiles saved", inside.paste(npc, pick(BLOCKS))];
  }

  function moveRound({ inside }) {
    const { round, rounds } = inside.runningEncounter();
    return ["rounds moved", inside.moveRound(round < rounds ? 1 : -1)];
  }

  const end = ({ inside }) => ["encounters ended", inside.endEncounter()];

  /** Ends the encounter and takes that back. Any later change to the encounter would be in the way of the Undo. */
  function endTooSoon({ api, inside }) {
    const names = ["encounters ended", "undone: encounterEnded"];
    const undone = inside.endEncounter().then(({ id }) => api.undoChange(id).then(() => id));
    return random() < 0.5 ? [names, undone] : [[...names, "redone: encounterEnded"], undone.then(api.redoChange)];
  }

  const correct = ({ inside }, npc) => ["influence corrected", inside.correctInfluence(npc, pick([-1, 1, 1]))];

  /** Does what the GM's card offers for one of the latest attempts, which is most often to apply it. */
  function clickCard(realm, guest) {
    const { game, inside } = realm;
    const isOpen = (each) => inside.attemptStatus(each, inside.trustedAttemptOn(each)) !== "applied";
    const message = pick(game.messages.filter(inside.trustedAttemptOn).filter(isOpen).slice(-CARDS_IN_VIEW));
    if (!message) return saveProfile(realm, guest);
    const card = inside.trustedAttemptOn(message);
    const npc = inside.personOnAttempt(card.npc);
    const earlier = npc && inside.eventReplacedBy(message, card, npc);
    if (card.declined) return ["attempts reopened", inside.editAttempt(message, { declined: undefined })];
    if (!npc || (!earlier && npc !== guest && random() < 0.2))
      return ["guests named on cards", inside.editAttempt(message, { npc: keyOf(guest) })];
    if (random() < 0.05) return ["attempts declined", inside.editAttempt(message, { declined: true })];

    const profile = inside.profileOf(npc);
    if (profile.length === 0 && random() < 0.5) return saveProfile(realm, npc);
    const choices = { adjustments: profile.filter(() => random() < 0.3).map(({ id }) => id) };
    if (!inside.judgeAttempt(message, card, npc, choices).grade || random() < 0.3) choices.grade = pick(GRADES);
    if (random() < 0.2) choices.use = "discovery";
    const { use, grade } = inside.judgeAttempt(message, card, npc, choices);
    const lines = inside.discoverableLines(npc, 2, earlier?.attempt.change).map(({ id }) => id);
    const names = [`attempts applied: ${use}`];
    if (!choices.grade) names.push("attempts graded by their dice");
    if (card.rerolls) names.push("rerolls applied");
    // A click that is repeated before the card is drawn again applies the card a second time.
    const apply = () => inside.applyAttempt(message, { ...choices, grade }, { lines, falsehood: pick(FALSEHOODS) });
    return [names, random() < 0.1 ? apply().then(apply) : apply()];
  }

  /** A player's move: an attempt from the room's buttons or from their sheet, or a reroll of their last one. */
  function attempt(realm, _npc, character) {
    const { game, inside } = realm;
    const guest = anyGuest(realm);
    if (!guest) return undefined;
    const last = game.messages.filter((each) => each.isAuthor && inside.trustedAttemptOn(each)).at(-1);
    if (last?.flags.pf2e?.context?.isReroll === false && random() < 0.5)
      return ["attempts rerolled", game.pf2e.Check.rerollFromMessage(last)];
    const skill = pick(SKILLS);
    if (!SHEET_ROLLS[game.system.id] || random() < 0.5) {
      const use = skill === "Perception" ? "discovery" : "influence";
      return ["attempts from the room", inside.rollAttempt(character, guest, { skill: [skill], use })];
    }
    if (random() < 0.7) inside.addressGuest(guest.npc);
    return ["attempts from sheets", SHEET_ROLLS[game.system.id](character, skill)];
  }

  return {
    running: [saveEncounter, ...[saveProfile, moveRound, correct, correct, end, endTooSoon].map(inEncounter)],
    toMany: [saveEncounter, inEncounter(end)],
    clicks: [inEncounter(clickCard)],
    attempts: [attempt],
  };
}
