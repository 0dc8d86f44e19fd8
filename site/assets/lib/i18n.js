/**
 * Translation and locale-aware formatting. The messages passed to `t`, `tn`, `translateRich` and
 * `translateRichPlural` must be string literals, so that `make translations` can extract them.
 */
import { decodeText } from "./letter-codec.js";
import { locale, messages, plurals } from "./messages.js";

/** @import { Content } from "./dom.js" */

/**
 * @param {number} value
 * @param {number} [fractionDigits]
 */
export const formatNumber = (value, fractionDigits) =>
  value.toLocaleString(locale, {
    minimumFractionDigits: fractionDigits,
    maximumFractionDigits: fractionDigits,
  });

/**
 * @param {string[]} items
 * @param {"and" | "or"} conjunction
 */
export const formatList = (items, conjunction = "and") =>
  new Intl.ListFormat(locale === "en" ? "en-GB" : locale, {
    type: conjunction === "or" ? "disjunction" : "conjunction",
  }).format(items.map(decodeText));

/**
 * Substitute `values`, with letter codes decoded, for the `%(name)s` placeholders of `template`.
 * @param {string} template
 * @param {Record<string, Content>} values
 * @returns {Content[]}
 */
const interpolate = (template, values) =>
  template.split(/%\((\w+)\)s/).map((part, index) => {
    const value = index % 2 ? values[part] : part.replaceAll("%%", "%");
    if (typeof value === "string") return decodeText(value);
    return typeof value === "number" ? formatNumber(value) : value;
  });

/**
 * Return the translations of `message`, one for each plural form; none if it is untranslated.
 * @param {string} message
 */
const getTranslations = (message) => (Object.hasOwn(messages, message) ? messages[message] : []);

/**
 * Translate a message that comes from the dataset at run time. It must be in the catalogues too.
 * @param {string} message
 */
export const translateDynamic = (message) => getTranslations(message)[0] ?? message;

/**
 * Translate a message whose `values` may be DOM nodes.
 * @param {string} message
 * @param {Record<string, Content>} values
 */
export const translateRich = (message, values = {}) =>
  interpolate(translateDynamic(message), values);

/**
 * Like `translateRich`, in the plural form for `count`, which is substituted for `%(num)s`.
 * @param {string} singular
 * @param {string} plural
 * @param {number} count
 * @param {Record<string, Content>} values
 */
export function translateRichPlural(singular, plural, count, values = {}) {
  const pluralIndex = plurals[count < 200 ? Math.floor(count) : 100 + (count % 100)];
  const template = getTranslations(singular)[pluralIndex] ?? (count === 1 ? singular : plural);
  return interpolate(template, { num: count, ...values });
}

/**
 * gettext: return the translation of `message` as a string.
 * @param {string} message
 * @param {Record<string, string | number>} values
 */
export const t = (message, values = {}) => translateRich(message, values).join("");

/**
 * ngettext: return the result of `translateRichPlural` as a string.
 * @param {Parameters<typeof translateRichPlural>} parameters
 */
export const tn = (...parameters) => translateRichPlural(...parameters).join("");
