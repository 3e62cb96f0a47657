import type { Data } from "../common/objects.ts";
import { strict } from "../common/strict.ts";
import { ApplicationV2, instances } from "./application.ts";
import { detached } from "./detach.ts";
import { DialogV2 } from "./dialog.ts";
import { enrichHTML } from "./enrich.ts";
import { FilePicker } from "./file-picker.ts";

export function getDragEventData(event: DragEvent): Data {
  try {
    return JSON.parse(event.dataTransfer?.getData("text/plain") ?? "") as Data;
  } catch {
    return {};
  }
}

/** `foundry.applications`. Nothing here touches the DOM before it renders, so a headless client has it too. */
export const applications = {
  instances,
  detached,
  apps: strict("foundry.applications.apps", { FilePicker }),
  api: strict("foundry.applications.api", { ApplicationV2, DialogV2 }),
  ux: strict("foundry.applications.ux", { TextEditor: { implementation: { enrichHTML, getDragEventData } } }),
};
