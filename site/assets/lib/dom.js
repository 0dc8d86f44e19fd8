/**
 * DOM construction. Strings are only ever inserted as text nodes, which prevents HTML injection.
 * Letter codes in text and attributes are decoded here.
 */

import { t } from "./i18n.js";
import { decodeText } from "./letter-codec.js";

/** @typedef {Node | string | number | boolean | null | undefined | Content[]} Content */
/** @typedef {Record<string, string | number | boolean | ((event: Event) => void)>} Attributes */

/**
 * Flatten `content`, dropping booleans, null and undefined.
 * @param {Content} content
 * @returns {(Node | string)[]}
 */
function flattenContent(content) {
  if (Array.isArray(content)) return content.flatMap(flattenContent);
  if (typeof content === "boolean" || content === null || content === undefined) return [];
  return [content instanceof Node ? content : decodeText(String(content))];
}

/**
 * Create an element, in the hyperscript convention.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes A function value is added as a listener for the event of that name.
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false)
      element.setAttribute(name, value === true ? "" : decodeText(String(value)));
  }
  element.append(...flattenContent(content));
  return element;
}

/**
 * Replace the children of `container`. If one of them had the focus, move it to the `data-focus`
 * element, or else to `container`, so that keyboard users keep their position in the tab order.
 * @param {HTMLElement} container
 * @param {Content[]} content
 */
export function replaceContent(container, ...content) {
  const hadFocus = container.contains(document.activeElement);
  container.replaceChildren(...flattenContent(content));
  if (!hadFocus) return;
  const focusTarget = container.querySelector("[data-focus]");
  if (focusTarget instanceof HTMLElement) return focusTarget.focus();
  container.tabIndex = -1;
  container.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, object>} */
const latestTaskTokens = new WeakMap();

/**
 * Run `task`, which updates `container`, and set `aria-busy` until it settles. If it throws, an
 * error message replaces the content, so that an outdated result is never left on the page.
 * @param {HTMLElement} container
 * @param {(isCurrent: () => boolean) => Promise<unknown>} task It should stop when `isCurrent`
 *   returns false, which means that a later task has started for `container`.
 */
export async function runLatestTask(container, task) {
  const token = {};
  const isCurrent = () => latestTaskTokens.get(container) === token;
  latestTaskTokens.set(container, token);
  container.setAttribute("aria-busy", "true");
  try {
    await task(isCurrent);
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const message = t("No answer: %(cause)s. Check your connection, and reload the page.", {
      cause,
    });
    if (isCurrent())
      replaceContent(container, h("span", { class: "wl-message", role: "alert" }, message));
  } finally {
    if (isCurrent()) container.removeAttribute("aria-busy");
  }
}

/**
 * Put the result of `createContent` in `container`, unless a later task has started for it.
 * @param {HTMLElement} container
 * @param {() => Promise<Content>} createContent
 */
export const renderAsync = (container, createContent) =>
  runLatestTask(container, async (isCurrent) => {
    const content = await createContent();
    if (isCurrent()) replaceContent(container, content);
  });

/**
 * Return an element that shows `placeholder` until `createContent` resolves.
 * @param {Content} placeholder
 * @param {() => Promise<Content>} createContent
 */
export function renderDeferred(placeholder, createContent) {
  const container = h("div", {}, placeholder);
  renderAsync(container, createContent);
  return container;
}
