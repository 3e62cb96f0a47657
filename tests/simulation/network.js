// Clients joined to a world by queues that move only when the simulation says so.
import { startClient } from "../world/headless.js";

/** Lets every promise that can go on go on. */
export const breathe = () => new Promise((resolve) => setImmediate(resolve));

export class Network {
  clients = [];
  /** Writes that were refused, each with a mark that the message about it must carry. */
  failures = [];
  errors = [];
  /** Counts the requests that the world has handled. */
  #clock = 0;
  #marks = 0;

  /** `onWrite` is told of each request before the world applies it, with what its sender had heard by then. */
  constructor(world, options, onWrite) {
    Object.assign(this, { world, options, onWrite });
  }

  async join(user) {
    const client = { user, inbox: [], outbox: [], heard: this.#clock, rejecting: 0, told: [] };
    const transport = {
      send: (text) => client.outbox.push({ text, heard: client.heard }),
      listen: (receive) => {
        client.receive = receive;
        client.connection = this.world.connect(user, (text) => client.inbox.push({ text, at: this.#clock }));
        receive(client.inbox.shift().text);
      },
    };
    client.realm = await startClient(transport, { ...this.options, errors: this.errors });
    this.clients.push(client);
    await breathe();
    return client;
  }

  /** What was on its way to or from the client is lost. */
  drop(client) {
    this.clients.splice(this.clients.indexOf(client), 1);
    client.connection.close();
  }

  upload(client) {
    const { text, heard } = client.outbox.shift();
    const { id, operation } = JSON.parse(text);
    this.#clock += 1;
    if (client.rejecting > 0) {
      client.rejecting -= 1;
      client.inbox.push({ text: JSON.stringify({ kind: "refused", id, message: "Rejected." }), at: this.#clock });
      return;
    }
    const applied = this.onWrite({ client, operation, heard, at: this.#clock });
    client.connection.receive(text);
    if (JSON.parse(client.inbox.at(-1).text).kind === "done") applied?.();
  }

  async download(client) {
    const { text, at } = client.inbox.shift();
    const packet = JSON.parse(text);
    client.heard = at;
    if (packet.kind === "refused") {
      packet.message = `[failure ${++this.#marks}]`;
      this.failures.push({ client, mark: packet.message });
    }
    client.receive(JSON.stringify(packet));
    await breathe();
  }

  async drain() {
    for (let busy; (busy = this.clients.filter(({ inbox, outbox }) => inbox.length + outbox.length > 0)).length > 0;) {
      for (const client of busy) {
        while (client.outbox.length > 0) this.upload(client);
        while (client.inbox.length > 0) await this.download(client);
      }
    }
  }
}
