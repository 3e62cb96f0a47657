// Changes facts for a view, and says what was done in its last-change bar, which has the Undo.
import { t } from "../../host/text.ts";
import { type AffinityDocument, keyOf, type Person } from "../../store/flags/documents.ts";
import { revealFacts } from "../../world/facts/reveal.ts";
import { peopleText } from "../../world/visibility/names.ts";
import { lastBulkChangeOf, type LastChangeBar } from "../changes/last-change.ts";
import type { View } from "../view/view.ts";

export const reveal = (
  bar: LastChangeBar,
  view: View,
  holder: AffinityDocument,
  ids: readonly string[],
  characters: readonly Person[],
): Promise<void> =>
  bar.run(view, async () =>
    lastBulkChangeOf(await revealFacts(holder, ids, characters), () =>
      t("fact.revealed", { names: peopleText(characters.map(keyOf)) }),
    ),
  );
