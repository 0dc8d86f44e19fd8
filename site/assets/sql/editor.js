/** The console's form: the query editor, the menu of examples, and recovery of an unrun draft. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { sql } from "../lib/query-link.js";
import {
  renderButton,
  renderField,
  renderRow,
  renderSelect,
  renderSubmitButton,
} from "../lib/widgets.js";
import { bindQueryToUrl } from "./url-state.js";

const DEFAULT_QUERY = sql`from words\nlimit 10`;

/** @returns {[query: string, title: string][]} The examples that the page's HTML lists. */
const readExamples = () =>
  [...document.querySelectorAll("#wl-examples option")].map((option) => [
    option.getAttribute("value") ?? "",
    option.textContent ?? "",
  ]);

/**
 * Return the form. A draft (text that was edited but not run) is never discarded: it is saved in
 * its history entry, and a button restores it after an example or a link has replaced it.
 * @param {(query: string) => void} onQuery Called with each query to run, or "" to clear the output.
 */
export function renderEditor(onQuery) {
  const textarea = h("textarea", { rows: 7, spellcheck: "false", autocapitalize: "off" });
  const exampleMenu = renderSelect([["", "…"], ...readExamples()]);
  const restoreButton = renderButton(t("Restore my query"), restoreDraft, { hidden: true });
  let isDraft = false;
  let replacedDraft = "";

  /** Select an example in the menu only while the editor's text equals it. */
  function syncExampleMenu() {
    exampleMenu.value = textarea.value;
    if (exampleMenu.selectedIndex < 0) exampleMenu.value = "";
  }

  function saveDraftToHistory() {
    history.replaceState(isDraft ? { draft: textarea.value } : null, "");
  }

  /**
   * @param {string} text
   * @param {boolean} isNewTextDraft
   */
  function setText(text, isNewTextDraft) {
    if (isDraft && textarea.value.trim()) replacedDraft = textarea.value;
    if (replacedDraft === text) replacedDraft = "";
    restoreButton.hidden = !replacedDraft;
    textarea.value = text;
    isDraft = isNewTextDraft;
    syncExampleMenu();
  }

  function restoreDraft() {
    setText(replacedDraft, true);
    saveDraftToHistory();
    onQuery("");
    textarea.focus();
  }

  const navigate = bindQueryToUrl((query) => {
    const draft = history.state?.draft;
    setText(draft || query || DEFAULT_QUERY, Boolean(draft));
    onQuery(draft ? "" : query);
  });

  /** @param {Event} event */
  function handleSubmit(event) {
    event.preventDefault();
    isDraft = false;
    saveDraftToHistory();
    navigate(textarea.value);
  }

  textarea.addEventListener("input", () => {
    isDraft = true;
    syncExampleMenu();
  });
  // Not on "input": Safari limits the rate of history updates.
  textarea.addEventListener("change", saveDraftToHistory);
  textarea.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) handleSubmit(event);
  });
  exampleMenu.addEventListener("change", () => {
    if (!exampleMenu.value) return;
    saveDraftToHistory();
    navigate(exampleMenu.value);
  });

  const controls = renderRow(
    renderSubmitButton(t("Run"), { title: "Ctrl+Enter" }),
    renderField(t("Example queries"), exampleMenu),
    restoreButton,
  );
  return h("form", { submit: handleSubmit }, renderField(t("Query"), textarea), controls);
}
