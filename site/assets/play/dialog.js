/** Modal dialogs that ask the player to confirm an action. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { renderButton, renderParagraph, renderPrimaryButton, renderRow } from "../lib/widgets.js";
import { suppressRepeat } from "./debounce.js";

/**
 * Open a modal dialog with a button for each of `choices`. Escape closes it with no action.
 * @param {string} question
 * @param {[label: string, onChoose?: () => void][]} choices The first is the default.
 */
export function openDialog(question, choices) {
  const close = (/** @type {(() => void) | undefined} */ onChoose) => {
    suppressRepeat();
    dialog.close();
    dialog.remove();
    onChoose?.();
  };
  const buttons = choices.map(([label, onChoose], index) =>
    (index ? renderButton : renderPrimaryButton)(label, () => close(onChoose)),
  );
  const dialog = h(
    "dialog",
    { class: "wl-dialog md-typeset", "aria-label": question, cancel: () => close(undefined) },
    renderParagraph(question),
    renderRow(buttons),
  );
  suppressRepeat();
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * Return a button that asks `question` before it calls `onConfirm`.
 * @param {string} label
 * @param {string} question
 * @param {() => void} onConfirm
 */
export const renderConfirmButton = (label, question, onConfirm) =>
  renderButton(label, () => openDialog(question, [[t("Keep playing")], [label, onConfirm]]));
