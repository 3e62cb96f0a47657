// The panel in which the GM gives a faction an icon, a colour or a picture. Each choice is saved at once.
import { t } from "../../../host/text.ts";
import type { AffinityDocument } from "../../../store/flags/documents.ts";
import { emblemOf, saveEmblem } from "../../../world/factions/profile.ts";
import { COLOURS, type Emblem, EMBLEM_ICONS } from "../../../world/people/heraldry.ts";
import { choosePicture } from "../../picker/picture.ts";
import type { Control, ViewAction } from "../../view/control.ts";

interface ChoiceModel {
  value: string;
  name: string;
  chosen: boolean;
}

/** The model of board/factions-tab/emblem-chooser.hbs. */
export interface EmblemChooserModel {
  icons: ChoiceModel[];
  colours: ChoiceModel[];
  hasPicture: boolean;
}

export const emblemChooserModel = ({ img, icon, colour }: Emblem): EmblemChooserModel => ({
  icons: EMBLEM_ICONS.map((value) => ({ value, name: t(`emblem.icons.${value}`), chosen: !img && value === icon })),
  colours: COLOURS.map((value) => ({ value, name: t(`emblem.colours.${value}`), chosen: value === colour })),
  hasPicture: img !== null,
});

/** `run` is the view's. */
export const emblemActions = (
  factionAt: (control: Control) => AffinityDocument,
  run: (work: () => unknown) => Promise<void>,
): Record<string, ViewAction> => ({
  icon: (control) => saveEmblem(factionAt(control), { icon: control.value as Emblem["icon"], img: null }),
  colour: (control) => saveEmblem(factionAt(control), { colour: control.value as Emblem["colour"] }),
  removePicture: (control) => saveEmblem(factionAt(control), { img: null }),
  choosePicture(control) {
    const faction = factionAt(control);
    return choosePicture(emblemOf(faction).img, (img) => run(() => saveEmblem(faction, { img })));
  },
});
