/** A pop-up with a word's definition. It omits the word's game results, which could be spoilers. */
import { h, renderDeferred } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { renderSpelling } from "../lib/spelling.js";
import { loadIndex } from "../lib/store.js";
import { foldText } from "../lib/text.js";
import {
  renderButton,
  renderLoadingIndicator,
  renderParagraph,
  renderRow,
} from "../lib/widgets.js";
import { loadSenses } from "./data.js";
import { renderDefinitions } from "./views.js";

/** @type {(() => void) | undefined} */
let closeCurrentPopup;

/**
 * Return a notice if `word` has no definition, and otherwise false.
 * @param {string} word
 */
const renderUndefinedNotice = async (word) =>
  !(await loadSenses(word)).length && renderParagraph(t("This word has no meaning here."));

/** @param {HTMLAnchorElement} link A link to the word's lookup page. */
export async function showDefinitionPopup(link) {
  const { folds } = await loadIndex();
  closeCurrentPopup?.();
  const word = foldText(new URL(link.href).searchParams.get("q") ?? "", folds);
  const listenerController = new AbortController();
  const closePopup = () => {
    if (popup.contains(document.activeElement)) link.focus({ preventScroll: true });
    listenerController.abort();
    popup.remove();
  };
  const popup = h(
    "div",
    { class: "wl-word-card md-typeset", role: "dialog", "aria-label": word, tabindex: -1 },
    h("p", { class: "wl-lead" }, h("b", {}, renderSpelling(word))),
    renderDeferred(renderLoadingIndicator(), async () => [
      await renderUndefinedNotice(word),
      await renderDefinitions(word),
    ]),
    renderRow(
      h("a", { href: link.href }, t("See how it plays")),
      renderButton(t("Close"), closePopup),
    ),
  );
  closeCurrentPopup = closePopup;

  /** @param {Event} event */
  const closeIfOutside = ({ target }) =>
    target instanceof Node && !popup.contains(target) && closePopup();
  /** @param {KeyboardEvent} event */
  const handleKeyDown = (event) => {
    event.stopPropagation(); // A game behind the pop-up would take the key as a move.
    if (event.key === "Escape") closePopup();
  };
  const options = { signal: listenerController.signal, capture: true };
  window.addEventListener("keydown", handleKeyDown, options);
  window.addEventListener("pointerdown", closeIfOutside, options);
  window.addEventListener("focusin", closeIfOutside, options);

  // Open in the half of the viewport that does not contain the link.
  popup.classList.toggle("wl-word-card--top", link.getBoundingClientRect().top > innerHeight / 2);
  document.body.append(popup);
  popup.focus({ preventScroll: true });
}
