// Stores what a change to many documents means to do, from before its first write until after its last. If the change is
// cut short, any GM can then finish it.
//
// An intent is kept on the User of the GM who makes the change. That document is small, and is certain to be writable by
// them. A GM who finishes someone else's change notes on their own User that it is closed.
import * as v from "valibot";
import { MODULE } from "../../host/module.ts";
import { t } from "../../host/text.ts";
import { peek } from "../../host/unknown-values.ts";
import { Refusal } from "../../rules/basics/refusal.ts";
import type { Command } from "../../rules/engine/reduce.ts";
import { keysAt, userFlags } from "../flags/flags.ts";
import { awaitWrite } from "../records/write.ts";
import { changeId, optionalTrue, unwrap, wrap } from "../schemas/schemas.ts";
import type { NewDocuments } from "./create.ts";
import type { CommitJob, TurnOptions } from "./turns.ts";

/** A job as an intent stores it. `doc` is a key, since the document may not exist yet. */
export interface PlannedJob extends Omit<CommitJob, "doc" | "commands" | "scope"> {
  doc: string;
  commands?: readonly Command[];
  /** The change makes this document, so its Undo deletes it. */
  isNew?: boolean;
}

/** Two requests with one `topic` cannot be under way together. They are the same request if their `details` are too. */
export interface Signature {
  topic: string;
  details?: string | undefined;
}

export interface IntentOptions extends Omit<TurnOptions, "progress"> {
  /** The documents to make before anything is written. */
  create?: NewDocuments | undefined;
  /** The first turn's documents receive what the others give up, so nothing more is written unless they have. */
  isHandover?: boolean | undefined;
  /** Plain data for `Features.conclude`, which does what follows the writes, such as posting a card. */
  ending?: unknown;
  /** Says what was asked for. Asking for the same again, while the change is unfinished, finishes it. */
  signature?: Signature | undefined;
  /** Plain data for `Features.replan`. A change whose jobs go out of date is finished from that, and not from its jobs. */
  replan?: unknown;
}

export interface Intent {
  /** The key of this intent, which differs from the change's id, since one id may be attempted twice. */
  key: string;
  /** The real time at which the change began. */
  timestamp: number;
  turns: PlannedJob[][];
  options: IntentOptions & { id: string };
}

/** An intent is stored as JSON text, which Foundry neither merges nor copies piece by piece. */
const StoredIntentSchema = v.object({ id: changeId, json: v.string(), undone: optionalTrue });

const gms = (): User.Implementation[] => game.users.filter(({ isGM }) => isGM);
const isClosed = (key: string): boolean => gms().some((user) => peek(user, "flags", MODULE, "closed", key) != null);

export interface OpenIntent {
  key: string;
  /** The change's id. */
  id: string;
  user: User.Implementation;
  read(): Intent;
}

const storedIntents = (areUndone: boolean): OpenIntent[] =>
  gms().flatMap((user) =>
    keysAt(user, "flags", MODULE, "intents").flatMap((key) => {
      const stored = unwrap(StoredIntentSchema, peek(userFlags(user), "intents", key));
      if (!stored || stored instanceof Refusal || isClosed(key) || Boolean(stored.undone) !== areUndone) return [];
      return { key, id: stored.id, user, read: () => JSON.parse(stored.json) as Intent };
    }),
  );

/** Lists the intents of the changes that are under way, or have been cut short. */
export const openIntents = (): OpenIntent[] => storedIntents(false);

/** Lists the intents of the changes that were undone before they were finished. A Redo opens such an intent again. */
export const undoneIntents = (): OpenIntent[] => storedIntents(true);

export async function storeIntent(intent: Intent, isUndone = false): Promise<void> {
  const intents = {
    [intent.key]: wrap({ id: intent.options.id, json: JSON.stringify(intent), ...(isUndone && { undone: true }) }),
  };
  await awaitWrite(
    t("attention.thisChange"),
    game.user.update({ flags: { [MODULE]: { intents } } }, { render: false }),
  );
}

/** Ends an intent, once its change is finished or undone. */
export async function closeIntent(key: string): Promise<void> {
  const isOwn = peek(game.user, "flags", MODULE, "intents", key) != null;
  const write = isOwn
    ? game.user.unsetFlag(MODULE, `intents.${key}`)
    : game.user.setFlag(MODULE, `closed.${key}`, true);
  await awaitWrite(t("attention.thisChange"), write);
}

/** Sets an intent aside as undone, or opens it again. It may be another GM's, so this GM takes it over under a new key. */
export async function markIntent({ key, read }: OpenIntent, isUndone: boolean): Promise<void> {
  await storeIntent({ ...read(), key: foundry.utils.randomID(8) }, isUndone);
  await closeIntent(key);
}

/** Removes from this GM's User the intents that another GM has closed, and the notes on those that are gone. */
export async function tidyIntents(): Promise<void> {
  if (!game.user.isGM) return;
  for (const key of keysAt(game.user, "flags", MODULE, "intents")) if (isClosed(key)) await closeIntent(key);
  const isStored = (key: string): boolean => gms().some((user) => peek(user, "flags", MODULE, "intents", key) != null);
  for (const key of keysAt(game.user, "flags", MODULE, "closed"))
    if (!isStored(key)) await awaitWrite(game.user.name, game.user.unsetFlag(MODULE, `closed.${key}`));
}
