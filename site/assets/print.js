/** The crib sheets' Print button, and a checkbox that appends a glossary to each sheet. */
import { h, renderAsync } from "./lib/dom.js";
import { t } from "./lib/i18n.js";
import { renderSpelling } from "./lib/spelling.js";
import { loadIndex } from "./lib/store.js";
import { compareCodePoints, foldText } from "./lib/text.js";
import { handleScriptError } from "./lib/version.js";
import { renderButton } from "./lib/widgets.js";

/** Cut a definition at its first semicolon, to keep the glossary short. */
const truncateDefinition = (/** @type {string} */ text) => text.split(/;\s/)[0];

/** @param {Element} cribSheet */
async function renderGlossary(cribSheet) {
  const { loadSenses } = await import("./definitions/data.js").catch(handleScriptError);
  const hrefs = [...cribSheet.querySelectorAll("a.wl-word")].map(
    (link) => link.getAttribute("href") ?? "",
  );
  const { folds } = await loadIndex();
  const words = new Set(
    hrefs.map((href) => foldText(new URLSearchParams(href.split("?")[1]).get("q") ?? "", folds)),
  );
  const renderEntry = async (/** @type {string} */ word) => {
    const [sense] = await loadSenses(word);
    return (
      sense && h("p", {}, h("b", {}, renderSpelling(word)), " ", truncateDefinition(sense.text))
    );
  };
  return Promise.all([...words].sort(compareCodePoints).map(renderEntry));
}

/** @param {boolean} isVisible */
function toggleGlossaries(isVisible) {
  for (const glossary of document.querySelectorAll(".wl-glossary")) glossary.remove();
  for (const cribSheet of isVisible ? document.querySelectorAll(".wl-crib") : []) {
    const container = cribSheet.appendChild(h("div", { class: "wl-glossary" }));
    renderAsync(container, () => renderGlossary(cribSheet));
  }
}

/** @param {HTMLElement} container */
export function start(container) {
  const checkbox = h("input", {
    type: "checkbox",
    change: () => toggleGlossaries(checkbox.checked),
  });
  container.replaceChildren(renderButton(t("Print these crib sheets"), () => window.print()));
  if ("hasMeanings" in container.dataset)
    container.append(" ", h("label", {}, checkbox, " ", t("With a glossary")));
}
