import {
  CHAT_MESSAGE_STYLES,
  DEFAULT_TOKEN,
  DOCUMENT_OWNERSHIP_LEVELS,
  IMAGE_FILE_EXTENSIONS,
  TOKEN_DISPLAY_MODES,
  TOKEN_DISPOSITIONS,
  USER_ROLES,
  WALL_DOOR_STATES,
} from "../common/constants.ts";
import {
  deepClone,
  diffObject,
  expandObject,
  getProperty,
  isEmpty,
  mergeObject,
  type Data,
} from "../common/objects.ts";
import { strict } from "../common/strict.ts";
import { escapeHTML, randomID, unescapeHTML } from "../common/text.ts";
import { canvas, testCollision, Token } from "./canvas.ts";
import { chat } from "./chat.ts";
import { documentClasses } from "./collections.ts";
import { fromUuid, fromUuidSync } from "./compendium.ts";
import { controls } from "./controls.ts";
import { Roll } from "./dice/roll.ts";
import { Dice, Die, NumericTerm, OperatorTerm } from "./dice/terms.ts";
import { Actor } from "./documents/actor.ts";
import { Adventure } from "./documents/adventure.ts";
import { ChatMessage } from "./documents/chat-message.ts";
import { JournalEntry, JournalEntryPage } from "./documents/journal.ts";
import { Scene } from "./documents/scene.ts";
import { Combat, Folder, Macro, User, WallDocument } from "./documents/small.ts";
import { TokenDocument } from "./documents/token.ts";
import { textEditorConfig } from "./enrichers.ts";
import { game } from "./game.ts";
import { registerHelpers } from "./handlebars.ts";
import { Hooks } from "./hooks.ts";
import { host, session } from "./host.ts";
import { modes } from "./modes.ts";
import { notifications } from "./notifications.ts";
import { ForcedDeletion, ForcedReplacement } from "./operators.ts";

export const ui = strict("ui", {
  notifications,
  chat,
  actors: undefined as object | undefined,
  journal: undefined as object | undefined,
  controls: undefined as object | undefined,
  windows: {} as Data,
});

/** The sheets that are registered for each type of actor, by id. */
export const sheetClasses: Record<string, Record<string, { cls: object }>> = {};

export function installGlobals(global: object, SystemActor: typeof Actor, systemConfig: object = {}): void {
  const shared = { ChatMessage, Combat, Folder, JournalEntry, JournalEntryPage, Macro, Scene, User };
  Object.assign(documentClasses, shared, { Actor: SystemActor, Token: TokenDocument, Wall: WallDocument });
  const documents = { ...shared, Actor, Adventure, TokenDocument, WallDocument };

  const CONST = strict("CONST", {
    DEFAULT_TOKEN,
    CHAT_MESSAGE_STYLES,
    DOCUMENT_OWNERSHIP_LEVELS,
    IMAGE_FILE_EXTENSIONS,
    TOKEN_DISPLAY_MODES,
    TOKEN_DISPOSITIONS,
    USER_ROLES,
    WALL_DOOR_STATES,
  });
  const typeLabels = Object.fromEntries(SystemActor.TYPES.map((type) => [type, `TYPES.Actor.${type}`]));
  const CONFIG = strict("CONFIG", {
    ...systemConfig,
    Actor: { documentClass: SystemActor, sheetClasses, typeLabels },
    ChatMessage: { documentClass: ChatMessage, ...(session.core >= 14 && { modes: modes() }) },
    Dice: Object.assign(Dice, { rolls: Roll.classes }, session.core < 14 && { rollModes: modes() }),
    TextEditor: textEditorConfig,
    Canvas: strict("CONFIG.Canvas", { polygonBackends: { sight: { testCollision } } }),
  });
  const foundry = strict("foundry", {
    CONST,
    data: strict("foundry.data", session.core >= 14 ? { operators: { ForcedDeletion, ForcedReplacement } } : {}),
    documents: strict("foundry.documents", { ...documents }),
    helpers: strict("foundry.helpers", { interaction: { KeyboardManager: { MODIFIER_KEYS: { SHIFT: "Shift" } } } }),
    canvas: strict("foundry.canvas", { placeables: { Token } }),
    dice: strict("foundry.dice", { Roll, terms: { Die, NumericTerm, OperatorTerm } }),
    applications: strict("foundry.applications", { ...host.applications }),
    utils: strict("foundry.utils", {
      deepClone,
      diffObject,
      escapeHTML,
      expandObject,
      fromUuid,
      fromUuidSync,
      getProperty,
      isEmpty,
      mergeObject,
      randomID,
      readTextFromFile: host.readFile,
      saveDataToFile: host.saveFile,
      unescapeHTML,
    }),
  });

  registerHelpers(host.handlebars);
  Object.assign(global, documents, {
    game,
    ui,
    canvas,
    foundry,
    CONFIG,
    CONST,
    Hooks,
    Roll,
    fromUuid,
    fromUuidSync,
    Handlebars: host.handlebars,
    sandbox: controls,
  });
}
