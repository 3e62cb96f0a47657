// Runs every check of the self-test, in Foundry or in the sandbox alike.
import { errorText, t } from "../../host/text.ts";
import { CORE_CHECKS } from "../../world/self-test/core-checks.ts";
import {
  expectSame,
  Fixtures,
  type SelfTestCheckName,
  type SelfTestChecks,
  Skipped,
} from "../../world/self-test/fixtures.ts";
import { removeLeftovers } from "../../world/self-test/leftovers.ts";
import { INTERFACE_CHECKS } from "./interface-checks.ts";
import { SHEET_CHECKS } from "./sheet-checks.ts";
import { SYSTEM_CHECKS } from "./system-checks.ts";

export interface SelfTestResult {
  status: "passed" | "failed" | "skipped";
  name: string;
  detail: string;
}

/** Runs the checks in order, and reports each result as it comes. The last check deletes what the others created. */
export async function runChecks(onResult: (result: SelfTestResult) => void): Promise<void> {
  const fixtures = new Fixtures();
  const tidy = async (): Promise<void> => expectSame(await removeLeftovers(), []);
  const checks: SelfTestChecks = { ...CORE_CHECKS, ...INTERFACE_CHECKS, ...SHEET_CHECKS, ...SYSTEM_CHECKS, tidy };
  for (const [id, check] of Object.entries(checks)) {
    const name = t(`selfTest.check.${id as SelfTestCheckName}`);
    try {
      await check(fixtures);
      onResult({ name, status: "passed", detail: "" });
    } catch (error) {
      onResult({ name, status: error instanceof Skipped ? "skipped" : "failed", detail: errorText(error) });
    }
  }
}
