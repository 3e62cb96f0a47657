// The round of the running encounter, and who has acted in it. The GM's room and the players' view both show it.
import { t } from "../../host/text.ts";
import { type Turn, turnsIn } from "../../world/influence/cards.ts";
import { keyWorn } from "../../world/people/aliases.ts";
import { party } from "../../world/people/lists.ts";
import type { Encounter } from "../../world/room/record-kinds.ts";
import { knownAs, type NameAndPortrait } from "../../world/visibility/visibility.ts";

const TURN_ICONS: Record<Turn, string | null> = { acted: "check", rolled: "hourglass-half", ready: null };

/** The model of influence/round.hbs. */
export interface RoundModel {
  title: string;
  characters: (NameAndPortrait & { turn: Turn; stamp: string | null; label: string })[];
}

export function roundModel({ id, round, rounds }: Encounter): RoundModel {
  const turnOf = turnsIn({ encounter: id, round });
  return {
    title: t("influence.round", { round, rounds }),
    characters: party().map((character) => {
      const turn = turnOf(character);
      const known = knownAs(keyWorn(character));
      return { ...known, turn, stamp: TURN_ICONS[turn], label: t(`influence.turn.${turn}`, { name: known.name }) };
    }),
  };
}
