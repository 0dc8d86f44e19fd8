/** The search box in the header. Results appear as the user types; Enter opens the lookup page. */
import { renderAsync } from "../lib/dom.js";
import { getNavigationType, withSessionStorage } from "../lib/session.js";
import { loadIndex } from "../lib/store.js";
import { getQueryParameter } from "../lib/url-state.js";
import { renderSearchResults } from "./results.js";

const STORAGE_KEY = "wordlore-search";

/**
 * Keep an open search across a reload, which the search itself can cause after a rebuild.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} panel
 */
function persistAcrossReload(input, panel) {
  const savedText = withSessionStorage((storage) => storage.getItem(STORAGE_KEY));
  if (savedText && getNavigationType() === "reload") {
    input.value = savedText;
    input.focus();
  }
  addEventListener("pagehide", () =>
    withSessionStorage((storage) => storage.setItem(STORAGE_KEY, panel.hidden ? "" : input.value)),
  );
}

export function startSearchBox() {
  const input = document.querySelector(".wl-search input");
  const panel = document.getElementById("wl-results");
  if (!(input instanceof HTMLInputElement) || !input.form || !panel) return;
  const { form } = input;

  const updateResults = () => {
    panel.hidden = !input.value.trim();
    renderAsync(panel, async () => !panel.hidden && renderSearchResults(input.value));
  };
  persistAcrossReload(input, panel);
  input.addEventListener("input", updateResults);
  input.addEventListener("click", updateResults);
  // Prefetch the index. The search retries after a failure, and reports it.
  input.addEventListener("focus", () => loadIndex().catch(() => {}));
  if (input.value) updateResults();
  else if (form.action.endsWith(location.pathname)) input.value = getQueryParameter("q");

  form.addEventListener("keydown", (event) => {
    const focusables = [input, ...(panel.hidden ? [] : panel.querySelectorAll("a"))];
    const focusIndex = focusables.findIndex((element) => element === document.activeElement);
    if (event.key === "Escape" && !panel.hidden) {
      panel.hidden = true;
      input.focus();
    } else if (event.key === "ArrowDown") focusables[focusIndex + 1]?.focus();
    else if (event.key === "ArrowUp") focusables[focusIndex - 1]?.focus();
    else return;
    event.preventDefault();
  });
  panel.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a")) panel.hidden = true;
  });
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (target instanceof Node && !form.contains(target)) panel.hidden = true;
    });
  }
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
    if (event.key !== "/" || isTyping) return;
    event.preventDefault();
    input.focus();
  });
}
