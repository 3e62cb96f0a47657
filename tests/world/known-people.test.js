// What facts, promises and aliases put on a player's page, in each side's search, and on the web.
import { describe, expect, test } from "vitest";
import { bundle } from "../../scripts/lib/bundle.js";
import { keyOf, plain } from "./table.js";
import { DAY, GUILD, LANTERN, openTown } from "./town.js";

const INSIDE = { code: await bundle("tests/world/inside-known-people.js", "iife") };
const [MARTA, BRANNOC, LADY] = ["Marta the Innkeeper", "Old Brannoc", "Lady Rosznar"];
const AS_LADY = `Aria as ${LADY}`;
const NAMEPLATE_ON_HOVER = 30;

const factsOn = ({ facts }) => facts.map(({ pieces }) => pieces.map(({ text }) => text).join(""));
const degreesOn = ({ own }) => own.map(({ degree, text }) => `${text.split(":")[0]}: ${degree}`);

/** Opens the town with a GM, and with the players of Aria and of Borin. */
async function openSeats() {
  const town = await openTown();
  town.gm.leave();
  const [gm, one, two] = [
    await town.join("Gamemaster", INSIDE),
    await town.join("Player1", INSIDE),
    await town.join("Player2", INSIDE),
  ];
  const once = (read) => async (typed) => town.settled().then(() => plain(read(typed)));
  return {
    gm,
    one,
    settled: town.settled,
    arias: once((typed) => one.inside.page(one.aria, typed)),
    borins: once((typed) => two.inside.page(two.borin, typed)),
    ariasWeb: once(() => one.inside.web(one.aria)),
    lady: { alias: LADY, of: gm.aria },
    tell: async (who, fact, characters) => gm.api.revealFact(await gm.api.addFact(who, fact), characters),
    tellMembership: (npc, faction) => gm.inside.revealFacts(npc, [keyOf(gm.faction(faction))], [gm.aria]),
  };
}

/** Puts an NPC on the map under another name, which everyone can read. */
async function disguised(gm, name, as) {
  const npc = await gm.Actor.create({ name, type: "npc" });
  const place = { name: as, actorId: npc.id, actorLink: true, displayName: NAMEPLATE_ON_HOVER };
  const [token] = await gm.game.scenes.viewed.createEmbeddedDocuments("Token", [place]);
  return { npc, token };
}

describe("a fact", () => {
  test("is on the page of whoever was told it, once they have met, and a false one is like a true one", async () => {
    const { gm, arias, borins, tell } = await openSeats();
    await gm.api.addFact(gm.marta, { text: "Poisoned her husband" });
    await tell(gm.marta, { label: "Secret", text: "Waters the ale" }, [gm.aria]);
    await tell(gm.brannoc, { label: "Secret", text: "Waters the ale", isFalse: true }, [gm.aria]);
    expect(await arias()).toEqual({ people: {}, factions: {}, debts: {} });

    for (const npc of [gm.marta, gm.brannoc]) await gm.api.introduce(npc);
    const { people } = await arias();
    expect(factsOn(people[MARTA])).toEqual(["Waters the ale"]);
    expect(people[BRANNOC].facts).toEqual(people[MARTA].facts);
    expect((await borins()).people[MARTA].facts).toEqual([]);
  });

  test("stays with the appearance that it was learnt of, as a promise and a membership do", async () => {
    const { gm, arias, ariasWeb, tell, tellMembership } = await openSeats();
    const { npc, token } = await disguised(gm, "Duke Varro", "Beggar");
    await gm.api.joinFaction(npc, "Guild");
    await gm.api.introduce(npc);
    await tell(npc, { text: "Sleeps by the well" });
    await tellMembership(npc, GUILD);
    await gm.api.addPromise({ from: "party", to: npc, text: "A warm coat", shared: true });
    await token.update({ name: "Monk" });
    await gm.api.introduce(npc);
    await tell(npc, { text: "Rings the bell" });

    const { people, factions, debts } = await arias();
    expect([factsOn(people.Beggar), factsOn(people.Monk)]).toEqual([["Sleeps by the well"], ["Rings the bell"]]);
    expect(people.Monk).toMatchObject({ promises: [], factions: [] });
    expect(debts["What we owe"]).toMatchObject([{ sides: "The party owes Beggar" }]);
    expect(factions.Guild.members).toMatchObject([{ name: "Beggar" }]);
    expect((await ariasWeb()).lines).toEqual(["Beggar > Guild: membership"]);
    for (const typed of ["well", "coat", "guild"]) expect(Object.keys((await arias(typed)).people)).toEqual(["Beggar"]);
    expect(JSON.stringify(await arias())).not.toMatch(new RegExp(`Varro|${npc.id}`));
  });

  test("puts a faction on the page, with only the members who are known to be in it", async () => {
    const { gm, arias, borins, ariasWeb, tell, tellMembership } = await openSeats();
    await gm.api.joinFaction(gm.marta, "Lantern", { secret: true });
    for (const npc of [gm.marta, gm.brannoc]) await gm.api.introduce(npc);
    expect([(await arias()).factions, (await ariasWeb()).lines]).toEqual([{}, []]);

    await tell(LANTERN, { text: "Meets in the loft" }, [gm.aria]);
    await tellMembership(gm.marta, GUILD);
    expect((await arias()).factions).toMatchObject({
      Guild: { members: [{ name: MARTA }], facts: [], attitudes: [] },
      Lantern: { members: [], facts: [{ pieces: [{ text: "Meets in the loft" }] }] },
    });
    expect((await ariasWeb()).lines).toEqual([`${MARTA} > Guild: membership`]);
    expect((await borins()).factions).toEqual({});
  });
});

