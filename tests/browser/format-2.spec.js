// The cards and windows of a campaign that release e8f78ee stored, against the text that it showed.
import { readFileSync } from "node:fs";
import { withNamedDates } from "../released-dates.js";
import { inLines, TOURS } from "./format-2-questions.js";
import { expect, test } from "./table.js";

const replacing = (old, now) => (lines) => lines.map((line) => line.replace(old, now));
/** The same for one long text, which is cut into lines again afterwards. */
const rewriting = (old, now) => (lines) => inLines(lines.join(" ").replace(old, now));
/** Dates have names now. Lines that were cut from one long text are cut again, and a list of cards stays a list. */
function redating(lines) {
  const isOneText = String(inLines(lines.join(" "))) === String(lines);
  return isOneText ? rewriting(/.+/, withNamedDates)(lines) : lines.map(withNamedDates);
}

// The world has deleted people, so the board has a tab for them.
const ARCHIVE_TAB = [rewriting("Chronicle Import", "Chronicle Archive Import")];

/** Where this release shows something else on purpose, these turn the recorded lines into today's. */
const IMPROVED = {
  "chat cards": [
    // The release did not count Captain Ilse, whose part in this change format 1 kept as history only.
    replacing("Undo for all 4: Chemistry", "Undo for all 5: Chemistry"),
    // A roll that the GM took as a check can now be given another grade.
    replacing(/^(Succeeded with 2 of 2 Success Sister Wren .* to improve) Undo/, "$1 Failure Success Undo"),
    // The GM is offered to tell players whom that roll was with, and that Lady Vex's name is no disguise.
    replacing(
      /^Succeeded with 2 of 2 Success Sister Wren .*/,
      "$& Sister Wren: Not named to players Tell the result Gate Guard: Not named to players Tell the result",
    ),
    replacing(/^(.*Lady Vex.*) (Undo|Undo: Chemistry|Undo: Intimidation)$/, "$1 No disguise $2"),
    replacing(/^Failure Lady Vex .* Backfire$/, "$& No disguise"),
    // The copy of Silas has a token with only a part of its actor's name.
    (lines) => [
      ...lines,
      "Are these disguises? The players know these people by a part of their name. That now counts as a disguise, so " +
        "links and factions' deeds do not show under it until you say that it is none. " +
        "Silas the Fence Silas the Fence (Copy) This is no disguise None is a disguise",
    ],
    // The release drew this card before the scene had loaded, so its lists lacked the people who are there.
    replacing(
      /Hob the Miller (Someone else… Attitude toward Toward them) Aria Borin Cass/,
      "Bar Guard Crow Door Guard Gate Guard Hob the Miller Lady Vex Marta the Innkeeper Old Brannoc Silas the Fence " +
        "Yard Guard $1 Aria Bar Guard Borin Cass Crow Door Guard Gate Guard Lady Vex Marta the Innkeeper Old Brannoc " +
        "Silas the Fence Yard Guard",
    ),
  ],
  // Ties are listed as they are stored, and the upgrade stores those of format 1 after those of format 2.
  "Marta the Innkeeper: Dossier": [
    rewriting(/(Dorian Helpful.*) (Hob the Miller Devoted brother Helps.*?life\.)/, "$2 $1"),
  ],
  "Marta the Innkeeper: History": [
    rewriting("Dorian Door Guard Silas the Fence Hob the Miller", "Hob the Miller Dorian Door Guard Silas the Fence"),
    // History's Undo reaches this relation and no longer the whole deed, and an earlier line can be gone back to.
    rewriting("Undo the deed", "Undo: Deed"),
    rewriting("Friendly 0000-01-05", "Friendly Undo back to here 0000-01-05"),
  ],
  "Lady Vex: History": [
    rewriting("Undo the word", "Undo: Word of a deed"),
    rewriting("Negative Neutral 0000-01-06", "Negative Neutral Undo back to here 0000-01-06"),
  ],
  "Player1: People we know": [
    // Crow is the second appearance in which Aria has met him, and a degree is shown only under the first.
    replacing(/^(Crow .*Goose) Helpful .*life\./, "$1"),
    // Aria has met Marta since her reading, and been shown this degree.
    replacing(/^(Marta .*Goose) Positive .* seemed 5 days ago\./, "$1 Neutral Does not care either way."),
  ],
  "Lady Vex: Players": [rewriting("As they were met", "As they were met This is no disguise")],
  // A member who has degrees of their own is no longer said to follow their faction.
  "Marta the Innkeeper: Details": [rewriting("Follows Secret", "Own attitude Secret")],
  "Lady Vex: Details": [rewriting("Follows Secret", "Follows in part Secret")],
  "board: People": ARCHIVE_TAB,
  "board: Factions": [...ARCHIVE_TAB, rewriting("Lady Vex Follows", "Lady Vex Follows in part")],
  "board: Web": ARCHIVE_TAB,
  "board: Chronicle": ARCHIVE_TAB,
};

for (const [name, tour] of Object.entries(TOURS)) {
  test(`the stored campaign reads as it did in the release: ${name}`, async ({ table }) => {
    test.slow();
    const recorded = JSON.parse(readFileSync(`tests/fixtures/format-2/answers/screen-${name}.json`, "utf8"));
    const seen = [];
    await tour(table, async (label, read) => {
      seen.push(label);
      const improved = (IMPROVED[label] ?? []).reduce((lines, improve) => improve(lines), recorded[label]);
      await expect.poll(read, { message: label }).toEqual(redating(improved));
    });
    expect(seen).toEqual(Object.keys(recorded));
  });
}
