// Clients joined to a world by queues that move only when the simulation says so.
import { startClient } from "../world/headless.js";

/** Lets every promise that can go on go on. */
export const breathe = () => new Promise((resolve) => setImmediate(resolve));

export const isGm = ({ realm }) => realm.game.user.isGM;

/** How far a tab's clock may be from the true time. */
const SKEW_MS = 5000;
/** Timers that keep setting timers are given up on after this many rounds. */
const MOST_WAITS = 20;

/** Whether the documents that a request was to make are there, since another tab has made them. */
const isMade = ({ game }, { action, data }) =>
  action === "create" && data.every(({ _id }) => game.journal.has(_id) || game.folders.has(_id));

export class Network {
  clients = [];
  /** Writes that were refused, each with a mark that the message about it must carry. */
  failures = [];
  errors = [];
  /** How many clients have dropped out at a write. */
  dropouts = 0;
  /** Counts the requests that the world has handled. */
  #clock = 0;
  #marks = 0;
  /** The real time, in milliseconds. */
  #now = Date.UTC(2030, 0);

  /**
   * `onWrite` is told of each request before the world applies it, with what its sender had heard by then, and with the
   * GMs' tabs that are open.
   */
  constructor(world, options, onWrite = () => {}) {
    Object.assign(this, { world, options, onWrite });
  }

  async join(user) {
    const client = { user, inbox: [], outbox: [], heard: this.#clock, rejecting: [], told: [], timers: new Set() };
    const skew = Math.round((this.options.random() * 2 - 1) * SKEW_MS);
    const clock = {
      now: () => this.#now + skew,
      setTimeout: (run, wait = 0) => {
        const timer = { run, due: this.#now + wait };
        client.timers.add(timer);
        return timer;
      },
      clearTimeout: (timer) => client.timers.delete(timer),
    };
    const transport = {
      send: (text) => client.outbox.push({ text, heard: client.heard, time: client.realm?.game.time.worldTime }),
      listen: (receive) => {
        client.receive = receive;
        client.connection = this.world.connect(user, (text) => client.inbox.push({ text, at: this.#clock }));
        receive(client.inbox.shift().text);
      },
    };
    client.realm = await startClient(transport, { ...this.options, clock, errors: this.errors });
    this.clients.push(client);
    await breathe();
    return client;
  }

  /** What was on its way to or from the client is lost. */
  drop(client) {
    this.clients.splice(this.clients.indexOf(client), 1);
    Object.assign(client, { inbox: [], outbox: [], leftAt: this.#now });
    client.connection.close();
  }

  /** A client with `writesLeft` drops out when that many more have reached the world, before it hears of the last. */
  upload(client) {
    this.#deliver(client);
    if (client.writesLeft === undefined || --client.writesLeft > 0) return;
    this.dropouts += 1;
    this.drop(client);
  }

  #deliver(client) {
    const { text, heard, time } = client.outbox.shift();
    const { id, operation } = JSON.parse(text);
    this.#clock += 1;
    // Each is of one type of document, or with null of any.
    const due = client.rejecting.findIndex((type) => type === null || type === operation.address?.type);
    if (due >= 0) {
      client.rejecting.splice(due, 1);
      client.inbox.push({
        text: JSON.stringify({ kind: "refused", id, message: "Rejected." }),
        at: this.#clock,
        operation,
      });
      return;
    }
    const witnesses = this.clients.filter(isGm);
    const applied = this.onWrite({ client, operation, heard, time, at: this.#clock, now: this.#now, witnesses });
    client.connection.receive(text);
    const answer = client.inbox.at(-1);
    if (JSON.parse(answer.text).kind === "done") applied?.();
    else answer.operation = operation;
  }

  async download(client) {
    const { text, at, operation: refused } = client.inbox.shift();
    client.heard = at;
    if (refused) {
      const mark = `[failure ${++this.#marks}]`;
      this.failures.push({ client, mark, operation: refused, isMoot: isMade(client.realm, refused) });
      client.receive(JSON.stringify({ ...JSON.parse(text), message: mark }));
    } else client.receive(text);
    await breathe();
  }

  /** Moves the real time on, and fires the timers that come due. */
  async wait(milliseconds) {
    this.#now += milliseconds;
    for (const { timers } of this.clients) {
      for (const timer of [...timers].filter(({ due }) => due <= this.#now)) if (timers.delete(timer)) timer.run();
    }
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

  /** Drains the queues until some work is done, and gives its result. */
  async finish(work) {
    work.catch(() => null);
    await this.wait(0);
    await this.drain();
    return work;
  }

  /** Drains the queues, and waits for every timer. */
  async rest() {
    await this.drain();
    for (let round = 0; round < MOST_WAITS; round++) {
      const dues = this.clients.flatMap(({ timers }) => [...timers].map(({ due }) => due));
      if (dues.length === 0) return;
      await this.wait(Math.max(...dues) - this.#now);
      await this.drain();
    }
  }
}