describe("a promise", () => {
  test("is listed on its side by due date while it is shared and open, and stays on the card once settled", async () => {
    const { gm, arias } = await openSeats();
    const now = gm.game.time.worldTime;
    const owe = (text, terms) => gm.api.addPromise({ from: gm.aria, to: gm.marta, text, shared: true, ...terms });
    await gm.api.introduce(gm.marta);
    await owe("A song");
    const ring = await owe("The ring", { due: now + 10 * DAY });
    await owe("Her ruin", { shared: false });
    await owe("A barge", { from: GUILD, to: "party" });
    await gm.game.time.advance(21 * DAY);
    expect((await arias()).debts).toMatchObject({
      "What we owe": [{ text: "The ring", due: { text: "Overdue by 11 days", isOverdue: true } }, { text: "A song" }],
      "What we are owed": [{ text: "A barge", sides: "Guild owes the party" }],
    });

    await gm.api.settlePromise(ring, "kept");
    const { debts, people } = await arias();
    expect(debts["What we owe"]).toMatchObject([{ text: "A song" }]);
    expect(people[MARTA].promises).toMatchObject([{ text: "A song" }, { text: "The ring", due: { text: "Kept" } }]);
  });

  test("that is shared neither introduces nor names a stranger", async () => {
    const { gm, arias } = await openSeats();
    const duke = await gm.Actor.create({ name: "Duke Varro", type: "npc", img: "duke.svg" });
    await gm.api.addPromise({ from: "party", to: duke, text: "Silence", shared: true });
    const page = await arias();
    expect(page.debts["What we owe"]).toMatchObject([{ sides: "The party owes someone" }]);
    expect(JSON.stringify(page)).not.toMatch(/Varro|duke/);
    expect((await arias("varro")).debts).toEqual({});
  });
});

