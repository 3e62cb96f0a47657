// An unlinked token in the archive is still a token, whether or not its actor is anywhere to be found.
import { expect, test } from "vitest";
import { keyOf } from "./table.js";
import { openTown } from "./town.js";

test("an archived token follows its actor again, once a change made in the actor's absence is undone", async () => {
  const { gm, settled } = await openTown();
  const key = keyOf(gm.doorGuard);
  await gm.api.set(gm.doorGuard, gm.borin, "friendly");
  const actor = gm.guard.toObject();
  const token = gm.token("Door Guard").toObject();
  await gm.token("Door Guard").delete();
  await gm.guard.delete();
  await settled();
  const command = { type: "set", subject: keyOf(gm.aria), degree: "devoted" };
  const { id } = await gm.inside.commit(gm.inside.archivedAt(key), [command]);
  await gm.api.undoChange(id);
  await gm.Actor.create(actor, { keepId: true });
  await gm.game.scenes.contents[0].createEmbeddedDocuments("Token", [token], { keepId: true });
  await settled();
  await gm.api.set(gm.guard, gm.aria, "hostile");
  expect(gm.degrees([gm.doorGuard])).toEqual(["hostile"]);
});
