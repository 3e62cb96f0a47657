// The tracks and the influence encounter in the random worlds of secrets.spec.js, and what players may see of them.
import { expect, messages, settled } from "./table.js";
import { button, card, closeWindow, factionPage, openRoom, setting, windowOf } from "./ui.js";

/** The one faction of which players are shown anything. */
export const LODGE = "The Lodge";

/** Every DC is in the seventies, so that it stands out wherever it is written. */
const STAT_BLOCK = `Discovery DC 71 Perception, DC 72 Secret Lore
Influence Skills DC 73 Crafting (mending a bowl, or DC 74 with silver), DC 75 Arcana (a secret hint)
Influence 1 A secret favour.
Resistances A secret dread increases the DC by 2.
Weaknesses Alms lower the DC to 76.`;

/** A DC, an undiscovered skill's button, a threshold, influence points, a false fact's mark, or a goal's clock. */
export const HIDDEN_NUMBERS =
  /.{0,60}(\bDC\W*7\d|Roll Arcana to|Influence \d|influence point|\(false\)|aff-segment|Goal clock|\b\d of 4\b).{0,60}/g;

/**
 * In the GM's page. The Court's track shows nothing, and the Lodge's only the rank, in which Aria is far from both
 * thresholds. Each NPC's track shows all, but players know none of them as who they are.
 */
export async function buildTracks([uuids, lodge]) {
  const { api } = game.modules.get("npc-affinity");
  const [aria, borin] = ["Aria", "Borin"].map((name) => game.actors.getName(name));
  const ranks = [{ at: 0, name: "Secret rank", earns: "A secret reward", revealed: true }];
  for (const uuid of uuids) await api.setTrack(uuid, { name: "Secret trust", shown: "points", ranks });
  await api.setTrack({ faction: "The Court" }, { name: "Secret renown", ranks });
  await api.joinFaction(borin, "Secret Cabal", { secret: true });
  await api.setTrack({ faction: "Secret Cabal" }, { name: "Secret status", pool: true, ranks });
  await api.joinFaction(borin, lodge, { secret: true });
  await api.setTrack(
    { faction: lodge },
    {
      name: "Favour",
      shown: "rank",
      ranks: [
        { at: 10, name: "Novice", earns: "A secret key" },
        { at: 100, name: "Adept", earns: "A bed", revealed: true },
        { at: 200, name: "Secret Master" },
        { at: 300, name: "Secret Elder" },
      ],
    },
  );
  await api.addPoints({ faction: lodge }, aria, 40);
  await api.addPoints({ faction: lodge }, borin, 200);
}

/** Gives the Lodge a goal with a clock, and ticks it. */
export async function tickClock(gm) {
  const page = await factionPage(gm, LODGE);
  await page.getByLabel("Goal", { exact: true }).fill("A secret goal");
  await gm.keyboard.press("Tab");
  await button(page, "Add a clock").click();
  await button(page, "Segment 3 of 4").click();
  await closeWindow(windowOf(gm, "board"));
}

/** Expects People we know to have one faction and one standing, whose bar ends at Novice's threshold. */
export async function expectOnlyRank(people) {
  await expect(people.locator(".aff-known-faction .aff-subtitle")).toHaveText([LODGE]);
  await expect(people.locator(".aff-known-faction")).not.toContainText(/Borin|member/);
  const standing = people.locator(".aff-known-standing");
  await expect(standing).toHaveText([/^\s*Favour\s*Novice\s*Adept A bed\s*$/]);
  await expect(standing.getByRole("img")).toHaveAccessibleName("Novice");
  await expect(standing.locator(".aff-track-fill")).toHaveAttribute("style", "left: 0%; width: 25%");
}

export const playersRoom = (player) => windowOf(player, "players-room");

/** Starts an encounter whose guests are the NPCs with some UUIDs, and tells no names. The first has the profile. */
async function startBanquet(gm, uuids) {
  await button(await openRoom(gm), "Encounter").click();
  const setup = windowOf(gm, "encounter-setup");
  const keys = uuids.map((uuid) => uuid.replaceAll(".", "_"));
  for (const key of keys) {
    await button(setup, "Add a guest").first().click();
    await windowOf(gm, "picker").locator(`[data-affinity=pick][value="${key}"]`).click();
  }
  await setup.locator(`[data-affinity=profile][value="${keys[0]}"]`).click();
  const profile = gm.locator(".aff-profile");
  await profile.getByLabel("Paste a stat block").fill(STAT_BLOCK);
  await expect(profile.getByLabel("Skill", { exact: true }).last()).toHaveValue("Arcana");
  await button(profile, "Save").click();
  await expect(setup).toContainText("2 skills");
  await button(setup, "Start").click();
  await expect(setup).toHaveCount(0);
  await closeWindow(windowOf(gm, "room"));
}

/** Has the player click a button that rolls, and the GM give the attempt a grade. */
async function attempt(gm, roll, grade) {
  const count = await messages(gm).count();
  await roll.click();
  await expect(messages(gm)).toHaveCount(count + 1);
  // The grades are folded away where the dice give one.
  await card(gm).locator(`[data-affinity=grade][value=${grade}]`).dispatchEvent("click");
}

/** Expects the buttons of a true skill and a false one to differ in nothing but their words. */
async function expectAlike(guest) {
  const skills = guest.locator(".aff-known-skills > *");
  await expect(skills).toHaveCount(2);
  const [real, invented] = await skills.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML));
  expect(invented.replaceAll("Athletics", "Crafting")).toBe(real);
}

/**
 * Plays one round at an NPC, beside a guest whose name nobody has been told, and calls `look` before and after it. Only
 * Pathfinder's rules have the critical failure that gives a false fact. The encounter is left running.
 */
export async function holdBanquet(gm, player, uuids, { hasCriticals, look }) {
  const rules = await gm.evaluate(() => game.settings.get("npc-affinity", "ruleSet"));
  if (hasCriticals) await setting(gm, "ruleSet", "pf2e");
  const stranger = await gm.evaluate(async () => (await Actor.create({ name: "Secret Guest", type: "npc" })).uuid);
  await startBanquet(gm, [...uuids, stranger]);
  // The dialog puts the guest who was added last at the top.
  const guest = playersRoom(player).locator(".aff-players-guest").last();
  await expect(guest).toBeVisible();
  await look();

  const typedSkill = guest.getByRole("textbox");
  if (await typedSkill.count()) await typedSkill.fill("Perception");
  const discover = guest.locator("[data-affinity=rollAny][value=discovery]");
  for (const words of ["Crafting", "Alms"]) {
    await attempt(gm, discover, "success");
    await card(gm).locator("[data-affinity=pick]").filter({ hasText: words }).click();
    await expect(guest).toContainText(words);
  }
  await attempt(gm, button(guest, /Crafting/), "success");
  await expect(card(gm)).toContainText("A secret favour.");
  if (hasCriticals) {
    await attempt(gm, discover, "criticalFailure");
    await card(gm).getByRole("textbox").fill("Athletics (mending a bowl, or DC 77 with silver)");
    await button(card(gm), "Tell it as true").click();
    await expectAlike(guest);
    await setting(gm, "ruleSet", rules);
  }
  await settled(gm, player);
  await look();
}

/** Ends the encounter, whose summary tells the GM the influence points. */
export async function endBanquet(gm) {
  await button(await openRoom(gm), "End the encounter").click();
  await expect(card(gm)).toContainText("1 influence point");
}
