// Foundry's package release API on loopback, written from https://foundryvtt.com/article/package-release-api/.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

const PATH = "/_api/packages/release_version/";
const failure = (errors) => ({ status: 400, body: { status: "error", errors } });

function fieldErrors({ id, release: { version, manifest, notes, compatibility: { minimum, verified } = {} } = {} }) {
  const missing = Object.entries({ id, version, manifest, minimum, verified })
    .filter(([, value]) => !value)
    .map(([field]) => [field, [{ message: "This field is required.", code: "required" }]]);
  // The page does not say which addresses are valid. This takes a host without a dot for one that is not.
  const invalid = Object.entries({ manifest, notes })
    .filter(([, address]) => address && !/^https?:\/\/[^/]+\.[^/]+\//.test(address))
    .map(([field]) => [field, [{ message: "Enter a valid URL.", code: "invalid" }]]);
  return [...missing, ...invalid];
}

/**
 * Serves the list of one package. A test can read `requests` and `releases`, move `seconds` on, and set `answer` to
 * what the server is to say in place of the API.
 */
export async function servePackageList({ id, token }) {
  const list = { requests: [], releases: [], seconds: 0, answer: null };
  let releasedAt = -Infinity;

  function answerTo({ method, url, headers }, body) {
    if (method !== "POST" || url !== PATH || headers["content-type"] !== "application/json") return { status: 404 };
    // The page does not give the answer to a bad token.
    if (headers.authorization !== token || body.id !== id) return { status: 403 };
    const wait = releasedAt + 60 - list.seconds;
    if (wait > 0) return { status: 429, headers: { "Retry-After": wait } };
    const errors = fieldErrors(body);
    if (errors.length > 0) return failure(Object.fromEntries(errors));
    if (list.releases.some(({ version }) => version === body.release.version)) {
      const message = "Package Version with this Package and Version Number already exists.";
      return failure({ __all__: [{ message, code: "unique_together" }] });
    }

    const success = { status: "success", page: `https://example.com/packages/${id}/edit/` };
    if (body["dry-run"] === true) {
      const message = "Dry run completed successfully. To save, submit the request again without dry-run";
      return { status: 200, body: { ...success, message } };
    }
    list.releases.push(body.release);
    releasedAt = list.seconds;
    return { status: 200, body: success };
  }

  const server = createServer(async (request, response) => {
    const sent = await json(request).catch(() => ({}));
    list.requests.push(sent);
    const { status, headers, body } = list.answer ?? answerTo(request, sent);
    response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(list, {
    api: `http://127.0.0.1:${server.address().port}${PATH}`,
    close: () => new Promise((resolve) => server.close(resolve)),
  });
}
