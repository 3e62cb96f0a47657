import DOMPurify from "dompurify";
import Handlebars from "handlebars/dist/cjs/handlebars.runtime.js";
import { DialogV2 } from "./apps/dialog.ts";
import { defineEnrichedContent } from "./apps/enrich.ts";
import { applications } from "./apps/index.ts";
import { actors } from "./client/collections.ts";
import { ui } from "./client/globals.ts";
import { startClient } from "./client/start.ts";
import { bindChatInput } from "./ui/chat-input.ts";
import { drawChatLog } from "./ui/chat-log.ts";
import { ActorDirectory } from "./ui/directory.ts";
import { JournalDirectory } from "./ui/journal/directory.ts";
import { bindContentLinks } from "./ui/journal/links.ts";
import { JournalEntrySheet } from "./ui/journal/sheet.ts";
import { bindKeyboard } from "./ui/keyboard.ts";
import { drawMap } from "./ui/map.ts";
import { clientOptions, query, userName, worldName } from "./ui/query.ts";
import { drawSceneDirectory } from "./ui/scene-directory.ts";
import { findModule, openSocket, read, showFailure } from "./ui/server.ts";
import { SettingsConfig } from "./ui/settings-window.ts";
import { createSheet, prepareSheets } from "./ui/sheets/index.ts";
import { startTheme } from "./ui/theme.ts";
import { showToast } from "./ui/toasts.ts";
import { drawHotbar, SceneControls } from "./ui/toolbar.ts";
import { drawTopBar } from "./ui/top-bar.ts";

async function drawInterface(): Promise<void> {
  await prepareSheets();
  drawTopBar();
  drawMap();
  drawHotbar();
  bindChatInput();
  bindKeyboard();
  bindContentLinks();
  const directory = (ui.actors = new ActorDirectory());
  const controls = (ui.controls = new SceneControls());
  directory.render();
  controls.render();
  ui.journal = new JournalDirectory().render();
  drawSceneDirectory();
  await drawChatLog();
}

function saveFile(data: string, type: string, name: string): void {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

function readFile(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

function ask(title: string, choices: string[]): Promise<string | null> {
  const buttons = choices.map((label, index) => ({ action: label, label, default: index === 0 }));
  return DialogV2.wait({ window: { title }, buttons }) as Promise<string | null>;
}

/** Seats in one browser stand for different people's browsers, so each has its own client settings. */
const storage = {
  getItem: (key: string): string | null => localStorage.getItem(`${worldName}/${userName}/${key}`),
  setItem: (key: string, value: string): void => localStorage.setItem(`${worldName}/${userName}/${key}`, value),
};

const FONTS = ["1em Signika", "bold 1em Signika", "1em Amiri", "bold 1em Amiri"];

async function start(): Promise<void> {
  startTheme();
  defineEnrichedContent();
  document.title = `${userName} · ${document.title}`;
  // The fonts load first, so that no text changes its size after it has been drawn.
  await Promise.all(FONTS.map((font) => document.fonts.load(font)));
  await startClient(
    globalThis,
    {
      transport: openSocket(),
      handlebars: Handlebars,
      module: await findModule(),
      storage,
      applications: { ...applications, settings: { SettingsConfig } },
      read,
      ask,
      readFile,
      saveFile,
      copyText: (text) => navigator.clipboard.writeText(text),
      drawInterface,
      sanitize: (html) => DOMPurify.sanitize(html),
      report: (error) => reportError(error),
      notify: showToast,
      createSheet,
      createJournalSheet: (entry) => new JournalEntrySheet(entry),
    },
    clientOptions,
  );
  if (location.search && !query.has("desk")) return;
  // The icons can make the top bar wrap, which moves the desk.
  await document.fonts.ready;
  actors.getName("Marta the Innkeeper")?.sheet.render(true);
}

start().catch((error: Error) => {
  showFailure(error.message);
  reportError(error);
});
