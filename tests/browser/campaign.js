const FIRST = [
  "Alda",
  "Bram",
  "Corin",
  "Dessa",
  "Edric",
  "Fenna",
  "Garrick",
  "Hilde",
  "Ivo",
  "Jessa",
  "Kell",
  "Lorna",
  "Merrick",
  "Nyla",
  "Osric",
  "Petra",
  "Quill",
  "Rowan",
  "Sable",
  "Tamsin",
];
const LAST = ["Ashby", "Barrow", "Cobb", "Dunmore", "Elm", "Fairweather", "Gale", "Hollis", "Ives", "Judd"];

export const CAST = FIRST.flatMap((first) => LAST.map((last) => `${first} ${last}`));
export const PARTY = ["Aria", "Borin", "Cass", "Dara", "Emrys", "Fen"];

/** Fills a world with 200 NPCs and six characters. The ten Aldas are in the folder "Docks", five of them in a subfolder. */
export const fillCampaign = (page) =>
  page.evaluate(
    async ([cast, party]) => {
      const art = (names, index) => `sandbox/art/${names[index % names.length]}.svg`;
      const docks = await Folder.create({ name: "Docks", type: "Actor" });
      const pier = await Folder.create({ name: "Pier", type: "Actor", folder: docks.id });
      await Actor.createDocuments([
        ...party.map((name, index) => ({
          name,
          type: "character",
          img: art(["aria", "borin", "cass"], index),
          ownership: { [game.users.getName(index ? "Player2" : "Player1").id]: 3 },
        })),
        ...cast.map((name, index) => ({
          name,
          type: "npc",
          img: art(["marta", "silas", "brannoc", "guard"], index),
          folder: [docks, pier][Math.floor(index / 5)]?.id,
        })),
      ]);
    },
    [CAST, PARTY],
  );
