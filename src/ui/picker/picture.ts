// Asks for a picture with Foundry's file picker.

/** Opens the picker. It answers later or never, so `onChosen` is a piece of work of its own. */
export async function choosePicture(current: string | null, onChosen: (img: string) => Promise<void>): Promise<void> {
  await new foundry.applications.apps.FilePicker.implementation({
    type: "image",
    current: current ?? "",
    callback: (img) => void onChosen(img),
  }).browse();
}
