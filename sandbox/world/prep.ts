import { withDefaults } from "../common/schema.ts";
import { demoId } from "./demo.ts";
import type { Store } from "./store.ts";

const PAGES = {
  "The dye works": `<p>The Black Lantern wants the dye works gone by market day, and Silas has been told to find someone from out of town.</p>
<p>@Affinity[Marta] has a sister at the vats, and asks the party to stand watch. Her neighbours go by what the guild thinks: @Affinity[Dyers' Guild]</p>
<p>If they take Silas's silver:</p>
<p>@Deed[Dyers' Guild -2, The Black Lantern +1, Town Watch -1 in a day]{Burned the dye works}</p>
<p>If they warn the dyers:</p>
<p>@Deed[Dyers' Guild +1, Marta +2, Silas -2; shared]{Stood watch over the dye works}</p>`,
  "Odo the Ferryman": `<p>Rows anyone across after dark, and remembers every face. He wants his brother's debt to the Lantern forgotten.</p>`,
};

/** A GM's notes for the next session, which no player may open. */
export function seedPrep(store: Store): void {
  const pages = Object.entries(PAGES).map(([name, content], sort) =>
    withDefaults("JournalEntryPage", { _id: demoId(`page${name}`), name, sort, text: { content } }),
  );
  store.insert(
    { type: "JournalEntry" },
    withDefaults("JournalEntry", { _id: demoId("prep"), name: "Tonight's prep", pages }),
  );
}
