// The promises between the two sides of the editor. They are plain text until the GM asks the menu to settle one.
import { t } from "../../host/text.ts";
import { isActor } from "../../store/flags/documents.ts";
import { PARTY } from "../../world/attitudes/toward.ts";
import { concerns, isOpen, promisesOf, type RecordedPromise } from "../../world/promises/promises.ts";
import { isNpc } from "../../world/people/roles.ts";
import type { MenuItemModel } from "../parts/menu.ts";
import { withoutPages } from "../parts/sentence.ts";
import { openPromiseDialog } from "../promises/dialog.ts";
import type { PromiseLineModel } from "../promises/lines.ts";
import { confirmPromise } from "../promises/notices.ts";
import { personBehind } from "./aliases.ts";
import type { EditorState } from "./state.ts";

/** A promise is between the players' side and an NPC or a faction, so a tie and a default have none. */
function takesPromises(state: EditorState): boolean {
  const { npc, toward } = state;
  const subject = personBehind(state);
  const isHolder = !npc.pack && (!isActor(npc) || isNpc(npc));
  return isHolder && (toward === PARTY || (subject !== null && !isNpc(subject)));
}

const promisesIn = (state: EditorState): RecordedPromise[] =>
  takesPromises(state)
    ? promisesOf(state.npc).filter((promise) => state.toward === PARTY || concerns(promise, state.toward))
    : [];

export const promiseLines = (state: EditorState): PromiseLineModel[] =>
  state.promises.model(promisesIn(state), state.toward).map((line) => ({ ...line, sides: withoutPages(line.sides) }));

export function promiseItems(state: EditorState): (MenuItemModel | false)[] {
  const count = promisesIn(state).filter(isOpen).length;
  return [
    takesPromises(state) && { action: "newPromise", icon: "handshake", text: t("editor.newPromise") },
    count > 0 && { action: "settlePromises", icon: "check", text: t("editor.settlePromises", { count }) },
  ];
}

export const openNewPromise = ({ npc, toward }: EditorState): Promise<void> =>
  openPromiseDialog({ holder: npc, character: toward === PARTY ? undefined : toward, onMade: confirmPromise });

/** Unfolds every open promise at once. The editor moves as it grows, and so must not grow under a click on a line. */
export function startSettling(state: EditorState): void {
  for (const { id } of promisesIn(state).filter(isOpen)) state.promises.unfold(id);
}
