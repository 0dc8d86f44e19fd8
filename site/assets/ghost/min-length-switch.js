/** A menu that displays only the page's sections whose `data-min-length` is the selected one. */
import { bindQueryState, getQueryParameter } from "../lib/url-state.js";
import { renderField, renderRow, renderSelect } from "../lib/widgets.js";
import { RULE_NAMES } from "./display.js";
import { RULE_PARAMETERS } from "./url-params.js";

/** @param {HTMLElement} container */
export function start(container) {
  const sections = [...document.querySelectorAll("[data-min-length]")];
  const getMinLength = (/** @type {Element} */ section) =>
    section.getAttribute("data-min-length") ?? "";
  const minLengths = [...new Set(sections.map(getMinLength))];
  const select = renderSelect(minLengths);
  container.replaceChildren(renderRow(renderField(RULE_NAMES.minLength, select)));
  const navigate = bindQueryState(() => {
    const requested = getQueryParameter(RULE_PARAMETERS.minLength);
    select.value = minLengths.includes(requested) ? requested : minLengths[0];
    for (const section of sections) {
      section.toggleAttribute("hidden", getMinLength(section) !== select.value);
    }
  });
  select.onchange = () => navigate({ [RULE_PARAMETERS.minLength]: select.value });
}
