// What the module assumes about the game system and its sheets.
import { peek } from "../../host/module.ts";
import { SKILLS } from "../../rules/skills.ts";
import { activeAdapter, ownDifficulty, recognise, systemBonus, systemCan } from "../../systems/active.ts";
import { bonusIn } from "../../systems/adapter.ts";
import { diceOn } from "../../world/checks/card.ts";
import { isNpc } from "../../world/people/people.ts";
import { throwawayRollFlags } from "../../world/self-test/leftovers.ts";
import { type Checks, expectSame, type Props, Skipped, withHook } from "../../world/self-test/trial.ts";
import { PLACES } from "../strip/sheet.ts";
import { isInView, roomLost, stripsOn } from "./fit.ts";

/** An ApplicationV1 sheet gives no promise of being drawn. */
const DRAWN_MS = 400;

async function onSheet(props: Props, look: (element: HTMLElement) => unknown): Promise<unknown> {
  const sheet = (await props.npc()).sheet as unknown as {
    render(force: boolean): unknown;
    close(): unknown;
    element: unknown;
  };
  try {
    for (let draws = 0; draws < 3; draws++) {
      await sheet.render(true);
      await new Promise((resolve) => setTimeout(resolve, DRAWN_MS));
    }
    return look((peek(sheet.element, "jquery") ? peek(sheet.element, 0) : sheet.element) as HTMLElement);
  } finally {
    await sheet.close();
  }
}

export const SYSTEM_CHECKS: Checks = {
  npc: async (props) => expectSame(isNpc(await props.npc()), true),

  sheet: (props) =>
    onSheet(props, (element) =>
      expectSame(
        stripsOn(element).map((strip) => isInView(strip, element)),
        [true],
      ),
    ),

  room: (props) =>
    onSheet(props, (element) =>
      expectSame(
        stripsOn(element).map((strip) => roomLost(strip, element)),
        [[]],
      ),
    ),

  place(props) {
    if (!["dnd5e", "pf2e"].includes(game.system.id)) throw new Skipped();
    return onSheet(props, (element) =>
      expectSame(
        PLACES.some(([selector]) => element.querySelector(selector)),
        true,
      ),
    );
  },

  async bonus(props) {
    if (!systemCan("bonus")) throw new Skipped();
    const character = await props.character();
    expectSame(
      SKILLS.filter((skill) => systemBonus(character, skill) !== null),
      SKILLS,
    );
  },

  async difficulty(props) {
    if (!systemCan("difficulty")) throw new Skipped();
    expectSame(typeof ownDifficulty(await props.npc()), "number");
  },

  async systemRoll(props) {
    const adapter = activeAdapter();
    if (!adapter?.roll) throw new Skipped();
    const character = await props.character();
    const isOurs = (message: ChatMessage.Implementation): boolean => message.speaker.actor === character.id;
    // It is shown to nobody else, and is no check against whoever happens to be targeted.
    const hush = (message: ChatMessage.Implementation): void => {
      if (isOurs(message)) message.updateSource({ whisper: [game.userId], flags: throwawayRollFlags() });
    };
    await withHook("preCreateChatMessage", hush, async () =>
      adapter.roll?.(character, "diplomacy", { favour: 1, bonus: 2 }),
    );
    const message = game.messages.find(isOurs);
    const dice = message && diceOn(message);
    const bonus = dice && bonusIn(dice);
    const found = [message && recognise(message)?.skill, Math.sign(dice?.favour ?? 0), bonus];
    expectSame(found, ["diplomacy", 1, (systemBonus(character, "diplomacy") ?? 0) + 2]);
  },
};
