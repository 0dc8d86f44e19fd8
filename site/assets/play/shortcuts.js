/** Keyboard shortcuts for a game's buttons, including the keys of multi-character letters. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { decodeText, listMultiCharacterLetters, SEPARATOR } from "../lib/letter-codec.js";
import { foldText } from "../lib/text.js";
import { LetterBuffer } from "./letter-buffer.js";

const COMMIT_KEYS = ["Enter", " ", SEPARATOR];
const CANCEL_KEYS = ["Escape", "Backspace"];

/**
 * Return a `keydown` listener that activates the button in `container` whose `data-keys` lists the
 * key. While the input can still become a longer letter, the buttons that match it are highlighted.
 * @param {HTMLElement} container
 * @param {Record<string, string>} folds Maps a typed character to letters of the alphabet.
 * @param {(button: HTMLElement) => void} activate
 */
export function createShortcutListener(container, folds, activate = (button) => button.click()) {
  const longLetters = listMultiCharacterLetters();
  /** @type {(key: string) => HTMLButtonElement | null} */
  const findButton = (key) => container.querySelector(`[data-keys~="${CSS.escape(key)}"]`);
  const pressKey = (/** @type {string} */ key) => {
    const button = findButton(key);
    if (button) activate(button);
  };
  const handleBufferChange = () => {
    // Input that is left over from one move must not be played after the computer's reply.
    if (buffer.text && !container.querySelector(".wl-keys [data-keys]:enabled")) buffer.clear();
    for (const button of container.querySelectorAll(".wl-keys [data-keys]")) {
      const isMatch = buffer.text && button.getAttribute("data-keys")?.startsWith(buffer.text);
      button.toggleAttribute("data-pending", Boolean(isMatch));
    }
  };
  const buffer = new LetterBuffer(longLetters, pressKey, handleBufferChange);
  container.addEventListener("pointerdown", () => buffer.text && buffer.clear());

  /**
   * Process `event`, and return whether its key is a shortcut.
   * @param {KeyboardEvent} event
   */
  const handleKey = ({ key, repeat }) => {
    const text = key.startsWith("Arrow") ? key : decodeText(foldText(key, folds));
    const isPartOfLetter = (/** @type {string} */ letter) =>
      letter.includes(text) && findButton(letter)?.disabled === false;
    if (buffer.text && COMMIT_KEYS.includes(key)) buffer.push(SEPARATOR);
    else if (buffer.text && CANCEL_KEYS.includes(key)) buffer.clear();
    else if (!text) return false;
    else if (longLetters.some(isPartOfLetter)) buffer.push(repeat ? "" : text);
    else if (!findButton(text)) return false;
    else if (buffer.text && !key.startsWith("Arrow")) buffer.push(text);
    else pressKey(text);
    return true;
  };
  return (/** @type {KeyboardEvent} */ event) => {
    const hasModifier = event.metaKey || (event.ctrlKey && !event.getModifierState("AltGraph"));
    if (hasModifier || !handleKey(event)) return;
    event.preventDefault();
    event.stopPropagation(); // The MkDocs theme has its own single-letter shortcuts.
  };
}

/**
 * Enable the shortcuts of `container` wherever the focus is, except in a form control or a dialog.
 * @param {HTMLElement} container
 * @param {Record<string, string>} folds
 */
export function bindShortcuts(container, folds) {
  const listener = createShortcutListener(container, folds);
  const isTyping = () => document.activeElement?.closest("input, select, textarea, dialog");
  addEventListener("keydown", (event) => isTyping() || listener(event), { capture: true });
}

/** Return instructions for typing a multi-character letter, or undefined if there is none. */
export function renderTypingHint() {
  const [letter] = listMultiCharacterLetters();
  return (
    letter &&
    h(
      "p",
      { class: "wl-muted wl-typing-hint" },
      t(
        "To type %(letter)s, press its keys without a pause. For %(character)s alone, press Enter after it, or wait a second.",
        { letter, character: [...letter][0] },
      ),
    )
  );
}
