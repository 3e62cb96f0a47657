import { delegate, draw, find, html, icon, type Markup } from "../apps/dom.ts";
import { currentUser, users } from "../client/collections.ts";
import { Hooks } from "../client/hooks.ts";
import { host, session } from "../client/host.ts";
import { i18n } from "../client/i18n.ts";
import { days } from "../client/calendar.ts";
import { time } from "../client/time.ts";
import { SYSTEM_IDS } from "../common/constants.ts";
import { isDemo, query, worldName } from "./query.ts";
import { SettingsConfig } from "./settings-window.ts";
import { toggleTheme } from "./theme.ts";

function linkTo(changes: Record<string, string>): string {
  const params = new URLSearchParams({
    ...Object.fromEntries(query),
    user: currentUser().name,
    core: `${session.core}`,
    system: session.system,
    ...changes,
  });
  if (changes.system) params.delete("sheet");
  if (changes.user) params.delete("desk");
  else params.set("desk", "");
  return `?${params}`;
}

const seat = (name: string): Markup => html`<a href="${linkTo({ user: name })}" target="_blank">${name}</a>`;

/** What a player does first, and what the GM does about it. */
function firstRoll(): [roll: Markup, answer: Markup] {
  const wait = html`Back here, press <b>Five minutes pass</b> and watch it fade`;
  if (session.system === "generic" || worldName !== `demo-${session.system}`)
    return [html`type <code>/social diplomacy</code>`, wait];
  const button = session.system === "pf2e" ? "Make an Impression" : "Persuasion";
  return [html`roll <b>${button}</b> from Aria's sheet`, html`Back here, press <b>Apply</b> on its card`];
}

function tips(): Markup[] {
  if (!isDemo) {
    const demo = html`<a href="./">Open the demo</a> in place of this world, <b>${worldName}</b>`;
    return currentUser().isGM ? [html`Open the board, and drop your notes or a CSV file on it`, demo] : [demo];
  }
  const [roll, answer] = firstRoll();
  if (currentUser().isGM) {
    return [
      html`Click a portrait on Marta's sheet, and pick an attitude`,
      html`Take the seat of ${seat("Player1")}`,
      html`There, click Marta and ${roll}`,
      answer,
      html`Open <b>The room</b>, type <code>/deed</code>, and see the <b>Web</b> on the Affinity board`,
    ];
  }
  return [
    html`Click Marta on the map to target her`,
    html`Then ${roll}`,
    html`See what changed in the ${seat("Gamemaster")}'s tab`,
  ];
}

function showTime(): void {
  const { year, day, hour, minute, second } = time.calendar.timeToComponents(time.worldTime);
  const clock = [hour, minute, second].map((part) => `${part}`.padStart(2, "0")).join(":");
  find("#clock").textContent = `Day ${year * days.daysPerYear + day + 1}, ${clock}`;
}

export function drawTopBar(): void {
  const user = currentUser();
  const hour = days.secondsPerMinute * days.minutesPerHour;
  const steps = { "−1 h": -hour, "+1 min": days.secondsPerMinute, "+1 h": hour, "+1 day": hour * days.hoursPerDay };
  const choose = (key: string, label: string, values: Record<string, string>, current: unknown): Markup =>
    html`<select data-switch="${key}" aria-label="${label}">
      ${Object.entries(values).map(([value, text]) => html`<option value="${value}" ${value === String(current) && "selected"}>${text}</option>`)}
    </select>`;

  const languages = ["en", ...(host.module?.manifest.languages ?? []).map(({ lang }) => lang), i18n.lang];

  const bar = find("#top-bar");
  draw(
    bar,
    html`<div class="bar">
        <h1>${icon("fa-solid fa-masks-theater")} Affinity &amp; Chemistry <small>sandbox</small></h1>
        <div class="clock">
          ${icon("fa-regular fa-clock")} <span id="clock"></span>
          ${user.isGM && Object.entries(steps).map(([label, seconds]) => html`<button type="button" data-advance="${seconds}">${label}</button>`)}
        </div>
        <nav aria-label="Seats">
          <span>You are <b id="seat">${user.name}</b>. Open:</span>
          ${users.filter((other) => other !== user).map(({ name }) => seat(name))}
        </nav>
        ${choose("core", "Foundry generation", { 13: "v13", 14: "v14" }, session.core)}
        ${choose("system", "Game system", Object.fromEntries(SYSTEM_IDS.map((id) => [id, id])), session.system)}
        ${choose("lang", "Language", Object.fromEntries(languages.map((lang) => [lang, lang])), i18n.lang)}
        <button type="button" id="theme-toggle" class="icon" aria-label="Switch theme" title="Switch theme">
          ${icon("fa-solid fa-circle-half-stroke")}
        </button>
        <button type="button" id="open-settings" class="icon" aria-label="Game settings" title="Game settings">
          ${icon("fa-solid fa-gears")}
        </button>
      </div>
      <div class="tips">
        <b>Try this</b>
        <ol>
          ${tips().map((tip) => html`<li><span>${tip}</span></li>`)}
        </ol>
      </div>`,
  );

  const settings = new SettingsConfig();
  find("#open-settings").addEventListener("click", () => settings.render(true));
  find("#theme-toggle").addEventListener("click", toggleTheme);
  delegate(bar, "click", "[data-advance]", ({ dataset }) => time.advance(Number(dataset.advance)));
  delegate(bar, "change", "[data-switch]", (select) =>
    location.assign(linkTo({ [String(select.dataset.switch)]: (select as HTMLSelectElement).value })),
  );
  Hooks.on("updateWorldTime", showTime);
  showTime();
}
