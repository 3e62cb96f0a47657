const queues = new Map<string, Promise<unknown>>();

/** Runs work after everything that this client has queued under the same name. */
export function queued<T>(name: string, work: () => Promise<T>): Promise<T> {
  const result = (queues.get(name) ?? Promise.resolve()).then(work);
  const tail: Promise<unknown> = result.catch(() => null).then(() => queues.get(name) === tail && queues.delete(name));
  queues.set(name, tail);
  return result;
}
