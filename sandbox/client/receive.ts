import type { Address, DocumentOperation, Packet, Source } from "../common/protocol.ts";
import { setTargets } from "./canvas.ts";
import { collectionAt, documentClasses, parentAt, users } from "./collections.ts";
import type { Document } from "./documents/document.ts";
import type { TokenDocument } from "./documents/token.ts";
import { Hooks, signals } from "./hooks.ts";
import { forHooks } from "./operators.ts";
import { faults } from "./probe.ts";
import { session } from "./host.ts";
import { receiveSetting } from "./settings.ts";

export function store(address: Address, source: Source): Document {
  const context = { parent: parentAt(address), pack: address.pack, stored: true };
  const document = new documentClasses[address.type](source, context);
  // A document that is replaced under its id goes without a delete hook.
  collectionAt(address).get(source._id)?.afterDelete();
  collectionAt(address).set(source._id, document);
  return document;
}

/** Every document of a batch is changed before the first hook runs. */
function receiveDocuments(operation: DocumentOperation, userId: string, silent = false): Document[] {
  const { action, address, data } = operation;
  const options = {
    ...operation.options,
    action,
    parent: parentAt(address),
    pack: address.pack ?? null,
  };
  const collection = collectionAt(address);
  const changed = data.map((source): [Document, Source] => {
    if (action === "create") return [store(address, source), source];
    const document = collection.get(source._id, { strict: true }) as Document;
    const { _id, ...changes } = source;
    if (action === "delete") collection.delete(_id);
    else document.receiveChanges(action === "delta" ? { delta: changes } : changes);
    return [document, source];
  });

  if (action === "delta") {
    return changed.flatMap(([token, changes]) => {
      if (faults.has("deltasRebuildActor")) (token as TokenDocument).dropActor();
      const { actor } = token as TokenDocument;
      if (!actor) return [];
      const actorOptions = { ...options, action: "update", parent: token };
      actor.afterUpdate(changes, actorOptions);
      Hooks.callAll("updateActor", actor, forHooks({ ...changes, _id: actor.id }), actorOptions, userId);
      return [actor];
    });
  }

  const documents = changed.map(([document]) => document);
  signals.callAll(address.type, action, documents, options);
  for (const [document, changes] of changed) {
    if (action === "create") document.afterCreate(options);
    if (action === "update") document.afterUpdate(changes, options);
    if (action === "delete") document.afterDelete();
    if (silent) continue;
    Hooks.callAll(
      `${action}${address.type}`,
      document,
      ...(action === "update" ? [forHooks(changes)] : []),
      options,
      userId,
    );
  }
  return documents;
}

export function receive(packet: Packet): unknown {
  if (packet.kind !== "presence" && packet.kind !== "done") return undefined;
  const user = users.get(packet.userId);
  if (!user) return undefined;
  if (packet.kind === "presence") {
    user.active = packet.active;
    return Hooks.callAll("userConnected", user, packet.active);
  }
  const { operation } = packet;
  switch (operation.action) {
    case "ping":
      return undefined;
    case "targets":
      return user.id === session.userId ? undefined : setTargets(user, operation.tokens);
    case "setting":
      return receiveSetting(operation.key, operation.value, operation.options, user.id);
    default:
      return receiveDocuments(operation, user.id, packet.silent);
  }
}
