// The token HUD's palette: a scale for the party, and one for each character.
import template from "../../../templates/hud.hbs";
import { t } from "../../host/text.ts";
import type { Degree } from "../../rules/degrees.ts";
import { standing } from "../../rules/standing.ts";
import { reportFailures, undoAll } from "../../world/bulk.ts";
import { moment } from "../../world/clock.ts";
import { degreeToward } from "../../world/disposition.ts";
import { setAll } from "../../world/operations.ts";
import { keyOf, nameOf, party, type Person } from "../../world/people.ts";
import { loadHolder } from "../../world/store.ts";
import { offerDrags } from "../drag/zone.ts";
import { scale } from "../fields.ts";
import { dataAt, View } from "../view.ts";

function hudRows(npc: Person): object[] {
  const holder = loadHolder(npc, ...party().map(keyOf));
  const { degree, mixed } = degreeToward(npc, party());
  const row = (key: string, name: string): object => ({
    key,
    name,
    label: t("common.toward", { name: nameOf(npc), subject: name }),
  });
  return [
    { ...row("", t("common.wholeParty")), degree: !mixed && degree, scale: scale(mixed ? null : degree) },
    ...party().map((subject) => {
      const { degree, permanent, temporary } = standing(holder, keyOf(subject), moment());
      return { ...row(keyOf(subject), nameOf(subject)), degree, temporary, scale: scale(permanent, temporary) };
    }),
  ];
}

export function createPalette(npc: Person): View {
  let lastId: string | null = null;
  const view = new View({
    template,
    people: () => [npc],
    model: () => ({ rows: hudRows(npc), canUndo: lastId !== null }),
    actions: {
      async set(control, event) {
        const subjects = party().filter((subject) => [keyOf(subject), ""].includes(dataAt(control, "subject")));
        const result = await setAll([npc], subjects, control.value as Degree, (event as MouseEvent).shiftKey);
        reportFailures(result);
        if (result.changed.length > 0) lastId = result.id;
      },
      async undo() {
        if (lastId) await undoAll(lastId, [npc]);
        lastId = null;
      },
    },
  });
  view.root.classList.add("aff-palette");
  offerDrags(view.root);
  return view;
}
