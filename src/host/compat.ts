// Holds the differences between Foundry v13 and v14, and wraps Foundry calls that the pinned type declarations lack or
// get wrong.
import type { MenuEntry } from "./declarations.ts";
import { peek } from "./unknown-values.ts";

const isV14 = (): boolean => game.release.generation >= 14;

export type RollVisibility = "public" | "gm" | "blind" | "self";

/** Gives the roll visibility that this user has chosen in the chat log. */
export function chosenRollVisibility(): RollVisibility {
  const mode = String(game.settings.get("core", (isV14() ? "messageMode" : "rollMode") as "rollMode"));
  return (["gm", "blind", "self"] as const).find((visibility) => mode.startsWith(visibility)) ?? "public";
}

/** Gives the option of `Roll#toMessage` that sets a visibility. */
export function rollVisibilityOption(visibility: RollVisibility): { rollMode?: `${RollVisibility}roll` } {
  return isV14() ? ({ messageMode: visibility } as object) : { rollMode: `${visibility}roll` };
}

/** Rolls a formula. Foundry may ask a user who rolls real dice to type in their faces, which a blind roll must not do. */
export const evaluateRoll = (formula: string, visibility: RollVisibility): Promise<Roll.Evaluated<Roll>> =>
  new Roll(formula).evaluate({ allowInteractive: visibility !== "blind" });

const LINE_ENDS = /<br\b[^>]*>|<\/(p|div|pre|li|h[1-6]|blockquote|td|th)>/gi;

/**
 * Gives a chat line as plain text. The v14 chat input is an editor, and sends HTML. A pasted line keeps its markup, so it
 * may be `<p dir="ltr">`, a heading or a block of code, and may bring spaces that have no width.
 */
export function typedText(message: string): string {
  if (!isV14() || !message.startsWith("<")) return message;
  const { body } = new DOMParser().parseFromString(message.replace(LINE_ENDS, " $&"), "text/html");
  return body.textContent.replace(/[\u200b\u2060]/g, "");
}

/** Builds an entry for a context menu, in the shape that this version of Foundry takes. */
export function menuEntry(
  label: string,
  icon: string,
  visible: (element: HTMLElement) => boolean,
  act: (element: HTMLElement) => void,
): MenuEntry {
  const v13 = { name: label, icon: `<i class="${icon}"></i>`, condition: visible, callback: act };
  const onClick = (_event: Event, element: HTMLElement): void => act(element);
  return (isV14() ? { label, icon, visible, onClick } : v13) as unknown as MenuEntry;
}

/** Adds to a V2 sheet's header menu. `onClick` is documented for v14 only; an action works on both. */
export function addHeaderControl(
  app: foundry.applications.api.ApplicationV2.Any,
  controls: unknown,
  entry: foundry.applications.api.ApplicationV2.HeaderControlsEntry,
  act: () => void,
): void {
  if (!isV14()) app.options.actions[entry.action] = act;
  (controls as object[]).push(isV14() ? { ...entry, onClick: act } : entry);
}

/** Opens the token HUD on a token. The v13 declarations have none of the HUD's own members. */
export const bindHud = (hud: object, token: Token.Implementation): Promise<void> =>
  (hud as { bind(token: Token.Implementation): Promise<void> }).bind(token);

type Application = foundry.applications.api.ApplicationV2.Any;

/** What v14 adds to an application. */
interface DetachableApplication extends Application {
  parent: Application | null;
  renderChild<Child extends Application>(child: Child, options?: object): Promise<Child>;
}

/** Gives the application that the user is working in, if v14 has detached it into a browser window of its own. */
export function focusedDetachedApplication(): DetachableApplication | undefined {
  const page = isV14() && peek(foundry.applications, "detached", "focused", "document");
  if (!page || page === document) return undefined;
  const open = [...foundry.applications.instances.values()] as DetachableApplication[];
  return open.find((application) => application.element?.ownerDocument === page && !application.parent);
}

/**
 * Tells whether the canvas shows the Level that a token stands on. A v13 scene has no Levels, so there it always does.
 */
export const onViewedLevel = (token: TokenDocument.Implementation): boolean =>
  !isV14() || peek(token, "level") === peek(canvas, "level", "id");

/**
 * Tells whether a token is on a Level that cannot be seen from the viewed one. It is then not drawn, and so cannot be
 * asked whether it is visible.
 */
export const isOutOfView = (token: TokenDocument.Implementation): boolean =>
  isV14() && canvas.ready && peek(token, "viewed") === false;

/**
 * Finds an actor, scene, token or folder by UUID, without loading anything. Any other UUID, such as a compendium's,
 * gives null.
 */
export function worldDocument(uuid: string): unknown {
  return /^(Actor|Scene|Folder)(\.\w+(\.Token\.\w+(\.Actor\.\w+)?)?)$/.test(uuid)
    ? foundry.utils.fromUuidSync(uuid as `Actor.${string}`)
    : null;
}

interface DeepHooks {
  updateSetting(setting: { key: string }, changed: object, options: unknown, userId: string): void;
  updateChatMessage(message: ChatMessage.Implementation, changed: object, options: unknown, userId: string): void;
  preImportAdventure(adventure: unknown, options: unknown, toCreate: unknown, toUpdate: unknown): void;
}

/**
 * Foundry's `Hooks` with simpler types, for the hooks whose v14 declarations are too deeply nested for the compiler.
 */
export const deepHooks = Hooks as unknown as {
  on<Hook extends keyof DeepHooks>(hook: Hook, listener: DeepHooks[Hook]): void;
};
