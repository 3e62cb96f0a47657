// Casts of 20 people in six factions, with a dozen labelled ties, for judging how the web is laid out.
import { api } from "./ui.js";

const FACTIONS = ["The Court", "Town Watch", "Dyers' Guild", "The Black Lantern", "Temple of the Dawn", "River Folk"];
const LABELS = ["rival", "owes money", "sister", "blackmails", "old flame", "sworn brother"];
const DEGREES = ["hostile", "friendly", "dislike", "helpful", "negative", "positive", "devoted"];

export const CASTS = {
  short: "Odo,Wat,Nan,Pip,Sib,Col,Dob,Tam,Edda,Maud,Hugh,Rafe,Giles,Piers,Avice,Agnes,Emmot,Hale,Orsen,Ysolde",
  usual:
    "Duke Orsen,Lady Ysolde,Piers Vane,Avice,Captain Hale,Dob,Wat Tyler,Hugh the Gaoler,Edda Marsh,Col,Maud Weaver," +
    "Tam,Mother Agnes,Rafe the Fence,Sib,Giles Crowe,Odo Brandywine,Nan,Pip Ferryman,Emmot",
  wide: Array.from({ length: 20 }, (_, index) => `WILHELMINA ${index} von Mummelmannshausen`).join(),
};

/** Pastes a cast, and ties it together in a way that depends only on the seed. It resolves to the names. */
export async function addCast(gm, cast, seed) {
  let state = seed;
  const below = (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
  const names = cast.split(",");
  const rows = names.map((name, index) => {
    const factions = [FACTIONS[index % 6], ...(index % 7 === 3 ? [`${FACTIONS[(index + 2) % 6]} (secret)`] : [])];
    return [name, factions.join(";"), below(2) ? DEGREES[below(DEGREES.length)] : ""].join();
  });
  await api(gm, "importData", ["Name,Faction,Attitude", ...rows].join("\n"), { create: true });
  for (let tie = 0; tie < 10; tie++) {
    const [from, to] = [2 * tie, 2 * below(10) + 1];
    await api(gm, "set", names[from], names[to], DEGREES[tie % DEGREES.length], { label: LABELS[tie % LABELS.length] });
  }
  const rivals = [{ faction: FACTIONS[1] }, { faction: FACTIONS[3] }];
  await api(gm, "set", ...rivals, "hostile", { label: "rival", bothWays: true });
  return names;
}
