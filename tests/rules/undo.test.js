import { expect, test } from "vitest";
import { refusal, scene } from "./scene.js";

test("Undo takes back the latest change, once", () => {
  const table = scene({ degree: "negative" });
  table.win("intimidation");
  table.do("outOfSight");
  table.undo();
  expect(table.get()).toMatchObject({ permanent: "negative", temporary: "helpful", resentful: true });
  expect(table.history()).toEqual(["set", "intimidation"]);
  expect(refusal(table.undo)).toBe("nothingToUndo");
});

test("a bare interaction is no change, and its restart outlives the Undo", () => {
  const table = scene();
  table.win();
  table.win();
  table.wait(200);
  table.lose();
  table.wait(200);
  table.undo();
  expect(table.get()).toMatchObject({ degree: "positive", revertsAt: 500 });
});

test("a change to two relations is undone on both, or refused if one has changed since", () => {
  const table = scene();
  table.win("deception", { about: "boss" });
  table.undo("boss");
  expect([table.get().lies, table.get("boss").degree]).toEqual([0, "neutral"]);
  table.win("deception", { about: "boss" });
  table.set("hostile");
  expect(refusal(() => table.undo("boss"))).toBe("changedSince");
});

test("a bulk Undo skips what has changed since", () => {
  const table = scene();
  table.run(
    ["pc", "other"].map((subject) => ({ type: "set", subject, degree: "friendly" })),
    { bulk: true },
  );
  table.set("hostile");
  table.undo("other");
  expect([table.get().degree, table.get("other").degree]).toEqual(["hostile", "neutral"]);
});

test("undoing End conversation resumes it, however late", () => {
  const table = scene();
  table.talk(true);
  table.win("intimidation");
  table.run([{ type: "endConversation" }]);
  table.wait(3600);
  table.undo();
  expect(table.get()).toMatchObject({ degree: "helpful", permanent: "neutral", resentful: true, revertsAt: null });
});

test("history keeps the last 20 changes", () => {
  const table = scene();
  for (let change = 0; change < 25; change++) table.set(change % 2 ? "friendly" : "hostile");
  expect(table.holder.relations.pc.history.map(({ id }) => id)).toEqual(
    Array.from({ length: 20 }, (_, i) => `c${i + 6}`),
  );
});

test("a relation follows the NPC's default, then its faction's degree, then its faction's default", () => {
  const table = scene({ factions: [{ id: "watch", name: "Watch", default: "negative", degrees: { pc: "friendly" } }] });
  const degrees = () => [table.get().degree, table.get("other").degree];
  expect(degrees()).toEqual(["neutral", "neutral"]);
  table.traits({ faction: "watch" });
  expect(degrees()).toEqual(["friendly", "negative"]);
  table.traits({ default: "neutral" });
  expect(degrees()).toEqual(["neutral", "neutral"]);
  table.run([{ type: "undo", id: table.holder.profile.undo.id }]);
  table.set("hostile");
  expect(degrees()).toEqual(["hostile", "negative"]);
});
