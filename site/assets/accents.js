/** Fills in a page's note on multi-character letters and accent folding. */
import { describeLetterRules } from "./lib/alphabet.js";
import { replaceContent } from "./lib/dom.js";
import { loadIndex } from "./lib/store.js";

/** @param {HTMLElement} container */
export async function start(container) {
  const note = describeLetterRules(await loadIndex());
  container.hidden = !note;
  replaceContent(container, note);
}
