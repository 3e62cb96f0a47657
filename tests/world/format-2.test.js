// A campaign that release e8f78ee stored, against the answers that it gave.
import { expect, test } from "vitest";
import { withNamedDates } from "../released-dates.js";
import { exportWorld, fixture, QUESTIONS } from "./format-2-questions.js";

/** As a list, so that the order of the log, the chronicle and the news counts too. */
const linesOf = (answer) => Object.entries(answer).map(([label, text]) => `${label} = ${text}`);

// Masks count on the world journal, so their Undo reaches it too.
const withJournal = (lines) =>
  lines.map((line) =>
    line.replace(/^((knownAs|unmasked) \w+ = \{undone:\[Aria,Borin,Cass)/, "$1,Affinity & Chemistry: own records"),
  );

const asKnownNow = (lines) =>
  lines.map((line) =>
    line
      // Crow is the second appearance in which Aria has met him, and a degree is shown only under the first.
      .replace(/(Aria knows Crow as Crow = .*beliefs:\[)\[Aria,helpful,null\]/, "$1")
      // Aria has met Marta since her reading, and been shown this degree.
      .replace(/(Aria knows Marta the Innkeeper as .*beliefs:\[\[Aria,)positive,500400/, "$1neutral,null"),
  );

/** The GM's recap is now told by person and in other words, so only the reasons that it gives are compared. */
function withRecapReasons(lines) {
  const isRecap = (line) => line.startsWith("GM's recap");
  const reasons = lines.filter(isRecap).flatMap((line) => line.match(/“.*?”/g) ?? []);
  const others = lines.filter((line) => !isRecap(line)).map((line) => line.replace(/recap: \d+ =/, "recap:"));
  return [...others, ...new Set(reasons.sort())];
}

/** The same things, as the screen words them now. */
const inTodaysWords = (line) =>
  line
    .replaceAll(" toward anyone else", "'s default attitude")
    .replace(/now follows (Town Watch)/, "now has $1 as their main faction");

/** Where this release answers better on purpose, each of these turns the recorded lines into today's. */
const IMPROVED = {
  "players-alone": asKnownNow,
  clock: asKnownNow,
  "undo-newest-first": withJournal,
  "undo-oldest-first": withJournal,
  // The archive knows the name of a deleted character.
  history: (lines) =>
    lines
      .map((line) => line.replace(/(?<=(Pip|Miller) toward )Someone who was deleted/, "Elin"))
      .map(inTodaysWords)
      // Two people who have the same name each have a heading.
      .flatMap((line) => (line === "Borin's recap: 24 = - Met." ? ["Borin's recap: 24 = Silas the Fence", line] : line))
      // A reason is told though its change moved nothing.
      .concat("GM's recap: “First sight”"),
  // A restore brings the deleted people's records too. The file's own entries explain each degree, so it adds no rows.
  imports: (lines) =>
    lines
      .filter((line) => !/\(deleted \w+\) .* = \(no line\)$/.test(line))
      .map((line) => line.replace("log = 284", "log = 179")),
};

test.each(Object.keys(QUESTIONS))(
  "the stored campaign gives the release's answers: %s",
  { timeout: 120_000 },
  async (name) => {
    const recorded = linesOf(JSON.parse(withNamedDates(fixture(`answers/${name}.json`))));
    // What an Undo changes is read from the export, whose records are in no order.
    const inOrder = (lines) => (name === "undo-newest-first" ? lines.toSorted() : withRecapReasons(lines));
    expect(inOrder(linesOf(await QUESTIONS[name]()))).toEqual(inOrder(IMPROVED[name]?.(recorded) ?? recorded));
  },
);

test("the stored campaign's exports have all that the release's had, in the same fields", async () => {
  const { json, csv } = await exportWorld();
  const { format, gone, npcs, people, factions, ...rest } = JSON.parse(fixture("export.json"));
  const file = JSON.parse(json);
  expect(file).toMatchObject(rest);
  expect(file.npcs.sort()).toEqual(npcs.sort());
  // The release listed factions that exist under `gone`.
  expect(file.gone).toMatchObject(
    Object.fromEntries(Object.entries(gone).filter(([key]) => !key.startsWith("JournalEntry"))),
  );
  for (const [group, docs] of Object.entries({ people, factions })) {
    for (const [key, { records, log }] of Object.entries(docs)) {
      expect(file[group][key].records, key).toMatchObject(records);
      for (const [id, entry] of Object.entries(log))
        expect(file[group][key].log[id] ?? file[group][key].records[`past/${id}`], `${key} ${id}`).toMatchObject(entry);
    }
  }
  expect(csv).toBe(fixture("export.csv"));
});
