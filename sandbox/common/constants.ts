export const TOKEN_DISPOSITIONS = { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 } as const;
export const TOKEN_DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 } as const;
export const CHAT_MESSAGE_STYLES = { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 } as const;
export const DOCUMENT_OWNERSHIP_LEVELS = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 } as const;
export const USER_ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 } as const;
export const WALL_DOOR_STATES = { CLOSED: 0, OPEN: 1, LOCKED: 2 } as const;
export const DEFAULT_TOKEN = "icons/svg/mystery-man.svg";
export const IMAGE_FILE_EXTENSIONS = {
  apng: "image/apng",
  avif: "image/avif",
  bmp: "image/bmp",
  gif: "image/gif",
  jpeg: "image/jpeg",
  jpg: "image/jpeg",
  png: "image/png",
  svg: "image/svg+xml",
  tiff: "image/tiff",
  webp: "image/webp",
} as const;

export const SEATS = {
  Gamemaster: { _id: "userGamemaster00", role: USER_ROLES.GAMEMASTER },
  Assistant: { _id: "userAssistant000", role: USER_ROLES.ASSISTANT },
  Player1: { _id: "userPlayer100000", role: USER_ROLES.PLAYER },
  Player2: { _id: "userPlayer200000", role: USER_ROLES.PLAYER },
} as const;

export const SYSTEM_IDS = ["generic", "dnd5e", "pf2e", "sf2e", "wfrp4e", "cyberpunk-red-core", "lancer"] as const;
export type SystemId = (typeof SYSTEM_IDS)[number];

export const ACTOR_PACKS = {
  "world.archive": { label: "Archive", locked: true },
  "world.drafts": { label: "Drafts", locked: false },
} as const;

/** The world setting in which a GM's changes to a pack's lock and ownership are kept. */
export const PACK_SETTING = "core.compendiumConfiguration";
export const DEFAULT_LEVEL = "defaultLevel0000";
