// The self-test's checks of what the module assumes about the game system, its actor sheets and the journal's sheets.
import { openPage } from "../../host/journal.ts";
import { elementOf } from "../../host/sheets.ts";
import { t } from "../../host/text.ts";
import { SKILLS } from "../../rules/basics/skills.ts";
import { activeAdapter, ownDifficulty, recognise, systemBonus, systemCan } from "../../systems/active.ts";
import { bonusIn } from "../../systems/adapter.ts";
import { diceOn } from "../../world/checks/request.ts";
import { isNpc } from "../../world/people/roles.ts";
import {
  expectSame,
  type Fixtures,
  requireCreated,
  type SelfTestChecks,
  Skipped,
  withHook,
} from "../../world/self-test/fixtures.ts";
import { throwawayFlags, throwawayRollFlags } from "../../world/self-test/leftovers.ts";
import { knownPlaceIn } from "../strip/placement.ts";
import { isInView, partsPushedOut, stripsOn } from "./strip-fit.ts";

/** How long to wait for a sheet to be drawn. An ApplicationV1 sheet gives no promise to wait on. */
const DRAW_WAIT_MS = 400;

interface Sheet {
  render(force: boolean): unknown;
  close(): unknown;
  element: unknown;
}

/** Draws a document's sheet three times, passes its element to `inspect`, and closes it. */
async function inspectSheet(
  document: { sheet: unknown },
  draw: (sheet: Sheet) => unknown,
  inspect: (element: HTMLElement) => unknown,
): Promise<unknown> {
  const sheet = document.sheet as Sheet;
  try {
    for (let draws = 0; draws < 3; draws++) {
      await draw(sheet);
      await new Promise((resolve) => setTimeout(resolve, DRAW_WAIT_MS));
    }
    return inspect(elementOf(sheet) as HTMLElement);
  } finally {
    await sheet.close();
  }
}

const inspectNpcSheet = async (fixtures: Fixtures, inspect: (element: HTMLElement) => unknown): Promise<unknown> =>
  inspectSheet(await fixtures.npc(), (sheet) => sheet.render(true), inspect);

export const SYSTEM_CHECKS: SelfTestChecks = {
  npc: async (fixtures) => expectSame(isNpc(await fixtures.npc()), true),

  sheet: (fixtures) =>
    inspectNpcSheet(fixtures, (element) =>
      expectSame(
        stripsOn(element).map((strip) => isInView(strip, element)),
        [true],
      ),
    ),

  room: (fixtures) =>
    inspectNpcSheet(fixtures, (element) =>
      expectSame(
        stripsOn(element).map((strip) => partsPushedOut(strip, element)),
        [[]],
      ),
    ),

  place(fixtures) {
    if (!["dnd5e", "pf2e", "sf2e"].includes(game.system.id)) throw new Skipped();
    return inspectNpcSheet(fixtures, (element) => expectSame(Boolean(knownPlaceIn(element)), true));
  },

  /** A deed link gets its button only if Foundry tells the enricher which page it is on, and when it is drawn. */
  async journal(fixtures) {
    const name = t("selfTest.name");
    const content = `<p>@Deed[${(await fixtures.npc()).uuid} +1]{${name}}</p>`;
    const pages = [{ name }, { name, text: { content } }];
    const entry = requireCreated(await JournalEntry.create({ name, pages, flags: throwawayFlags() }));
    const buttons = await inspectSheet(
      entry,
      () => openPage(String(entry.pages.contents.at(-1)?.uuid)),
      (element) => element.querySelectorAll(".aff-prepared [data-affinity=record]").length,
    );
    expectSame(buttons, 1);
  },

  async bonus(fixtures) {
    if (!systemCan("bonus")) throw new Skipped();
    const character = await fixtures.character();
    expectSame(
      SKILLS.filter((skill) => systemBonus(character, skill) !== null),
      SKILLS,
    );
  },

  async difficulty(fixtures) {
    if (!systemCan("difficulty")) throw new Skipped();
    expectSame(typeof ownDifficulty(await fixtures.npc()), "number");
  },

  async systemRoll(fixtures) {
    const adapter = activeAdapter();
    if (!adapter?.roll) throw new Skipped();
    const character = await fixtures.character();
    const isOurs = (message: ChatMessage.Implementation): boolean => message.speaker.actor === character.id;
    // The test's roll is shown to nobody else, and is flagged so that it is no check against whoever is targeted.
    const makePrivate = (message: ChatMessage.Implementation): void => {
      if (isOurs(message)) message.updateSource({ whisper: [game.userId], flags: throwawayRollFlags() });
    };
    await withHook("preCreateChatMessage", makePrivate, async () =>
      adapter.roll?.(character, "diplomacy", { favour: 1, bonus: 2 }),
    );
    const message = game.messages.find(isOurs);
    const dice = message && diceOn(message, { dice: "system" });
    const bonus = dice && bonusIn(dice);
    const found = [message && recognise(message)?.skill, Math.sign(dice?.favour ?? 0), bonus];
    expectSame(found, ["diplomacy", 1, (systemBonus(character, "diplomacy") ?? 0) + 2]);
  },
};
