// A city of 20 people in six factions, as a GM pastes it: with no portraits and no tokens.
import { api } from "./ui.js";

export const CITY = `Name,Role,Faction,Attitude,Wants,Notes
Captain Ilse Hale,Captain of the watch,Town Watch,Friendly,A quiet election,Never raises her voice.
Sergeant Tobb,Gatekeeper,Town Watch,,His pension,
Wren Ashdown,Recruit,Town Watch,Helpful,To be taken seriously,
Odo Finch,Moneylender,Merchants' League,Dislike,The deeds to the old mill,Counts on his fingers while you talk.
Éloïse Varga,Silk trader,Merchants' League,Positive,A monopoly on the river,
Bram Cobb,Harbour master,Merchants' League,,Fewer forms,
Mother Aune,High priestess,Temple of the Dawn,Devoted,A new roof,Hums when she is lying.
Brother Pell,Almoner,Temple of the Dawn,,Soup for the winter,
Ysolde,Herbalist,Temple of the Dawn,Friendly,Her brother found,
Duke Orsen,Duke,House Orsen,Negative,An heir,
Lady Maren Orsen,Spymistress,House Orsen,Hostile,The duke's seat,
Corvin Reed,Steward,House Orsen,,Order,
Jory Vane,Cutpurse,The Red Hand,Enraged,Revenge for the raid,
Nyx,Poisoner,The Red Hand,Dislike,A challenge,
Old Tam,Beggar king,The Red Hand,,To hear everything first,
Hilde Marsh,Guildmistress,Ferrymen,Positive,No bridge,
Pip,Ferry boy,Ferrymen,Friendly,A real sword,
Garrick Stone,Boatwright,Ferrymen,,Seasoned oak,
Master Quill,Scribe,,,To be left alone,
Sable,Minstrel,,Positive,A song worth singing,`;

/** Fills an empty world with the city and a party of three. */
export async function fillCity(gm) {
  await gm.evaluate(() =>
    Actor.createDocuments(
      ["Aria", "Borin", "Cass"].map((name, index) => ({
        name,
        type: "character",
        img: `sandbox/art/${name.toLowerCase()}.svg`,
        ownership: { [game.users.getName(index ? "Player2" : "Player1").id]: 3 },
      })),
    ),
  );
  await api(gm, "importData", CITY, { create: true });
}
