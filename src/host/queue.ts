// Makes this client's work on one thing, such as a document, run in order.
/** The end of each queue that has work in it, by name. */
const queues = new Map<string, Promise<unknown>>();

/** Work that goes before whatever is waiting in a queue, by the queue's name. */
const urgent = new Map<string, () => Promise<void>>();

function runAfterUrgent<T>(names: readonly string[], work: () => Promise<T>): Promise<T> {
  const first = names.flatMap((name) => urgent.get(name) ?? []);
  if (first.length === 0) return work();
  for (const name of names) urgent.delete(name);
  return Promise.allSettled(first.map((start) => start())).then(() => runAfterUrgent(names, work));
}

/** Runs work once everything that was queued under the same name, or under any of several, has finished or failed. */
export function enqueue<T>(queueNames: string | readonly string[], work: () => Promise<T>): Promise<T> {
  const names = [queueNames].flat();
  const result = Promise.all(names.flatMap((name) => queues.get(name) ?? [])).then(() => runAfterUrgent(names, work));
  const tail: Promise<unknown> = result
    .catch(() => null)
    .then(() => {
      for (const name of names) if (queues.get(name) === tail) queues.delete(name);
    });
  for (const name of names) queues.set(name, tail);
  return result;
}

/** Runs work as soon as what is under way in a queue is over, before the work that is waiting there. */
export function enqueueFirst(name: string, work: () => Promise<void>): Promise<void> {
  let started: Promise<void> | undefined;
  const start = (): Promise<void> => (started ??= work());
  urgent.set(name, start);
  return enqueue(name, start);
}
