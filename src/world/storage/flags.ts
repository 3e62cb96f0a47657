import { MODULE, peek } from "../../host/module.ts";

type Flagged = Actor.Implementation | ChatMessage.Implementation;

/** The raw flags that a document stores itself. For an unlinked token that is its delta, not the merged actor. */
export function ownFlags(document: Flagged): unknown {
  const token = document.documentName === "Actor" && document.isToken ? document.token : null;
  return peek(token ? token.delta : document, "flags", MODULE);
}

/** The raw flags that an unlinked token follows wherever it has none of its own. */
export const baseFlags = (actor: Actor.Implementation): unknown =>
  actor.isToken ? peek(actor.token?.baseActor, "flags", MODULE) : undefined;

/** A token's own raw flags, read without making Foundry build its actor. */
export const deltaFlags = (token: TokenDocument.Implementation): unknown =>
  token.actorLink ? undefined : peek(token, "_source", "delta", "flags", MODULE);

/** One raw record of an actor. Null on a token is the mark for "follow the base actor again". */
export const rawRecord = (actor: Actor.Implementation, ...path: string[]): unknown =>
  peek(ownFlags(actor), ...path) ?? peek(baseFlags(actor), ...path);
