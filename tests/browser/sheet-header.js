// The module's entry in a sheet's header.
import { button, personWindow } from "./ui.js";

/** Opens the page of a sheet's actor from the sheet's header, or from its menu if it has one, and returns that page. */
export async function openFromHeader(sheet) {
  if (await button(sheet, "Toggle controls").count()) await button(sheet, "Toggle controls").click();
  await sheet.locator(".header-button, .header-control").filter({ hasText: "Affinity" }).click();
  return personWindow(sheet.page());
}
