// The self-test's checks of what the module assumes about Foundry itself.
import { rollVisibilityOption, worldDocument } from "../../host/compat.ts";
import { MODULE } from "../../host/module.ts";
import { peek } from "../../host/unknown-values.ts";
import { keptDice } from "../../rules/sets/dice.ts";
import { LOWEST_HIT } from "../../rules/engine/chemistry.ts";
import { commit } from "../../store/commit/commit.ts";
import { keyOf, type Person, uuidOf } from "../../store/flags/documents.ts";
import { baseFlags, deltaFlags, ownFlags } from "../../store/flags/flags.ts";
import { undoLatest } from "../../store/undo/targets.ts";
import { diceOf } from "../../systems/adapter.ts";
import { dateOf } from "../clock/calendar.ts";
import { dayLength } from "../clock/rules-context.ts";
import { poolFormula } from "../first-impressions/first-impressions.ts";
import { seenStanding } from "../knowledge/beliefs.ts";
import { expectSame, type Fixtures, requireCreated, type SelfTestChecks, Skipped, withHook } from "./fixtures.ts";
import { throwawayFlags } from "./leftovers.ts";

/** Writes a value under the `trial` flag, which only the self-test reads. */
const writeTrialFlag = (actor: Person, key: string, value: unknown, options: object = {}): Promise<unknown> =>
  actor.update({ [`flags.${MODULE}.trial.${key}`]: value }, options);

/** Reads a flag as the module does: a token's own value, or else its actor's. */
const rawRecord = (actor: Person, ...path: string[]): unknown =>
  peek(ownFlags(actor), ...path) ?? peek(baseFlags(actor), ...path);

const tokenActor = async (fixtures: Fixtures): Promise<Person> => (await fixtures.token()).actor as Person;

/** Checks that an update's custom options arrive unchanged at the `updateActor` hook. */
async function expectOptionsReachHook(npc: Person): Promise<void> {
  let received: unknown;
  const listen = (actor: Person, _changed: unknown, options: unknown): void => {
    if (actor === npc) received = peek(options, `${MODULE}-trial`);
  };
  await withHook("updateActor", listen, () =>
    writeTrialFlag(npc, "options", npc.uuid, { [`${MODULE}-trial`]: [1, null] }),
  );
  expectSame(received, [1, null]);
}

/** Rolls a formula, and posts it as a throwaway message that only this user sees. */
async function postRoll(formula: string): Promise<ChatMessage.Implementation> {
  const roll = await new Roll(formula).evaluate({ allowInteractive: false });
  return requireCreated(await roll.toMessage({ flags: throwawayFlags() }, rollVisibilityOption("self")));
}

