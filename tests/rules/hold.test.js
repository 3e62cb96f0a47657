import { expect, test } from "vitest";
import { isRetry, mustWait, withAttempt } from "../../src/rules/hold.ts";

test.each([
  ["retries", false, null, false],
  ["retries", true, null, true],
  ["all", false, null, true],
  ["none", true, null, false],
  ["all", true, "stands", false],
  ["none", false, "undone", true],
])("with hold %s, retry %s and a first roll that is %s, a player's roll waits: %s", (hold, retry, first, waits) => {
  expect(mustWait(hold, retry, first)).toBe(waits);
});

test("an attempt that is applied late counts on its own day, and does not wipe out today's", () => {
  const late = withAttempt(null, 4, 5, "aria");
  expect([isRetry(late, 4, "aria"), isRetry(late, 5, "aria")]).toEqual([true, false]);
  const today = withAttempt(withAttempt(late, 5, 5, "boss"), 4, 5, "aria");
  expect([isRetry(today, 5, "boss"), isRetry(today, 5, "aria")]).toEqual([true, false]);
});
