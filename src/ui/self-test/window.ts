// Runs every check, in Foundry or in the sandbox alike, and gives a report to copy.
import template from "../../../templates/self-test.hbs";
import { MODULE } from "../../host/module.ts";
import { notify, reasonOf, t } from "../../host/text.ts";
import { requireGm } from "../../world/changes/permission.ts";
import { queued } from "../../world/changes/queue.ts";
import { CORE_CHECKS } from "../../world/self-test/core-checks.ts";
import { removeLeftovers } from "../../world/self-test/leftovers.ts";
import { type CheckName, type Checks, expectSame, Props, Skipped } from "../../world/self-test/trial.ts";
import { View } from "../view/view.ts";
import { openWindow } from "../windows/window.ts";
import { SYSTEM_CHECKS } from "./system-checks.ts";

interface Result {
  status: "passed" | "failed" | "skipped";
  name: string;
  detail: string;
}

interface SelfTestModel {
  running: boolean;
  results: (Result & { verdict: string })[];
  /** These two come once a run has ended. */
  summary?: string;
  report?: string;
}

async function runChecks(onResult: (result: Result) => void): Promise<void> {
  const props = new Props();
  const tidy = async (): Promise<void> => expectSame(await removeLeftovers(), []);
  const checks: Checks = { ...CORE_CHECKS, ...SYSTEM_CHECKS, tidy };
  for (const [id, check] of Object.entries(checks)) {
    const name = t(`selfTest.check.${id as CheckName}`);
    try {
      await check(props);
      onResult({ name, status: "passed", detail: "" });
    } catch (error) {
      onResult({ name, status: error instanceof Skipped ? "skipped" : "failed", detail: reasonOf(error) });
    }
  }
}

function summaryOf(results: readonly Result[]): string {
  const count = (wanted: Result["status"]): number => results.filter(({ status }) => status === wanted).length;
  return t("selfTest.summary", { passed: count("passed"), failed: count("failed"), skipped: count("skipped") });
}

function reportOf(results: readonly Result[]): string {
  const packages = [game.system, ...game.modules.filter(({ active }) => active)];
  return [
    `${MODULE}: ${summaryOf(results)}`,
    [`Foundry ${game.version}`, ...packages.map(({ id, version }) => `${id} ${version}`)].join(", "),
    ...results.map(({ status, name, detail }) => `[${t(`selfTest.${status}`)}] ${name}. ${detail}`.trim()),
  ].join("\n");
}

function create(): View {
  let results: Result[] = [];
  let running = false;
  const view: View = new View({
    template,
    model: (): SelfTestModel => ({
      running,
      results: results.map((result) => ({ ...result, verdict: t(`selfTest.${result.status}`) })),
      ...(!running && results.length > 0 && { summary: summaryOf(results), report: reportOf(results) }),
    }),
    actions: {
      async run() {
        [results, running] = [[], true];
        view.draw();
        const show = (result: Result): void => {
          results.push(result);
          view.draw();
        };
        // A run goes on when its window is closed, and would tidy away the documents of the next.
        await queued("self-test", () => runChecks(show));
        running = false;
        view.announce(summaryOf(results));
      },
      async copy() {
        await game.clipboard.copyPlainText(reportOf(results));
        notify("info", t("selfTest.copied"));
      },
    },
  });
  return view;
}

export function open(): Promise<void> {
  requireGm();
  return openWindow({
    id: "self-test",
    title: t("selfTest.title"),
    width: 560,
    height: 640,
    keep: true,
    create,
  });
}
