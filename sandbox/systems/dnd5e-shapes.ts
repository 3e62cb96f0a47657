// Taking another shape, and leaving it, in the steps of dnd5e 5.3.3.
import { canvas } from "../client/canvas.ts";
import { actors, currentUser, documentClasses } from "../client/collections.ts";
import type { Actor } from "../client/documents/actor.ts";
import type { TokenDocument } from "../client/documents/token.ts";
import { deepClone, type Data } from "../common/objects.ts";

interface ShapeFlags {
  isPolymorphed?: boolean;
  originalActor?: string;
  previousActorIds?: string[];
  previousActorData?: Data;
  previousTokenData?: Data;
}

const flagsOf = ({ flags }: { flags: Data }): ShapeFlags => flags.dnd5e ?? {};
const linkedTokens = (actor: Actor): TokenDocument[] => actor.getActiveTokens(true, true) as TokenDocument[];

function tokenInShape(token: TokenDocument, source: Actor, more: ShapeFlags): Data {
  const previousTokenData = flagsOf(token).previousTokenData ?? { name: token.name, texture: token.texture };
  const flags = { dnd5e: { previousTokenData, ...more } };
  return { _id: token.id, name: `${token.name} (${source.name})`, texture: { src: source.img }, flags };
}

/** A world actor's shape is a new actor with a copy of every flag. An unlinked token's is written into its delta. */
export async function transformInto(actor: Actor, source: Actor): Promise<unknown> {
  const { type, ownership, folder, flags } = actor.toObject();
  const old = flagsOf(actor);
  const marks = { isPolymorphed: true, originalActor: (old.isPolymorphed && old.originalActor) || actor.id };
  const dnd5e = { ...old, ...marks, previousActorIds: [...(old.previousActorIds ?? []), actor.id] };
  const name = `${actor.name} (${source.name})`;
  const shape = { name, img: source.img, system: source.toObject().system, flags: { ...(flags as Data), dnd5e } };

  const { token } = actor;
  if (token) {
    const previousActorData = flagsOf(token).previousActorData ?? deepClone(token._source.delta as Data);
    await token.update(tokenInShape(token, source, { previousActorData }));
    return actor.update(shape);
  }
  const prototypeToken = { ...actor.prototypeToken, name };
  const made = await documentClasses.Actor.create({ ...shape, type, ownership, folder, prototypeToken });
  const updates = linkedTokens(actor).map((each) => ({ ...tokenInShape(each, source, marks), actorId: made?.id }));
  return canvas.scene?.updateEmbeddedDocuments("Token", updates);
}

/** An unlinked token gives way to a new one, with a new id and the delta that it had before its first shape. */
async function revertToken(token: TokenDocument): Promise<unknown> {
  const { previousActorData, previousTokenData, ...dnd5e } = flagsOf(token);
  const data = {
    ...token.toObject(),
    ...previousTokenData,
    delta: previousActorData,
    flags: { ...token.flags, dnd5e },
  };
  const [made] = (await token.parent?.createEmbeddedDocuments("Token", [data])) ?? [];
  await token.delete({ replacements: { [token.id]: made?.uuid } });
  return made;
}

/** A GM deletes the shapes. A player cannot, and leaves them in the world, still naming the original. */
export async function revertOriginalForm(actor: Actor): Promise<unknown> {
  const { isPolymorphed, originalActor, previousActorIds = [] } = flagsOf(actor);
  if (!isPolymorphed) return undefined;
  if (actor.token) return revertToken(actor.token);
  const original = actors.get(originalActor);
  if (!original) return undefined;

  const updates = linkedTokens(actor).map((token) => ({
    ...flagsOf(token).previousTokenData,
    _id: token.id,
    actorId: original.id,
    "flags.-=dnd5e": null,
  }));
  await canvas.scene?.updateEmbeddedDocuments("Token", updates);
  const shapes = [...previousActorIds.filter((id) => id !== original.id && actors.has(id)), actor.id];
  const unmarked = { "-=isPolymorphed": null, "-=previousActorIds": null };
  if (currentUser().isGM) await documentClasses.Actor.deleteDocuments(shapes);
  else await documentClasses.Actor.updateDocuments(shapes.map((_id) => ({ _id, "flags.dnd5e": unmarked })));
  return original;
}
