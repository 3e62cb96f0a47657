// Foundry's package release API, as https://foundryvtt.com/article/package-release-api/ describes it.

/** @typedef {import("./manifest.js").Manifest & {manifest?: string, download?: string, changelog?: string}} Stamped */
/** @typedef {{status?: string, page?: string, errors?: Record<string, {message: string, code: string}[]>}} Answer */

const TIME_LIMIT = 60_000;

/**
 * What the package list is told of a release.
 *
 * @param {Stamped} manifest
 * @param {boolean} dryRun
 */
export function releaseRequest({ id, version, compatibility, manifest: latest, download, changelog }, dryRun) {
  // The manifest's own `manifest` moves on with each release. The list wants the copy that stays beside this zip.
  const manifest = download && new URL("module.json", download).href;
  if (!manifest || manifest === latest)
    throw new Error(
      "The package list needs a manifest address that belongs to this version alone. " +
        "Package it with --repository, or with both --url and --manifest-url.",
    );
  return { id, ...(dryRun && { "dry-run": true }), release: { version, manifest, notes: changelog, compatibility } };
}

/**
 * Why the API said no, and what to do about it.
 *
 * @param {Response} response
 * @param {Answer | null} answer
 */
function refusal({ status, headers }, answer) {
  // The API's page does not say how it answers a bad token. These are HTTP's own two ways.
  if (status === 401 || status === 403)
    return `The package list refused the token (HTTP ${status}). Copy it again from the package's page on Foundry's site.`;
  if (status === 429)
    return `The package list takes one release a minute. Try again in ${headers.get("Retry-After") ?? 60} seconds.`;

  const errors = Object.entries(answer?.errors ?? {}).flatMap(([field, list]) =>
    [list].flat().map(({ code, message }) => ({ code, text: field === "__all__" ? message : `${field}: ${message}` })),
  );
  if (errors.some(({ code }) => code === "unique_together"))
    return "The package list has this version already. To publish a change, release it under a new version.";
  if (errors.length > 0) return ["The package list refused the release:", ...errors.map(({ text }) => text)].join("\n");
  return `The package list gave an unexpected answer (HTTP ${status}). Look at the package's page before you try again.`;
}

/**
 * Sends the request, and gives the address of the page on which the package can be edited.
 *
 * @param {ReturnType<typeof releaseRequest>} request
 * @param {{api: string, token: string}} to
 */
export async function sendRelease(request, { api, token }) {
  const response = await fetch(api, {
    method: "POST",
    headers: { "Content-Type": "application/json", Authorization: token },
    body: JSON.stringify(request),
    // The token goes to the address that was given, and to no other.
    redirect: "manual",
    signal: AbortSignal.timeout(TIME_LIMIT),
  }).catch((error) => {
    const { message } = error.cause ?? error;
    throw new Error(`The package list did not answer (${message}). Look at the package's page before you try again.`);
  });
  const answer = /** @type {Answer | null} */ (await response.json().catch(() => null));
  if (!response.ok || answer?.status !== "success") throw new Error(refusal(response, answer));
  return answer.page;
}
