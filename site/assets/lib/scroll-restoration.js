/**
 * Restores the scroll position after Back, Forward or a reload. Native restoration runs before the
 * scripts have rendered the page, when it is still too short.
 */
import { getNavigationType, withSessionStorage } from "./session.js";

const getStorageKey = () => `wordlore-scroll ${location.href}`;
/** Whether there has been user input since the last restoration began. */
let hasUserInteracted = false;

/**
 * Scroll to `offset` on every frame, until the page is rendered or the user interacts with it.
 * @param {number} offset
 */
async function pinScrollPosition(offset) {
  const url = location.href;
  hasUserInteracted = false;
  for (let isBusy = true; isBusy;) {
    await new Promise(requestAnimationFrame);
    if (hasUserInteracted || location.href !== url) return;
    isBusy = Boolean(document.querySelector("main [aria-busy]"));
    scrollTo(0, offset);
  }
}

/** Restore the position saved for the current URL, and return whether there is one. */
function restoreScrollPosition() {
  const offset = withSessionStorage((storage) => storage.getItem(getStorageKey()));
  if (offset !== null) pinScrollPosition(Number(offset));
  return offset !== null;
}

/** Call this once, when the page starts. Return whether a saved position is being restored. */
export function enableScrollRestoration() {
  history.scrollRestoration = "manual";
  const savePosition = () =>
    withSessionStorage((storage) => storage.setItem(getStorageKey(), String(scrollY)));
  for (const type of ["scroll", "click", "change", "pagehide"])
    addEventListener(type, savePosition, { capture: true });
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (hasUserInteracted = true), { capture: true, passive: true });
  // An anchor in the URL takes precedence over the saved position.
  addEventListener("popstate", () => location.hash || restoreScrollPosition());
  return getNavigationType() !== "navigate" && restoreScrollPosition();
}
