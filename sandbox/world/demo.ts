import { DOCUMENT_OWNERSHIP_LEVELS, SEATS, TOKEN_DISPOSITIONS, type SystemId } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { Source } from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import type { Store } from "./store.ts";

type Skills = [diplomacy: number, deception: number, intimidation: number, performance: number];

interface Person {
  name: string;
  folder: string;
  skills: Skills;
  about: string;
  /** It sets an Intelligence score in dnd5e, and Perception in pf2e. */
  sharp?: true;
  /** Only Pathfinder has Lores. */
  lores?: { name: string; mod: number }[];
  player?: keyof typeof SEATS;
  /** Named tokens are unlinked. */
  tokens: [column: number, row: number, name?: string][];
}

const FOLDERS = { party: ["Party"], tavern: ["The Gilded Goose"], watch: ["Town Watch", "tavern"] };

const PEOPLE: Record<string, Person> = {
  aria: {
    name: "Aria",
    folder: "party",
    player: "Player1",
    skills: [3, 2, 0, 4],
    // A player may name a Lore in any way, and the second of these gets a slug that does not end in "-lore".
    lores: [
      { name: "Alcohol", mod: 5 },
      { name: "Lore: Cooking", mod: 4 },
    ],
    tokens: [[3, 6]],
    about: "A travelling singer who has never yet paid for a room.",
  },
  borin: {
    name: "Borin",
    folder: "party",
    player: "Player2",
    skills: [0, -1, 4, 0],
    tokens: [[2, 8]],
    about: "A caravan guard of few words, most of them threats.",
  },
  cass: {
    name: "Cass",
    folder: "party",
    player: "Player2",
    skills: [1, 5, 1, 2],
    tokens: [[4, 8]],
    about: "Has three names in this town alone.",
  },
  marta: {
    name: "Marta the Innkeeper",
    folder: "tavern",
    skills: [2, 1, 2, 0],
    tokens: [[2, 4]],
    about: "Keeps the Gilded Goose, and a long memory for unpaid bills.",
  },
  silas: {
    name: "Silas the Fence",
    folder: "tavern",
    skills: [2, 4, 1, 0],
    sharp: true,
    tokens: [[6, 1]],
    about: "Rents the back room and asks no questions.",
  },
  brannoc: {
    name: "Old Brannoc",
    folder: "tavern",
    skills: [1, 0, 0, 3],
    tokens: [[6, 6]],
    about: "Has held the seat by the fire for thirty winters.",
  },
  guard: {
    name: "Guard",
    folder: "watch",
    skills: [0, 0, 3, 0],
    tokens: [
      [5, 9, "Door Guard"],
      [5, 4, "Bar Guard"],
    ],
    about: "Of the town watch, and nearly off duty.",
  },
};

const WALLS = [
  [0, 0, 800, 0],
  [800, 0, 800, 1100],
  [0, 1100, 800, 1100],
  [0, 0, 0, 1100],
  [400, 0, 400, 300],
  [400, 300, 500, 300],
  [600, 300, 800, 300],
];
const DOOR = [500, 300, 600, 300];
const EVENING = 19 * 3600;

const OWN_RULE_SETS: Partial<Record<SystemId, string>> = { dnd5e: "dnd2024", pf2e: "pf2e", sf2e: "pf2e" };

/** What a system calls an NPC or a character, where it has a word of its own. */
const OWN_TYPES: Partial<Record<SystemId, Record<string, string>>> = {
  "cyberpunk-red-core": { npc: "mook" },
  lancer: { character: "pilot" },
};
const typeIn = (system: SystemId, type: string): string => OWN_TYPES[system]?.[type] ?? type;

export const demoId = (stem: string): string => stem.replace(/\W/g, "").padEnd(16, "0").slice(0, 16);

