// Shorthands for the editor. Each takes the editor's locator, as `edit` and `editor` in ui.js give it.

export const menuButton = (editor) => editor.getByRole("button", { name: "More", exact: true });
export const menuItem = (editor, name) => editor.getByRole("menuitem", { name });

/** Opens the editor's menu, and chooses an item by its words. */
export async function chooseInMenu(editor, name, options) {
  await menuButton(editor).click();
  await menuItem(editor, name).click(options);
}

/** The list that says how long a click lasts. */
export const lasts = (editor) => editor.getByRole("combobox", { name: "Lasts" });

/** Makes the next clicks temporary: for the usual length, or for one such as "A day". */
export const chooseTemporary = (editor, length = "usual") => lasts(editor).selectOption(length);
export const choosePermanent = (editor) => lasts(editor).selectOption("Permanent");

/** Tells a character's player any attitude, such as "Falsely: Devoted". */
export async function tellAs(editor, character, option) {
  await chooseInMenu(editor, /^Tell (a different attitude|a player)/);
  const list = editor.getByRole("combobox", { name: "What to tell" });
  const choice = list.locator(`optgroup[label=${JSON.stringify(`Tell ${character}`)}]`).getByText(option);
  await list.selectOption(await choice.getAttribute("value"));
}
