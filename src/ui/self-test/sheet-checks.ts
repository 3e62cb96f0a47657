// The self-test's checks of the real sheets of actors and of the journal.
import { openPage } from "../../host/journal.ts";
import { elementOf, registeredSheets } from "../../host/sheets.ts";
import { t } from "../../host/text.ts";
import type { Person } from "../../store/flags/documents.ts";
import {
  expectSame,
  type Fixtures,
  requireCreated,
  type SelfTestChecks,
  Skipped,
} from "../../world/self-test/fixtures.ts";
import { throwawayFlags } from "../../world/self-test/leftovers.ts";
import { knownPlaceIn } from "../strip/placement.ts";
import { drawn, isInView, partsPushedOut, stripsOn } from "./strip-fit.ts";

interface Sheet {
  render(force: boolean): unknown;
  minimize(): unknown;
  close(): unknown;
  element: unknown;
}

type Inspect<T> = (element: HTMLElement, sheet: Sheet) => T | Promise<T>;

/** Draws a sheet three times, passes it to `inspect`, and closes it. */
async function inspectSheet<T>(
  sheet: Sheet,
  inspect: Inspect<T>,
  draw = (): unknown => sheet.render(true),
): Promise<T> {
  try {
    for (let draws = 0; draws < 3; draws++) {
      await draw();
      await drawn();
    }
    return await inspect(elementOf(sheet) as HTMLElement, sheet);
  } finally {
    await sheet.close();
  }
}

const inspectNpcSheet = async <T>(fixtures: Fixtures, inspect: Inspect<T>): Promise<T> =>
  inspectSheet((await fixtures.npc()).sheet as Sheet, inspect);

const stripsInView = (element: HTMLElement): boolean[] => stripsOn(element).map((strip) => isInView(strip, element));

function newSheet(SheetClass: object, actor: Person): Sheet {
  const Sheet = SheetClass as new (given: object) => Sheet;
  return new Sheet(Sheet.prototype instanceof foundry.applications.api.ApplicationV2 ? { document: actor } : actor);
}

export const SHEET_CHECKS: SelfTestChecks = {
  sheet: async (fixtures) => expectSame(await inspectNpcSheet(fixtures, stripsInView), [true]),

  room: (fixtures) =>
    inspectNpcSheet(fixtures, (element) =>
      expectSame(
        stripsOn(element).map((strip) => partsPushedOut(strip, element)),
        [[]],
      ),
    ),

  async place(fixtures) {
    if (!["dnd5e", "pf2e", "sf2e"].includes(game.system.id)) throw new Skipped();
    expectSame(Boolean(await inspectNpcSheet(fixtures, knownPlaceIn)), true);
  },

  minimised: (fixtures) =>
    inspectNpcSheet(fixtures, async (element, sheet) => {
      await sheet.minimize();
      await drawn();
      expectSame(
        stripsOn(element).map((strip) => strip.checkVisibility()),
        [false],
      );
    }),

  /** Modules such as Tidy add sheets that the GM can choose for one actor. A failure names those that do not work. */
  async otherSheets(fixtures) {
    const npc = await fixtures.npc();
    const others = registeredSheets(npc).filter(([, SheetClass]) => SheetClass !== npc.sheet?.constructor);
    if (others.length === 0) throw new Skipped();
    const failed: string[] = [];
    for (const [id, SheetClass] of others) {
      const inView = await inspectSheet(newSheet(SheetClass, npc), stripsInView);
      if (inView.length !== 1 || !inView[0]) failed.push(id);
    }
    expectSame(failed, []);
  },

  /** A deed link gets its button only if Foundry tells the enricher which page it is on, and when it is drawn. */
  async journal(fixtures) {
    const name = t("selfTest.name");
    const content = `<p>@Deed[${(await fixtures.npc()).uuid} +1]{${name}}</p>`;
    const pages = [{ name }, { name, text: { content } }];
    const entry = requireCreated(await JournalEntry.create({ name, pages, flags: throwawayFlags() }));
    const buttons = await inspectSheet(
      entry.sheet as Sheet,
      (element) => element.querySelectorAll(".aff-prepared [data-affinity=record]").length,
      () => openPage(String(entry.pages.contents.at(-1)?.uuid)),
    );
    expectSame(buttons, 1);
  },
};