describe("Same person", () => {
  async function openWithDuke() {
    const seats = await openSeats();
    const { npc: duke } = await disguised(seats.gm, "Duke Varro", "Duke Varro");
    await seats.gm.api.introduce(duke);
    return { ...seats, duke };
  }

  test("does not give away who is behind someone whom the players have only heard of, even after an Undo", async () => {
    const { gm, arias, tell, duke } = await openWithDuke();
    const buyer = await gm.Actor.create({ name: "Masked Buyer", type: "npc" });
    await tell(buyer, { text: "Buys poison" });
    const id = await gm.api.addPromise({ from: "party", to: buyer, text: "Nightshade", shared: true });
    const before = await arias();
    const settled = await gm.api.settlePromise(id, "kept");
    await gm.api.samePerson(buyer, duke);
    expect((await arias()).people).toEqual(before.people);
    await gm.api.undoChange(settled);
    expect(await arias()).toEqual(before);
  });

  test("does not put the shared reason of someone who was never met on the card of who they are", async () => {
    const { gm, arias, duke } = await openWithDuke();
    const buyer = await gm.Actor.create({ name: "Masked Buyer", type: "npc" });
    await gm.api.shareReason(await gm.api.set(buyer, gm.aria, "hostile", { reason: "Outbid at the auction" }));
    await gm.api.samePerson(buyer, duke);
    expect((await arias()).people["Duke Varro"].reasons).toEqual([]);
  });

  test("leaves a fact with the person whom the players met after hearing it", async () => {
    const { gm, arias, tell, duke } = await openWithDuke();
    const beggar = await gm.Actor.create({ name: "Beggar", type: "npc" });
    await tell(beggar, { text: "Sleeps by the well" });
    await gm.api.introduce(beggar);
    await gm.api.samePerson(beggar, duke);
    const { people } = await arias();
    expect([people.Beggar, people["Duke Varro"]].map(factsOn)).toEqual([["Sleeps by the well"], []]);
  });

  test("keeps what one change told of each of the two", async () => {
    const { gm, arias, duke } = await openWithDuke();
    const { npc: beggar } = await disguised(gm, "Beggar", "Beggar");
    await gm.api.introduce(beggar);
    await gm.inside.saveDossier(beggar, { calling: "Begs" });
    await gm.inside.saveDossier(duke, { calling: "Rules" });
    await gm.inside.revealDetails([beggar, duke], [gm.aria]);
    await gm.api.samePerson(beggar, duke);
    const { people } = await arias();
    expect([people.Beggar, people["Duke Varro"]].map(({ occupation }) => occupation[0]?.text)).toEqual([
      "Begs",
      "Rules",
    ]);
  });

  test("keeps for a token what was told of its actor", async () => {
    const { gm, arias, tell } = await openSeats();
    await gm.api.introduce(gm.doorGuard);
    await tell(gm.guard, { text: "Takes bribes" });
    await gm.api.samePerson(gm.doorGuard, await gm.Actor.create({ name: "Sergeant Holt", type: "npc" }));
    expect(Object.values((await arias()).people).map(factsOn)).toEqual([["Takes bribes"]]);
  });
});

test("a fact that is removed from an actor leaves the page of a token that it was told of, with one Undo", async () => {
  const { gm, arias } = await openSeats();
  const shown = async () => Object.values((await arias()).people).flatMap(factsOn);
  await gm.api.introduce(gm.doorGuard);
  const id = await gm.api.addFact(gm.guard, { text: "Takes bribes" });
  await gm.inside.revealFacts(gm.doorGuard, [id]);
  const removal = await gm.inside.removeFact(gm.guard, id);
  expect(await shown()).toEqual([]);
  await gm.api.undoChange(removal.id);
  expect(await shown()).toEqual(["Takes bribes"]);
});

