// What a player's picker finds people by.
import { expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, openTable } from "./table.js";

const INSIDE = { code: await bundle("tests/world/inside-known-people.js", "iife") };
const NAMEPLATE_ON_HOVER = 30;

test("a player's text has their own note and the shared reasons, under one disguise only", async () => {
  const table = openTable();
  const gm = await table.join("Gamemaster", INSIDE);
  const npc = await gm.Actor.create({ name: "Duke Varro", type: "npc" });
  const place = { name: "Beggar", actorId: npc.id, actorLink: true, displayName: NAMEPLATE_ON_HOVER };
  const [token] = await gm.game.scenes.viewed.createEmbeddedDocuments("Token", [place]);
  await gm.api.importData("Name,Role,Wants,Notes,Faction\nDuke Varro,Spymaster,Crown,Poisoner,Lantern", {
    create: true,
  });
  await gm.api.introduce(npc);
  const change = await gm.api.set(npc, gm.aria, "dislike", { reason: "Kicked his bowl" });
  const [player, other] = [await table.join("Player1", INSIDE), await table.join("Player2", INSIDE)];
  await player.inside.saveNote(player.aria, player.inside.acquaintancesAt(player.aria, keyOf(npc))[0], "Blessé");
  await table.settled();
  expect(player.inside.knownTexts().Beggar).toBe("the gilded goose blesse");
  expect(other.inside.knownTexts().Beggar).toMatch(/^(the gilded goose ?)+$/);

  await gm.api.shareReason(change);
  await token.update({ name: "Monk" });
  await gm.api.introduce(npc);
  await table.settled();
  expect(player.inside.knownTexts()).toMatchObject({
    Beggar: "the gilded goose blesse kicked his bowl",
    Monk: "the gilded goose",
  });
});