/** The checks by name. The language file says what each one checks, under `selfTest.check`. */
export const CORE_CHECKS: SelfTestChecks = {
  async documents(fixtures) {
    const npc = await fixtures.npc();
    const token = await fixtures.token();
    const found = [worldDocument(uuidOf(npc)) === npc, worldDocument(String(token.uuid)) === token];
    expectSame([...found, token.baseActor === npc, token.actor?.token === token], [true, true, true, true]);
  },

  /** This comes before any other write to the token, whose delta may be null until then. */
  async sameActor(fixtures) {
    const before = await tokenActor(fixtures);
    await writeTrialFlag(before, "first", 1);
    expectSame([(await tokenActor(fixtures)) === before, peek(before.flags, MODULE, "trial", "first")], [true, 1]);
  },

  async arrays(fixtures) {
    const npc = await fixtures.npc();
    await writeTrialFlag(npc, "arrays", { kept: [1], replaced: [{ a: 1, b: 2 }, 3] });
    await writeTrialFlag(npc, "arrays.replaced", [{ a: null }]);
    expectSame(rawRecord(npc, "trial", "arrays"), { kept: [1], replaced: [{ a: null }] });
  },

  options: async (fixtures) => expectOptionsReachHook(await fixtures.npc()),

  tokenOptions: async (fixtures) => expectOptionsReachHook(await tokenActor(fixtures)),

  async cancel(fixtures) {
    const npc = await fixtures.npc();
    const updated = await withHook(
      "preUpdateActor",
      (actor) => actor !== npc,
      () => writeTrialFlag(npc, "cancel", 1),
    );
    expectSame([Boolean(updated), rawRecord(npc, "trial", "cancel") ?? null], [false, null]);
  },

  async inherit(fixtures) {
    const actor = await tokenActor(fixtures);
    await writeTrialFlag(await fixtures.npc(), "inherit", [1]);
    const found = [peek(actor.flags, MODULE, "trial", "inherit"), peek(ownFlags(actor), "trial", "inherit") ?? null];
    expectSame(found, [[1], null]);
  },

  async override(fixtures) {
    const npc = await fixtures.npc();
    const token = await fixtures.token();
    const actor = await tokenActor(fixtures);
    const read = (): unknown[] => [npc, actor].map((person) => rawRecord(person, "trial", "override"));
    await writeTrialFlag(npc, "override", [1]);
    let hookFired = false;
    const listen = (updated: Person): void => {
      if (updated === actor) hookFired = true;
    };
    await withHook("updateActor", listen, () => writeTrialFlag(actor, "override", []));
    expectSame([...read(), peek(deltaFlags(token), "trial", "override"), hookFired], [[1], [], [], true]);
    await writeTrialFlag(actor, "override", null);
    expectSame(read(), [[1], [1]]);
  },

  async undo(fixtures) {
    const npc = await fixtures.npc();
    const character = await fixtures.character();
    await commit(npc, [{ type: "set", subject: keyOf(character), degree: "friendly", temporary: true }]);
    expectSame(seenStanding(npc, keyOf(character))?.temporary, "friendly");
    await undoLatest(npc, keyOf(character));
    expectSame(seenStanding(npc, keyOf(character))?.degree, "neutral");
  },

  activeGm: () => expectSame(game.users.filter((user) => user.isActiveGM && user.isGM && user.active).length, 1),

  calendar() {
    const dayAt = (time: number): number => game.time.calendar.timeToComponents(time).day;
    expectSame([dayAt(dayLength() - 1) - dayAt(0), dayAt(dayLength()) - dayAt(0), typeof dateOf(0)], [0, 1, "string"]);
  },

  async keep() {
    const dice = diceOf(await postRoll("5d10kh2 + 3"));
    const best = keptDice(dice?.faces.map(({ face }) => face) ?? [], 3);
    const found = [dice?.faces.length, dice?.favour, dice?.kept.toSorted((a, b) => a - b), dice?.total];
    expectSame(found, [5, 3, best, best.reduce((sum, face) => sum + face, 3)]);
  },

  async hits() {
    // With this many dice, a formula that fails to count hits cannot be right by chance.
    const roll = await new Roll(poolFormula({ dice: 60, penalty: 3, explode: true })).evaluate({
      allowInteractive: false,
    });
    const [hits = 0, cancelled = 0] = roll.dice.map(
      (die) => die.results.filter(({ result }) => result >= LOWEST_HIT).length,
    );
    expectSame([roll.dice.length, roll.total], [2, hits - cancelled]);
  },

  async message() {
    const stamp = (message: ChatMessage.Implementation): void => {
      if (message.rolls[0]?.formula === "1d7") message.updateSource({ flags: { [MODULE]: { trial: [1] } } });
    };
    const message = await withHook("preCreateChatMessage", stamp, () => postRoll("1d7"));
    const found = [peek(message.flags, MODULE, "trial"), message.rolls.length, message.whisper, message.author?.id];
    expectSame(found, [[1], 1, [game.userId], game.userId]);
  },

  async card() {
    const message = await postRoll("1d6");
    let hookFired = false;
    const listen = (rendered: ChatMessage.Implementation): void => {
      if (rendered === message) hookFired = true;
    };
    const element = await withHook("renderChatMessageHTML", listen, () => message.renderHTML());
    expectSame(
      [hookFired, element.dataset.messageId, element.querySelectorAll(".message-content").length],
      [true, message.id, 1],
    );
  },

  canvas() {
    if (!canvas.ready) throw new Skipped();
    const point = { ...canvas.canvasCoordinatesFromClient({ x: 0, y: 0 }), elevation: 0 };
    const blocked = CONFIG.Canvas.polygonBackends.sight.testCollision(
      point,
      { ...point, x: point.x + 1 },
      { type: "sight", mode: "any" },
    );
    const elements = [canvas.app?.view, canvas.hud?.element].map((element) => peek(element, "isConnected"));
    expectSame([...elements, Number.isFinite(point.x), typeof blocked], [true, true, true, "boolean"]);
  },
};
