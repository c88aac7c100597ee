/** @type {Map<string, Promise<unknown>>} */
const queues = new Map();

/**
 * Runs one piece of work of this name at a time: in all tabs, or on plain HTTP, in this one.
 * @template T
 * @param {string} name
 * @param {() => Promise<T>} work
 * @returns {Promise<T>}
 */
export function inTurn(name, work) {
  const alone = () => navigator.locks?.request(`fairhand:${name}`, work) ?? work();
  const done = (queues.get(name) ?? Promise.resolve()).then(alone, alone);
  queues.set(name, done);
  return done;
}
