// A line of the log, as it is drawn.
import { signed, t } from "../host/text.ts";
import { rank } from "../rules/degrees.ts";
import type { Line } from "../world/changes/history.ts";
import { keyOf } from "../world/people/people.ts";
import { dateOf } from "../world/time/clock.ts";
import { type ShiftModel, shiftModel } from "./fields.ts";

export interface LineModel {
  key: string;
  /** The change whose reason can be edited here, and whose log it is in. */
  id: string | null;
  keeper: string;
  cause: string;
  date: string;
  shift: ShiftModel;
  /** How far it moved, such as "−2". Empty if it did not. */
  steps: string;
  roll: string | null;
  reason: string;
  shared: boolean;
  /** Null while it stands. */
  status: string | null;
}

export function lineModel({ key, id, keeper, time, cause, move, reason, shared, status, roll }: Line): LineModel {
  return {
    key: `${keyOf(keeper)} ${key}`,
    id,
    keeper: keyOf(keeper),
    cause: t(`cause.${cause}`),
    date: dateOf(time),
    shift: shiftModel(move.from, move.to, { from: false, to: move.temporary === true }),
    steps: move.from === move.to ? "" : signed(rank(move.to) - rank(move.from)),
    roll: roll ? t("card.against", { total: roll.total, tn: roll.tn }) : null,
    reason,
    shared,
    status: status === "stands" ? null : t(`status.${status}`),
  };
}
