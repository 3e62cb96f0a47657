// The strip is the row of faces and buttons that the module puts on an actor's sheet. It lives in a shadow root, so
// that the sheet's styles cannot reach it.
import style from "../../../styles/strip.css?inline";
import template from "../../../templates/strip/strip.hbs";
import { MODULE } from "../../host/module.ts";
import type { Person } from "../../store/flags/documents.ts";
import { toggleConversation } from "../../world/attitudes/relations.ts";
import { announceChange } from "../changes/announce.ts";
import { acceptFaceDrops } from "../drag-and-drop/face-drops.ts";
import { toggleEditor } from "../editor/editor.ts";
import { openKnownPeople } from "../known-people/window.ts";
import { openPerson, openPromisesOf } from "../person-window/window.ts";
import { dataAt } from "../view/control.ts";
import { View } from "../view/view.ts";
import { stripModel } from "./model.ts";

export const STRIP_CLASS = `${MODULE}-strip`;

export interface Strip {
  person: Person;
  element: HTMLElement;
  view: View;
}

/** Even an element with no height takes a gap or a cell of the sheet's layout, so an empty strip is hidden. */
function hideWhileEmpty(element: HTMLElement, { content }: View): void {
  const update = (): void => void (element.hidden = content.childElementCount === 0);
  new MutationObserver(update).observe(content, { childList: true });
  update();
}

export function createStrip(person: Person): Strip {
  let unfolded = false;
  const view: View = new View({
    template,
    clock: true,
    owner: person,
    people: () => [person],
    model: () => stripModel(person, unfolded),
    actions: {
      edit: (control) => toggleEditor(control, person, dataAt(control, "subject")),
      fold: () => (unfolded = !unfolded),
      talk: () => toggleConversation(person),
      window: () => openPerson(person),
      promises: () => openPromisesOf(person),
      people: () => openKnownPeople(person),
    },
    after: (result) => announceChange(view, result),
  });
  acceptFaceDrops(view, person);

  const element = Object.assign(document.createElement("div"), { className: STRIP_CLASS });
  // Foundry sees only this element as focused, whichever of the controls in it is.
  element.dataset.keyboardFocus = "true";
  const styleElement = Object.assign(document.createElement("style"), { textContent: style });
  element.attachShadow({ mode: "open" }).append(styleElement, view.root);
  hideWhileEmpty(element, view);
  return { person, element, view };
}
