/** The Sets section of a word's lookup entry. */
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { compareCodePoints, countLetters, sortLetters } from "../lib/text.js";
import { buildPageUrl } from "../lib/url-state.js";
import { renderParagraph, renderWordLinks } from "../lib/widgets.js";
import { getVocabularyName, isInVocabulary } from "../lib/words.js";
import { describeShape } from "./labels.js";

/** @import { AnagramClass, Index } from "../lib/store.js" */
/** @import { Word } from "../lib/words.js" */

/**
 * For each shape that allows the length of `word`, return its set count and its most common sets.
 * @param {Word} word
 * @param {AnagramClass} anagramClass
 * @param {Index["sets"]} setsIndex
 */
export function renderWordSets(word, { sets = [] }, { vocabulary, shapes }) {
  if (!isInVocabulary(word, vocabulary)) {
    return renderParagraph(
      t("It is in no set."),
      " ",
      t("Words: %(vocabulary)s.", { vocabulary: getVocabularyName(vocabulary) }),
    );
  }
  const [length, letters] = [countLetters(word.text), sortLetters(word.text)];
  const substituteWord = (/** @type {string[]} */ set) =>
    set
      .map((member) => (sortLetters(member) === letters ? word.text : member))
      .sort(compareCodePoints);
  const paragraphs = shapes.flatMap((shape, shapeIndex) => {
    const { count = 0, examples = [] } = sets.find((result) => result.shape === shapeIndex) ?? {};
    const values = { shape: describeShape(shape) };
    if (length < shape.shortest || length > shape.longest) return [];
    if (!count && !shape.isSample)
      return renderParagraph(t("It is in no set of %(shape)s.", values));
    const href = `${buildPageUrl("sets/", { shape: shape.name, word: word.text })}#the-sets`;
    return [
      renderParagraph(
        tn(
          "It is in %(num)s set of %(shape)s.",
          "It is in %(num)s sets of %(shape)s.",
          count,
          values,
        ),
        shape.isSample && ` ${t("That counts only the sample.")}`,
        " ",
        h("a", { href }, t("See them all")),
      ),
      ...examples.map((set) => renderParagraph(renderWordLinks(substituteWord(set), " "))),
    ];
  });
  return paragraphs.length ? paragraphs : renderParagraph(t("It is in no set."));
}
