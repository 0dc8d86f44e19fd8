/** UI components shared by the interactive pages. */
import { h, renderAsync } from "./dom.js";
import { t } from "./i18n.js";
import { decodeLetters } from "./letter-codec.js";
import { getInputSpelling, loadSpellings, renderSpelling } from "./spelling.js";
import { splitLetters } from "./text.js";
import { buildPageUrl } from "./url-state.js";

/** @import { Attributes, Content } from "./dom.js" */

/** @param {Content[]} content */
export const renderParagraph = (...content) => h("p", {}, content);

/** @param {Content[]} content */
export const renderRow = (...content) => h("div", { class: "wl-row" }, content);

/** @param {Content[]} content */
export const renderNote = (...content) => h("p", { class: "wl-muted" }, content);

/** @param {Content[]} content An error message. */
export const renderAlert = (...content) => h("p", { class: "wl-message", role: "alert" }, content);

/** CSS delays its appearance, so that it does not flicker during a short wait. */
export const renderLoadingIndicator = () => h("span", { class: "wl-loading" }, t("Loading…"));

/**
 * @param {Content[]} items
 * @param {string} separator
 * @returns {Content}
 */
export const joinContent = (items, separator) =>
  items.map((item, index) => [index > 0 && separator, item]);

/** @param {string} word */
const buildLookupUrl = (word) => buildPageUrl("lookup/", { q: getInputSpelling(word) });

/** @param {string} word */
export const renderWordLink = (word) =>
  h("a", { class: "wl-word", href: buildLookupUrl(word) }, renderSpelling(word));

/** @param {string[]} words */
export const renderWordLinks = (words, separator = ", ") =>
  joinContent(words.map(renderWordLink), separator);

/**
 * Return one tile for each letter of `text`.
 * @param {string} text
 * @param {(letter: string) => string} [getTileClass]
 */
export const renderTiles = (text, getTileClass = () => "") =>
  h(
    "span",
    { class: "wl-tiles" },
    splitLetters(text).map((letter) => h("span", { class: getTileClass(letter) }, letter)),
  );

/**
 * Return tiles for a complete word. They are updated to its spelling, if that has as many
 * characters.
 * @param {string} word
 * @param {(letter: string) => string} [getTileClass] Receives the folded letter.
 */
export function renderWordTiles(word, getTileClass) {
  const element = renderTiles(word, getTileClass);
  const applySpelling = (/** @type {string[]} */ [spelling]) => {
    const characters = [...spelling];
    const letterLengths = decodeLetters(word).map((letter) => [...letter].length);
    if (characters.length !== letterLengths.reduce((sum, length) => sum + length, 0)) return;
    letterLengths.forEach((length, index) => {
      element.children[index].textContent = characters.splice(0, length).join("");
    });
  };
  loadSpellings(word).then(applySpelling, () => {});
  return element;
}

/**
 * Return tiles for `word`, inside a link that shows its definition.
 * @param {string} word
 */
export const renderLinkedTiles = (word) =>
  h(
    "a",
    { class: "wl-tiled-word", href: buildLookupUrl(word), "aria-label": word },
    renderWordTiles(word),
  );

/**
 * @param {Content} label
 * @param {() => void} onClick
 * @param {Attributes} attributes
 */
export const renderButton = (label, onClick, attributes = {}) =>
  h("button", { type: "button", class: "wl-button", click: onClick, ...attributes }, label);

/** @type {typeof renderButton} */
export const renderPrimaryButton = (label, onClick, attributes = {}) =>
  renderButton(label, onClick, { class: "wl-button wl-button--main", ...attributes });

/**
 * Write `text` to the clipboard, and return the button label that reports the outcome. The caller
 * should select the text first, so that the user can copy it if clipboard access is denied.
 * @param {string} text
 */
export async function copyText(text) {
  const successLabel = navigator.clipboard?.writeText(text).then(() => t("Copied"));
  return (await successLabel?.catch(() => undefined)) ?? t("Copy it by hand");
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 */
export const renderSubmitButton = (label, attributes = {}) =>
  h("button", { type: "submit", class: "wl-button wl-button--main", ...attributes }, label);

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function renderField(label, control) {
  control.setAttribute("aria-label", label);
  return h("label", { class: "wl-field" }, h("span", {}, label), control);
}

/** @param {Attributes} attributes */
export const renderWordInput = (attributes = {}) =>
  h("input", { autocapitalize: "off", autocomplete: "off", spellcheck: "false", ...attributes });

/**
 * @param {(string | number | [string, string])[]} options Values, or [value, label] pairs.
 * @param {string | number} [selectedValue]
 */
export const renderSelect = (options, selectedValue) =>
  h(
    "select",
    {},
    options.map((option) => {
      const [value, label] = Array.isArray(option) ? option : [option, option];
      return h("option", { value, selected: String(value) === String(selectedValue) }, label);
    }),
  );

/**
 * Return a form with one row of `controls`. It ignores submissions while `onSubmit` is pending.
 * @param {() => string | void | Promise<string | void>} onSubmit Returns any validation error.
 * @param {Content[]} controls
 */
export function renderForm(onSubmit, ...controls) {
  const errorContainer = h("div", { role: "alert" });
  const handleSubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (errorContainer.hasAttribute("aria-busy")) return;
    renderAsync(errorContainer, async () => {
      const errorMessage = await onSubmit();
      return errorMessage ? h("span", { class: "wl-message" }, errorMessage) : null;
    });
  };
  return h("form", { submit: handleSubmit }, renderRow(controls), errorContainer);
}

/**
 * Return a table inside a horizontally scrollable region.
 * @param {string} label The accessible name of the region.
 * @param {string[]} headers
 * @param {Content[][]} rows
 */
export function renderTable(label, headers, rows) {
  const head = headers.map((header) => h("th", { scope: "col" }, header));
  const renderCell = (/** @type {Content} */ content) => h("td", {}, content);
  const body = rows.map((cells) => h("tr", {}, cells.map(renderCell)));
  return h(
    "div",
    { class: "wl-scroll", role: "region", "aria-label": label, tabindex: 0 },
    h("table", { class: "wl-table" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body)),
  );
}
