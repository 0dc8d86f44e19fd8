/** State that survives a reload or a history navigation of this tab. */

/**
 * Return the result of `callback`, or null if the browser blocks session storage.
 * @template T
 * @param {(storage: Storage) => T} callback
 */
export function withSessionStorage(callback) {
  try {
    return callback(sessionStorage);
  } catch {
    return null;
  }
}

/** Return how this page was opened: "navigate", "reload" or "back_forward". */
export function getNavigationType() {
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return navigation?.type;
}
