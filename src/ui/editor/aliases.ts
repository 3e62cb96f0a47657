// What the editor shows and offers where its subject has an alias: which of the two relations this is, and the ways for
// the NPC to learn who is behind the alias.
import { degreeName, t } from "../../host/text.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import { isActor, type Person } from "../../store/flags/documents.ts";
import { costOfSeeingThrough, markAliasKnown, seeThrough } from "../../world/aliases/see-through.ts";
import { isOnePerson } from "../../world/attitudes/toward.ts";
import { type Alias, aliasAt, keyBehind, knowsAlias, subjectFor, wornAlias } from "../../world/people/aliases.ts";
import { personAt } from "../../world/people/people.ts";
import { nameAt, nameOf } from "../../world/visibility/names.ts";
import type { MenuItemModel } from "../parts/menu.ts";
import type { ViewAction } from "../view/control.ts";
import { commitWithReason, leaveReason } from "./reason.ts";
import { type EditorState, inTurn } from "./state.ts";

/** Finds the person whom the editor is toward, under their own name or an alias. */
export const personBehind = ({ toward }: EditorState): Person | null =>
  isOnePerson(toward) ? personAt(keyBehind(toward)) : null;

/** Finds the alias in question: the one that the editor is toward, or else the one that its character has on. */
function aliasIn(state: EditorState): Alias | null {
  const character = personBehind(state);
  return character && (aliasAt(state.toward) ?? wornAlias(character));
}

/** Tells whether the NPC takes the character for someone else now, so that a roll would move another relation. */
export function isTakenForAnother(state: EditorState): boolean {
  const character = personBehind(state);
  return character !== null && subjectFor(state.npc, character) !== state.toward;
}

const namesOf = ({ npc }: EditorState, alias: Alias): Record<string, string> => ({
  npc: nameOf(npc),
  name: nameAt(alias.of),
  alias: alias.name,
});

export interface AliasModel {
  /** Follows the subject's name, to say which of the two relations this is. */
  which: string | null;
  /** Says whom the NPC takes the character for. */
  text: string;
}

export function aliasModel(state: EditorState): AliasModel | null {
  const alias = aliasIn(state);
  if (!alias) return null;
  const names = namesOf(state, alias);
  const which = alias.key === state.toward ? t("alias.of", names) : null;
  if (knowsAlias(state.npc, alias.key)) return { which, text: t("editor.alias.known", names) };
  if (!which) return { which: t("editor.alias.without"), text: t("editor.alias.takenFor", names) };
  return { which, text: t(isTakenForAnother(state) ? "editor.alias.notWorn" : "editor.alias.worn", names) };
}

function seeThroughItem(npc: Person, alias: Alias, names: Record<string, string>): MenuItemModel {
  const { from, to } = costOfSeeingThrough(npc, alias);
  const words = { ...names, from: degreeName(from), to: degreeName(to) };
  return {
    action: "seeThrough",
    value: alias.key,
    icon: "eye",
    text: t(from === to ? "editor.alias.seeThroughStays" : "editor.alias.seeThrough", words),
    hint: t("editor.alias.seeThroughHint", words),
  };
}

/** Lists the menu's items. A faction never knows an alias, and so has only the way to the other relation. */
export function aliasItems(state: EditorState): MenuItemModel[] {
  const { npc, toward } = state;
  const alias = aliasIn(state);
  if (!alias) return [];
  const names = namesOf(state, alias);
  const value = alias.key;
  if (knowsAlias(npc, value))
    return [{ action: "forgetAlias", value, icon: "user-secret", text: t("editor.alias.forget", names) }];
  const other = toward === value ? alias.of : value;
  const text = t("editor.alias.switch", { name: nameAt(other) });
  const switchItem = { action: "switchSubject", value: other, icon: "right-left", text };
  if (!isActor(npc)) return [switchItem];
  const knows = { text: t("editor.alias.knows"), hint: t("editor.alias.knowsHint", names) };
  return [switchItem, seeThroughItem(npc, alias, names), { action: "knowAlias", value, icon: "user-check", ...knows }];
}

function requireAlias(key: string): Alias {
  const alias = aliasAt(key);
  if (!alias) throw new Refusal("unknownActor", { name: nameAt(key) });
  return alias;
}

/** Once the NPC knows an alias it has no relation of its own, so the editor turns to the character's. */
export function aliasActions(npc: Person, state: EditorState): Record<string, ViewAction> {
  const mark =
    (isKnown: boolean): ViewAction =>
    async ({ value }) => {
      const alias = requireAlias(value);
      await leaveReason({ ...state });
      const change = await inTurn(state, () => markAliasKnown(npc, alias, isKnown));
      state.toward = alias.of;
      return change;
    };
  return {
    knowAlias: mark(true),
    forgetAlias: mark(false),
    async seeThrough({ value }) {
      const alias = requireAlias(value);
      const change = await commitWithReason({ ...state }, (reason) =>
        inTurn(state, () => seeThrough(npc, alias, { reason })),
      );
      state.toward = alias.of;
      if (change.changed) state.made.set(change.id, alias.of);
      return change;
    },
  };
}
