// What a release adds to module.json: its addresses, and the version of Foundry that it was verified in.

/** @typedef {{minimum: string, verified?: string, maximum?: string}} Compatibility */
/** @typedef {{id: string, version: string, compatibility: Compatibility}} Manifest */

/** @param {string} address */
function webAddress(address) {
  if (!/^https?:\/\/[^\s/]\S*$/.test(address) || !URL.canParse(address))
    throw new Error(`"${address}" is not an http or https address.`);
  return address;
}

/**
 * Where a repository on GitHub has its pages, and the files of this version's release.
 *
 * @param {Manifest} manifest
 * @param {string} repository
 */
function repositoryAddresses({ id, version }, repository) {
  const { origin, pathname } = new URL(webAddress(repository));
  // The address that it was cloned from will do. That may hold a password, which `origin` leaves out.
  const url = origin + pathname.replace(/(\.git)?\/*$/, "");
  return {
    url,
    bugs: `${url}/issues`,
    readme: `${url}/blob/v${version}/README.md`,
    changelog: `${url}/blob/v${version}/CHANGELOG.md`,
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/v${version}/${id}.zip`,
  };
}

/**
 * @param {Manifest} manifest
 * @param {string} folder The address under which the zip and the manifest will be hosted.
 */
function hostedAddresses({ id }, folder) {
  const base = webAddress(folder).replace(/\/+$/, "");
  return { manifest: `${base}/module.json`, download: `${base}/${id}.zip` };
}

/**
 * @param {Compatibility} compatibility
 * @param {string} verified
 */
function verifiedIn(compatibility, verified) {
  if (!/^\d+(\.\d+)?$/.test(verified))
    throw new Error(`"${verified}" is not a version of Foundry. Give it as the self-test does, such as 14.371.`);
  if (verified.localeCompare(compatibility.minimum, "en", { numeric: true }) < 0)
    throw new Error(`The module needs Foundry ${compatibility.minimum}, so it cannot be verified in ${verified}.`);
  return { ...compatibility, verified };
}

/**
 * The manifest of a release. It gains only what the options give, and an empty `verified` is the same as none.
 *
 * @param {Manifest} manifest
 * @param {{repository?: string, url?: string, "manifest-url"?: string, verified?: string}} options
 */
export function stampManifest(manifest, { repository, url, "manifest-url": latest, verified }) {
  const version = verified?.trim();
  return {
    ...manifest,
    ...(repository !== undefined && repositoryAddresses(manifest, repository)),
    ...(url !== undefined && hostedAddresses(manifest, url)),
    ...(latest !== undefined && { manifest: webAddress(latest) }),
    ...(version && { compatibility: verifiedIn(manifest.compatibility, version) }),
  };
}
