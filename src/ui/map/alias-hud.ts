// The buttons on a character's token HUD that put each of their aliases on and take it off, for a GM or the owner.
import { MODULE } from "../../host/module.ts";
import { runAndReport } from "../../host/notify.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import { wearAlias } from "../../world/aliases/edits.ts";
import { type Alias, aliasesOf, wornAlias } from "../../world/people/aliases.ts";
import { findPerson } from "../../world/people/people.ts";
import { isNpc } from "../../world/people/roles.ts";
import { initials } from "../parts/portrait.ts";
import { ignoreRepeats } from "../view/double-click.ts";

/** The HUD that is open on a character's token, with its buttons by the keys of their aliases. */
let current: { character: Person; column: Element; buttons: Map<string, HTMLElement> } | null = null;

function createButton(character: Person, alias: Alias): HTMLElement {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    className: `control-icon ${MODULE}-alias`,
  });
  button.dataset.tooltip = "";
  button.addEventListener("click", (event) => {
    ignoreRepeats(event);
    void runAndReport(() => wearAlias(character, button.ariaPressed === "true" ? null : alias));
  });
  return button;
}

/** Brings the buttons up to date. Foundry does not draw its HUD again when an alias is made or put on. */
export function redrawAliasControls(): void {
  if (!current) return;
  const { character, column, buttons } = current;
  const aliases = aliasesOf(character);
  for (const [key, button] of buttons) if (!aliases.some((alias) => alias.key === key)) button.remove();
  for (const alias of aliases) {
    const button = buttons.get(alias.key) ?? createButton(character, alias);
    const isWorn = wornAlias(character)?.key === alias.key;
    buttons.set(alias.key, button);
    button.ariaLabel = t("alias.wearNamed", { alias: alias.name });
    button.ariaPressed = String(isWorn);
    button.classList.toggle("active", isWorn);
    // Several aliases are told apart by their initials.
    if (aliases.length > 1) button.textContent = initials(alias.name);
    else button.innerHTML = `<i class="fa-solid fa-user-secret" inert></i>`;
    if (button.parentElement !== column) column.append(button);
  }
}

export function addAliasControls(token: TokenDocument.Implementation | undefined, hud: HTMLElement): void {
  for (const button of current?.buttons.values() ?? []) button.remove();
  const character = findPerson(token);
  const column = hud.querySelector(".col.left") ?? hud;
  current = character?.isOwner && !isNpc(character) ? { character, column, buttons: new Map() } : null;
  redrawAliasControls();
}
