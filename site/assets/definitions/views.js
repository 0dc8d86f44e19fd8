/** Renders definitions. */
import { h, renderAsync } from "../lib/dom.js";
import { t, translateRich } from "../lib/i18n.js";
import { loadSpellings, renderSpelling } from "../lib/spelling.js";
import { joinContent } from "../lib/widgets.js";
import { buildDictionaryUrl, loadSenses } from "./data.js";

/** @import { Sense } from "./data.js" */

/** @type {Map<string | null, string>} */
const PART_OF_SPEECH_LABELS = new Map([
  ["noun", t("noun")],
  ["verb", t("verb")],
  ["adjective", t("adjective")],
  ["adverb", t("adverb")],
]);

/**
 * @param {string} word
 * @param {Sense} sense
 */
function renderSense(word, { base, partOfSpeech, text, spelling, baseSpelling }) {
  const baseFormLabel =
    base !== word &&
    translateRich("a form of %(word)s", { word: baseSpelling ?? renderSpelling(base) });
  const partOfSpeechLabel = PART_OF_SPEECH_LABELS.get(partOfSpeech) ?? partOfSpeech;
  const labels = [spelling, partOfSpeechLabel, baseFormLabel].filter(Boolean);
  return [
    labels.length > 0 && [h("i", { class: "wl-muted" }, joinContent(labels, ", ")), " "],
    text,
  ];
}

/**
 * Return a link to `word` in the external dictionary, or undefined if none is configured.
 * @param {string} word
 */
async function renderDictionaryLink(word) {
  const [spelling] = await loadSpellings(word);
  const href = await buildDictionaryUrl(spelling);
  const attributes = { href: href ?? "", target: "_blank", rel: "noreferrer" };
  return href && h("a", attributes, t("Find it at %(site)s", { site: new URL(href).host }));
}

/**
 * Return a list of the senses of `word`, or the dictionary link if it has none.
 * @param {string} word
 */
export async function renderDefinitions(word) {
  const senses = await loadSenses(word);
  const items = senses.map((sense) => h("li", {}, renderSense(word, sense)));
  return items.length ? h("ol", { class: "wl-senses" }, items) : renderDictionaryLink(word);
}

/**
 * Return a paragraph that is filled asynchronously with the most frequent sense of `word`.
 * @param {string} word
 */
export function renderDefinitionLine(word) {
  const paragraph = h("p", { class: "wl-meaning" });
  renderAsync(paragraph, async () => {
    const [sense] = await loadSenses(word);
    const definition = sense ? renderSense(word, sense) : await renderDictionaryLink(word);
    return definition && [h("b", {}, renderSpelling(word)), " ", definition];
  });
  return paragraph;
}
