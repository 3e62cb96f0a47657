import { DEFAULT_TOKEN, DOCUMENT_OWNERSHIP_LEVELS, TOKEN_DISPLAY_MODES, TOKEN_DISPOSITIONS } from "./constants.ts";
import { applyChanges, deepClone, type Data } from "./objects.ts";
import type { DocumentName, Source } from "./protocol.ts";

const TOKEN = {
  actorLink: false,
  displayName: TOKEN_DISPLAY_MODES.NONE,
  disposition: TOKEN_DISPOSITIONS.HOSTILE,
  width: 1,
  height: 1,
  texture: { src: DEFAULT_TOKEN },
};

const DEFAULTS: Record<DocumentName, Data> = {
  Actor: {
    name: "",
    type: "",
    img: DEFAULT_TOKEN,
    system: {},
    items: [],
    effects: [],
    folder: null,
    sort: 0,
    ownership: { default: 0 },
    prototypeToken: { name: "", ...TOKEN },
  },
  ChatMessage: {
    type: "base",
    system: {},
    style: 0,
    author: null,
    timestamp: null,
    flavor: "",
    content: "",
    sound: null,
    speaker: { scene: null, token: null, actor: null, alias: "" },
    whisper: [],
    blind: false,
    rolls: [],
  },
  Combat: { scene: null, active: false, round: 0, turn: null, combatants: [] },
  Folder: { name: "", type: "", folder: null, sort: 0, color: null },
  JournalEntry: { name: "", pages: [], categories: [], folder: null, sort: 0, ownership: { default: 0 } },
  JournalEntryPage: {
    name: "",
    type: "text",
    system: {},
    title: { show: true, level: 1 },
    image: {},
    text: { format: 1 },
    src: null,
    sort: 0,
    ownership: { default: DOCUMENT_OWNERSHIP_LEVELS.INHERIT },
  },
  Macro: { name: "", type: "chat", scope: "global", command: "", img: "", ownership: { default: 0 } },
  Scene: {
    name: "",
    active: false,
    navigation: true,
    navName: "",
    width: 800,
    height: 1100,
    grid: { size: 100 },
    background: { src: null },
    ownership: { default: 0 },
    tokens: [],
    walls: [],
  },
  Token: {
    ...TOKEN,
    name: "",
    actorId: null,
    delta: { flags: {}, system: {} },
    x: 0,
    y: 0,
    elevation: 0,
    shape: 4,
    hidden: false,
    level: null,
  },
  User: { name: "", role: 1, character: null },
  Wall: { c: [0, 0, 0, 0], sight: 20, move: 20, door: 0, ds: 0 },
};

/** Drops the keys that a document of this type does not have, as a schema does. */
export function knownFields(type: DocumentName, data: Data): Data {
  const known = (key: string): boolean => key === "_id" || key === "flags" || key in DEFAULTS[type];
  return Object.fromEntries(Object.entries(data).filter(([key]) => known(key.replace(/^==/, ""))));
}

export const withDefaults = (type: DocumentName, data: Data): Source =>
  applyChanges({ _id: null, ...deepClone(DEFAULTS[type]), flags: {} }, knownFields(type, data)) as unknown as Source;

/** An unlinked token's actor: the delta over the base actor, key by key. A null field of the delta overrides nothing. */
export function applyDelta(base: Source, delta: Data): Source {
  const overrides = Object.entries(delta).filter(([key, value]) => key !== "_id" && value !== null);
  return applyChanges(deepClone(base), Object.fromEntries(overrides));
}

export function ownershipLevel(source: Data | undefined, userId: string): number {
  const ownership = source?.ownership as Record<string, number> | undefined;
  const level = ownership?.[userId];
  return level === undefined || level < 0 ? (ownership?.default ?? 0) : level;
}

/** A page that says nothing of a user, or says to inherit, gives what its entry gives. */
export function pageLevel(page: Data | undefined, entry: Data | undefined, userId: string): number {
  const ownership = page?.ownership as Record<string, number> | undefined;
  const level = ownership?.[userId] ?? ownership?.default ?? DOCUMENT_OWNERSHIP_LEVELS.INHERIT;
  return level === DOCUMENT_OWNERSHIP_LEVELS.INHERIT ? ownershipLevel(entry, userId) : level;
}
