/**
 * Debounces clicks and key presses. After one that re-renders the page, the second half of a double
 * tap would activate whichever control has moved to that position, so it is cancelled in the
 * capture phase.
 *
 * Some controls are legitimately activated twice in a row: the next player may add the same letter,
 * and the next guess may have the same score. These have a shorter debounce interval.
 */

const DEBOUNCE_MS = 500;
const REPEATABLE_CLICK_DEBOUNCE_MS = 200;
const REPEATABLE_KEY_DEBOUNCE_MS = 80;
const DOUBLE_TAP_RADIUS_PX = 24;

/** The attribute that gives a control, or a group of controls, the shorter interval. */
export const REPEATABLE = { "data-repeatable": true };

/** @type {Event | undefined} */
let lastEvent;
/** @type {Event | undefined} The event whose repeats are being suppressed. */
let handledEvent;

/** Suppress repeats of the current input event. Call this from a handler that re-renders the page. */
export function suppressRepeat() {
  handledEvent = lastEvent;
}

/**
 * Return whether the target of `event`, or one of its ancestors, matches `selector`.
 * @param {Event} event
 * @param {string} selector
 */
const isWithin = ({ target }, selector) =>
  target instanceof Element && Boolean(target.closest(selector));

/**
 * Return whether `event` repeats `handledEvent`.
 * @param {Event} event
 */
function isRepeat(event) {
  const elapsedMs = event.timeStamp - (handledEvent?.timeStamp ?? 0);
  if (event instanceof KeyboardEvent && handledEvent instanceof KeyboardEvent) {
    const isMoveShortcut = /^\S$/u.test(event.key) && !isWithin(event, "input");
    const intervalMs = isMoveShortcut ? REPEATABLE_KEY_DEBOUNCE_MS : DEBOUNCE_MS;
    return event.key === handledEvent.key && (event.repeat || elapsedMs < intervalMs);
  }
  if (event instanceof MouseEvent && handledEvent instanceof MouseEvent) {
    const isRepeatable = [handledEvent, event].every((click) =>
      isWithin(click, "[data-repeatable]"),
    );
    const distancePx = Math.hypot(
      event.clientX - handledEvent.clientX,
      event.clientY - handledEvent.clientY,
    );
    const intervalMs = isRepeatable ? REPEATABLE_CLICK_DEBOUNCE_MS : DEBOUNCE_MS;
    return elapsedMs < intervalMs && (distancePx < DOUBLE_TAP_RADIUS_PX || event.detail > 1);
  }
  return false;
}

/** @param {Event} event */
function filterEvent(event) {
  // A click with `detail` 0 was synthesised by a key press or a script, and is not a separate input.
  if (event instanceof MouseEvent && !event.detail) return;
  if (isRepeat(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastEvent = event;
    handledEvent = undefined;
  }
}

for (const type of ["mousedown", "click", "keydown", "input"]) {
  addEventListener(type, filterEvent, { capture: true });
}
