// Compiles only while the adapter's picture of pf2e agrees with the system's declarations. Those bring their own
// Foundry globals, so this is a program apart from the module's.
import type * as Real from "@7h3laughingman/pf2e-types";
import type * as Ours from "../../src/systems/pf2e-types.ts";

/** True if the real type will do where ours is expected. An import that did not resolve is `any`, and will not. */
type Fits<Actual, Expected> = 0 extends 1 & Actual ? false : [Actual] extends [Expected] ? true : false;

/** Also that it has every member of ours, since a misspelt optional one would fit anything. */
type Matches<Actual, Expected> = keyof Expected extends keyof Actual ? Fits<Actual, Expected> : false;

type Actor = Ours.ActorPf2e<Real.Modifier>;

export const agreed: {
  character: Matches<Real.CharacterPF2e, Actor>;
  npc: Matches<Real.NPCPF2e, Actor>;
  anyActor: Matches<Real.ActorPF2e, Actor>;
  saves: Matches<Real.NPCPF2e["saves"], NonNullable<Actor["saves"]>>;
  skill: Matches<Real.CharacterPF2e["skills"][string], Ours.Statistic<Real.Modifier>>;
  npcSkill: Matches<Real.NPCPF2e["skills"][string], Ours.Statistic<Real.Modifier>>;
  perception: Matches<Real.CharacterPF2e["perception"], Ours.Statistic<Real.Modifier>>;
  npcSource: Matches<Real.NPCPF2e["_source"]["system"], Ours.NpcSourcePf2e>;
  token: Matches<Real.TokenDocumentPF2e, Ours.TokenPf2e>;
  party: Matches<Real.PartyPF2e, Ours.PartyPf2e>;
  rollArguments: Fits<keyof Ours.RollArguments<Real.Modifier>, keyof Real.StatisticRollParameters>;
  context: Matches<Real.CheckContextChatFlag, Ours.CheckContext>;
  checkType: Fits<"skill-check" | "perception-check", Real.CheckContextChatFlag["type"]>;
  game: Matches<typeof game.pf2e, Ours.GamePf2e<Real.Modifier, Real.ChatMessagePF2e>>;
  clock: Matches<typeof CONFIG.PF2E.worldClock, Ours.ClockConfig>;
} = {
  character: true,
  npc: true,
  anyActor: true,
  saves: true,
  skill: true,
  npcSkill: true,
  perception: true,
  npcSource: true,
  token: true,
  party: true,
  rollArguments: true,
  context: true,
  checkType: true,
  game: true,
  clock: true,
};
