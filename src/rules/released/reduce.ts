import type { ChangeEvent } from "../draft.ts";
import { type Command as EngineCommand, reduce as runEngine } from "../reduce.ts";
import { Refusal } from "../refusal.ts";
import type { Outcome } from "../resolve.ts";
import { Books, type Context } from "./books.ts";
import { forEngine, type Holder, type Relation } from "./holder.ts";

export type { Context };

export type Command =
  | EngineCommand
  | { type: "add" | "remove"; subject: string }
  | ({ type: "restore"; subject: string } & Omit<Relation, "undo">)
  | { type: "undo"; id: string };

export interface Reduced {
  holder: Holder;
  events: ChangeEvent[];
  /** Whether the commands made a change that Undo can take back. */
  changed: boolean;
  /** The outcome of the check, if there was one. */
  outcome: Outcome | null;
}

/**
 * Applies commands to a holder, as one change. The input is never modified, and records that the change leaves
 * alone keep their identity.
 *
 * @throws {Refusal} If any of the commands is turned down.
 */
export function reduce(holder: Holder, commands: readonly Command[], context: Context): Reduced {
  const books = new Books(holder, context);
  let outcome: Outcome | null = null;

  function run(...some: EngineCommand[]): void {
    const reduced = runEngine(forEngine(books.holder), some, context);
    books.take(reduced);
    if (reduced.outcome) outcome = { ...reduced.outcome, changed: books.touched.size > 0 };
  }

  // Even with no command, the engine brings a conversation that is marked in the future back to now.
  run();
  for (const command of commands) {
    switch (command.type) {
      case "add":
      case "restore":
        if (command.type === "add" && !holder.npc) throw new Refusal("notNpc");
        if (command.subject === holder.key) throw new Refusal("sameActor");
        if (command.type === "restore") books.restore(command.subject, command.attitude, command.history);
        else books.add(command.subject);
        break;
      case "remove":
        books.remove(command.subject);
        break;
      case "undo":
        books.undo(command.id);
        break;
      default:
        run(command);
    }
  }
  books.close(holder);
  return { holder: books.holder, events: books.events, changed: books.touched.size > 0, outcome };
}