function systemData(system: SystemId, [diplomacy, deception, intimidation, performance]: Skills, sharp = false): Data {
  const skills = { diplomacy, deception, intimidation, performance };
  if (!OWN_RULE_SETS[system]) return { skills };
  if (OWN_RULE_SETS[system] === "pf2e")
    return {
      skills: Object.fromEntries(Object.entries(skills).map(([slug, base]) => [slug, { base }])),
      saves: { will: { value: 5 } },
      perception: { mod: sharp ? 8 : 3 },
    };
  return {
    abilities: { int: { value: sharp ? 17 : 10 } },
    skills: {
      per: { total: diplomacy },
      dec: { total: deception },
      itm: { total: intimidation },
      prf: { total: performance },
    },
  };
}

export function seedPacks(store: Store, system: SystemId): void {
  for (const [pack, name] of Object.entries({ "world.archive": "Archived Abbot", "world.drafts": "Draft Drover" })) {
    const actor = { _id: demoId(name), name, type: typeIn(system, "npc"), system: systemData(system, [1, 1, 1, 1]) };
    store.insert({ type: "Actor", pack }, withDefaults("Actor", actor));
  }
}

/** What a GM of the generic system would set, so that checks use the bonuses on its sheets. */
export function seedSkillPaths(store: Store): void {
  for (const skill of ["deception", "diplomacy", "intimidation", "performance"]) {
    store.settings[`npc-affinity.${skill}Path`] = `system.skills.${skill}`;
  }
}

/** What a GM who plays by that system's own game would have chosen. */
export function seedRuleSet(store: Store, system: SystemId): void {
  if (!OWN_RULE_SETS[system]) return;
  store.settings["npc-affinity.ruleSet"] = OWN_RULE_SETS[system];
  store.settings["npc-affinity.ruleSetOffered"] = true;
}

export function seedDemo(store: Store, system: SystemId): void {
  for (const [key, [name, parent]] of Object.entries(FOLDERS)) {
    store.insert(
      { type: "Folder" },
      withDefaults("Folder", { _id: demoId(key), name, type: "Actor", folder: parent ? demoId(parent) : null }),
    );
  }

  const tokens: Source[] = [];
  for (const [key, person] of Object.entries(PEOPLE)) {
    const { name, player } = person;
    const img = `sandbox/art/${key}.svg`;
    const prototypeToken = {
      name,
      texture: { src: img },
      actorLink: person.tokens.length === 1,
      disposition: player ? TOKEN_DISPOSITIONS.FRIENDLY : TOKEN_DISPOSITIONS.NEUTRAL,
    };
    const { LIMITED, OWNER } = DOCUMENT_OWNERSHIP_LEVELS;
    const actor = withDefaults("Actor", {
      _id: demoId(key),
      name,
      img,
      type: typeIn(system, player ? "character" : "npc"),
      folder: demoId(person.folder),
      system: {
        ...systemData(system, person.skills, person.sharp),
        ...(OWN_RULE_SETS[system] === "pf2e" && person.lores && { lores: person.lores }),
        details: { biography: { value: person.about } },
      },
      ownership: { default: LIMITED, ...(player && { [SEATS[player]._id]: OWNER }) },
      prototypeToken,
    });
    store.insert({ type: "Actor" }, actor);
    const user = player && store.table({ type: "User" }).get(SEATS[player]._id);
    if (user) user.character ??= actor._id;
    for (const [column, row, alias = name] of person.tokens) {
      const place = { _id: demoId(`token${alias}`), name: alias, actorId: actor._id, x: column * 100, y: row * 100 };
      tokens.push(withDefaults("Token", { ...prototypeToken, ...place }));
    }
  }

  const walls = WALLS.map((c, index) => withDefaults("Wall", { _id: demoId(`wall${index}`), c }));
  walls.push(withDefaults("Wall", { _id: demoId("door"), c: DOOR, door: 1 }));
  const scene = {
    _id: demoId("scene"),
    name: "The Gilded Goose",
    active: true,
    background: { src: "sandbox/art/tavern.svg" },
  };
  store.insert({ type: "Scene" }, withDefaults("Scene", { ...scene, tokens, walls }));
  store.settings["core.time"] = EVENING;
  // The demo is a world that a GM has opened before.
  store.settings["npc-affinity.handedOver"] = true;
}
