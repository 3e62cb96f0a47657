// The self-test's checks of what the module assumes about the game system.
import { peek } from "../../host/unknown-values.ts";
import { SKILLS } from "../../rules/basics/skills.ts";
import { isSkillNamed } from "../../rules/influence/profile.ts";
import type { Person } from "../../store/flags/documents.ts";
import {
  activeAdapter,
  ownDifficulty,
  recognise,
  recogniseSkill,
  rollSystemSkill,
  systemBonus,
  systemCan,
  systemSkills,
} from "../../systems/active.ts";
import { bonusIn, type RollOptions } from "../../systems/adapter.ts";
import type { GamePf2e } from "../../systems/pf2e-types.ts";
import { diceOn } from "../../world/checks/request.ts";
import { isNpc } from "../../world/people/roles.ts";
import { expectSame, requireCreated, type SelfTestChecks, Skipped, withHook } from "../../world/self-test/fixtures.ts";
import { throwawayRollFlags } from "../../world/self-test/leftovers.ts";

type Message = ChatMessage.Implementation;

/** Runs something that makes the system roll for a character, and gives the latest message that it posted. */
async function postedBy(character: Person, roll: () => Promise<unknown>): Promise<Message | undefined> {
  const isOurs = (message: Message): boolean => message.speaker.actor === character.id;
  // The test's roll is shown to nobody else, and is flagged so that it is no check against whoever is targeted.
  const makePrivate = (message: Message): void => {
    if (isOurs(message)) message.updateSource({ whisper: [game.userId], flags: throwawayRollFlags() });
  };
  await withHook("preCreateChatMessage", makePrivate, roll);
  return game.messages.contents.findLast(isOurs);
}

const rollDiplomacy = (character: Person, options: RollOptions): Promise<Message | undefined> =>
  postedBy(character, async () => activeAdapter()?.roll?.(character, "diplomacy", options));

export const SYSTEM_CHECKS: SelfTestChecks = {
  npc: async (fixtures) => expectSame(isNpc(await fixtures.npc()), true),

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
    if (!systemCan("roll")) throw new Skipped();
    const character = await fixtures.character();
    const message = await rollDiplomacy(character, { favour: 1, bonus: 2 });
    const dice = message && diceOn(message, { dice: "system" });
    const bonus = dice && bonusIn(dice);
    const found = [message && recognise(message)?.skill, Math.sign(dice?.favour ?? 0), bonus];
    expectSame(found, ["diplomacy", 1, (systemBonus(character, "diplomacy") ?? 0) + 2]);
  },

  /** An influence encounter needs every skill, and Perception is the one that the two systems treat most differently. */
  async anySkill(fixtures) {
    if (!systemCan("rollSkill")) throw new Skipped();
    const character = await fixtures.character();
    const { key } = requireCreated(systemSkills(character).find(({ names }) => isSkillNamed(names, "Perception")));
    const message = await postedBy(character, () => rollSystemSkill(character, key, {}));
    expectSame(message && recogniseSkill(message)?.key, key);
  },

  /** The module takes a reroll to replace the message that was deleted just before it. */
  async reroll(fixtures) {
    if (!["pf2e", "sf2e"].includes(game.system.id)) throw new Skipped();
    const character = await fixtures.character();
    const first = requireCreated(await rollDiplomacy(character, { favour: 0, bonus: 0 }));
    const { Check } = peek(game, "pf2e") as GamePf2e<object, Message>;
    const wasDeleted: boolean[] = [];
    const second = await withHook(
      "preCreateChatMessage",
      () => void wasDeleted.push(!game.messages.has(String(first.id))),
      () => postedBy(character, () => Check.rerollFromMessage(first)),
    );
    const found = second && recognise(second);
    expectSame([wasDeleted.at(-1), found?.skill, found?.reroll], [true, "diplomacy", true]);
  },
};
