import { ACTOR_PACKS, PACK_SETTING } from "../common/constants.ts";
import type { Data } from "../common/objects.ts";
import type { Welcome } from "../common/protocol.ts";
import { withDefaults } from "../common/schema.ts";
import { titleCase } from "../common/text.ts";
import { activeSystem } from "../systems/index.ts";
import { days } from "./calendar.ts";
import { startCanvas } from "./canvas.ts";
import { packs, users } from "./collections.ts";
import { Compendium } from "./compendium.ts";
import { connect, resume } from "./connection.ts";
import { enableDiceSoNice } from "./dice-so-nice.ts";
import { seedDice } from "./dice/terms.ts";
import { exposeCollections, game } from "./game.ts";
import { installGlobals } from "./globals.ts";
import { Hooks } from "./hooks.ts";
import { host, session, type ClientOptions, type Host } from "./host.ts";
import { addTranslations, i18n, setLanguage } from "./i18n.ts";
import { closeKeybindings } from "./keybindings.ts";
import { modeKey, modes } from "./modes.ts";
import { receive, store } from "./receive.ts";
import { settings, storedSettings } from "./settings.ts";
import { startClock } from "./time.ts";

const BUILDS = { 13: 351, 14: 371 };

function loadDocuments({ tables, active }: Welcome): void {
  for (const [id, { label, locked }] of Object.entries(ACTOR_PACKS))
    packs.set(id, new Compendium(id, label, "Actor", locked));
  for (const { id, label, documents } of host.module?.packs ?? []) {
    packs.set(id, new Compendium(id, label, "Macro", true));
    for (const macro of documents) {
      // The server of v13 logs this each time that the pack loads.
      if (session.core < 14 && !/^[a-z0-9]{16}$/i.test(String(macro.author)))
        host.report(new Error(`The macro ${macro._id} has no valid author.`));
      store({ type: "Macro", pack: id }, withDefaults("Macro", macro));
    }
  }
  for (const { address, data } of tables) for (const source of data) store(address, source);
  for (const user of users) user.active = active.includes(user.id);
  exposeCollections();
}

async function loadLanguage({ lang: chosen = "en", stretch }: ClientOptions): Promise<void> {
  setLanguage(chosen);
  const manifest = host.module?.manifest;
  for (const { lang, path } of manifest?.languages ?? []) {
    if (lang !== chosen && lang !== "en") continue;
    const texts = JSON.parse(await host.read(`modules/${manifest?.id}/${path}`)) as Data;
    addTranslations(texts, stretch, lang === chosen ? i18n.translations : undefined);
  }
}

/** Joins the world, installs Foundry's globals on `global`, and takes the module through start-up to `ready`. */
export async function startClient(global: object, given: Host, options: ClientOptions = {}): Promise<void> {
  Object.assign(host, given);
  const welcome = await connect(receive);
  const { core = welcome.platform.core, system = welcome.platform.system, version = core === 13 ? 5 : 6 } = options;
  Object.assign(session, { userId: welcome.userId, core, system, version });
  Object.assign(storedSettings, welcome.settings);
  days.hoursPerDay = options.hoursPerDay ?? days.hoursPerDay;
  if (options.luck !== undefined) seedDice(options.luck);

  const rules = activeSystem();
  game.release = { generation: core, build: BUILDS[core] };
  game.system = { id: system, title: rules.title, version: rules.version() };
  game.documentTypes.Actor = ["base", ...rules.Actor.TYPES];
  const typeNames = rules.Actor.TYPES.map((type) => [type, type === "npc" ? "NPC" : titleCase(type)]);
  addTranslations({ TYPES: { Actor: Object.fromEntries(typeNames) } });
  settings.register("core", modeKey(), { type: String, default: Object.keys(modes())[0] });
  settings.register(...(PACK_SETTING.split(".") as [string, string]), { scope: "world", default: {} });
  startClock(options.calendar, rules.calendar?.(options.calendar));

  installGlobals(global, rules.Actor, rules.config);
  rules.init?.();

  if (host.module) {
    game.modules.set(host.module.manifest.id, { ...host.module.manifest, active: true });
    await host.module.load();
  }
  Hooks.callAll("init");
  closeKeybindings();
  await loadLanguage(options);
  Hooks.callAll("i18nInit");
  loadDocuments(welcome);
  Hooks.callAll("setup");
  await host.drawInterface();
  startCanvas();
  if (options.dice3d) enableDiceSoNice();
  session.ready = true;
  Hooks.callAll("ready");
  resume();
}