describe("an alias", () => {
  test("has a standing and shared reasons of its own, with those who have met it", async () => {
    const { gm, arias, ariasWeb, lady } = await openSeats();
    await gm.set("playersSee", "degree");
    await gm.api.introduce(gm.brannoc);
    await gm.api.set(gm.marta, gm.aria, "hostile");
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.introduce(gm.marta);
    await gm.api.shareReason(await gm.api.set(gm.marta, lady, "friendly", { reason: "Paid for supper" }));
    await gm.api.set(gm.marta, lady, "helpful", { reason: "Hopes to rob her" });

    const { people } = await arias();
    expect(degreesOn(people[MARTA])).toEqual(["As Aria: hostile", `As ${LADY}: helpful`]);
    expect(people[MARTA].reasons).toMatchObject([{ reason: "Paid for supper" }]);
    expect(people[BRANNOC].own).toHaveLength(1);
    expect((await ariasWeb()).lines).toContain(`${MARTA} > ${AS_LADY}: helpful`);

    await gm.api.wearAlias(gm.aria, null);
    expect((await arias()).people).toEqual(people);
    await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect(degreesOn((await arias()).people[MARTA])).toEqual(["As Aria: enraged", `As ${LADY}: enraged`]);
  });

  test("that is seen through changes nothing on the page of a player who is shown no attitudes", async () => {
    const { gm, arias, ariasWeb, lady } = await openSeats();
    await gm.api.wearAlias(gm.aria, LADY);
    await gm.api.introduce(gm.marta);
    await gm.api.set(gm.marta, lady, "friendly");
    const before = [await arias(), await ariasWeb()];
    await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect([await arias(), await ariasWeb()]).toEqual(before);
  });

  test("is on the GM's web only while it is worn, or someone who is taken in has an attitude toward it", async () => {
    const { gm, lady } = await openSeats();
    const isOnWeb = () => gm.inside.web().names.includes(AS_LADY);
    await gm.api.wearAlias(gm.aria, LADY);
    expect(isOnWeb()).toBe(true);
    await gm.api.wearAlias(gm.aria, null);
    expect(isOnWeb()).toBe(false);
    await gm.api.set(gm.marta, lady, "friendly");
    expect(gm.inside.web().lines).toContain(`${MARTA} > ${AS_LADY}: friendly`);
    await gm.api.seeThrough(gm.marta, gm.aria, LADY);
    expect(isOnWeb()).toBe(false);
  });
});

describe("a search", () => {
  test("by the GM finds people and factions by their facts and promises, for as long as they have them", async () => {
    const { gm, tell } = await openSeats();
    const guild = gm.faction(GUILD);
    const copy = () => gm.game.actors.getName("Copy") ?? [];
    const found = (typed) => plain(gm.inside.found(typed, [gm.marta, gm.silas, guild, copy()].flat()));
    expect(found("ale")).toEqual([]);
    const fact = await gm.api.addFact(gm.marta, { label: "Secret", text: "Waters the ale" });
    await tell(GUILD, { text: `Pays @UUID[${gm.silas.uuid}]{a Café}` });
    await gm.api.addPromise({ from: "party", to: gm.silas, text: "Ten crowns" });
    await gm.Actor.create({ ...gm.silas.toObject(), _id: undefined, name: "Copy" });
    expect(["ale secret", "pays cafe", "crowns", "uuid"].map(found)).toEqual([[MARTA], ["Guild"], [gm.silas.name], []]);
    await gm.api.undoChange(fact);
    expect(found("ale")).toEqual([]);
  });

  test("by the GM finds a token by its actor's facts, and a title only while its holder is a member", async () => {
    const { gm } = await openSeats();
    const found = (typed) => plain(gm.inside.found(typed, [gm.marta, gm.doorGuard]));
    await gm.api.addFact(gm.guard, { text: "Takes bribes" });
    await gm.inside.saveTitle(gm.marta, gm.faction(GUILD).id, "Mistress");
    expect([found("bribes"), found("mistress")]).toEqual([[gm.doorGuard.name], [MARTA]]);
    await gm.inside.leave(gm.marta, gm.faction(GUILD));
    expect(found("mistress")).toEqual([]);
  });

  test("by a player looks only in what they have been told", async () => {
    const { gm, one, arias, borins, tell } = await openSeats();
    await gm.api.introduce(gm.marta);
    await gm.api.addFact(gm.marta, { text: "Poisoned her husband" });
    await gm.api.addPromise({ from: "party", to: gm.marta, text: "Arsenic" });
    await tell(gm.marta, { text: `Cheats @UUID[${gm.silas.uuid}]{her lodger}` }, [gm.aria]);
    await tell(GUILD, { text: "Cheats the duke" }, [gm.aria]);
    const namesIn = ({ people, factions, debts }) => Object.keys({ ...people, ...factions, ...debts });
    expect(namesIn(await arias("cheats"))).toEqual([MARTA, "Guild"]);
    expect(namesIn(await borins("cheats"))).toEqual([]);
    for (const typed of ["poisoned", "arsenic", gm.silas.id]) expect(namesIn(await arias(typed))).toEqual([]);
    expect(one.inside.knownTexts()[MARTA]).toBe("the gilded goose cheats her lodger");
  });
});
