// A faction's emblem: the one that the GM has chosen, or else one that comes from its name.
import type { AffinityDocument } from "../../store/flags/documents.ts";
import { recordValue } from "../../store/values.ts";
import { colourOfName, type Emblem, iconOfName } from "../people/heraldry.ts";
import { EMBLEM } from "../people/record-kinds.ts";

export const emblemOf = (faction: AffinityDocument): Emblem =>
  recordValue(faction, EMBLEM) ?? { img: null, icon: iconOfName(faction.name), colour: colourOfName(faction.name) };
