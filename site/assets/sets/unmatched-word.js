/** Explains why a word in the filter is not a word of the selected shape's sets. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { findWord, loadAnagramClass } from "../lib/store.js";
import { splitLetters } from "../lib/text.js";
import { buildPageUrl } from "../lib/url-state.js";
import { joinContent, renderParagraph } from "../lib/widgets.js";
import { isInVocabulary } from "../lib/words.js";
import { describeShape, getShapeTitle } from "./labels.js";

/** @import { Index, Shape } from "../lib/store.js" */

/**
 * @param {string} text
 * @param {Shape} shape
 * @param {boolean} isWord Whether `text` is in the word list.
 */
function describeMismatch(text, shape, isWord) {
  const letters = splitLetters(text);
  const values = { typed: text, length: letters.length, shape: describeShape(shape) };
  if (new Set(letters).size < letters.length)
    return t("“%(typed)s” has a letter twice, so no set can have it.", values);
  if (letters.length > shape.longest)
    return t("“%(typed)s” has %(length)s letters, too many for a set of %(shape)s.", values);
  if (letters.length < shape.longest)
    return t("“%(typed)s” is taken as the start of a word.", values);
  return isWord
    ? t("“%(typed)s” is in no set of %(shape)s.", values)
    : t("“%(word)s” is not in the list.", { word: text });
}

/**
 * Return why `text` is in no set of `shape`, with links to the other shapes whose sets have it.
 * @param {string} text Already folded.
 * @param {Shape} shape
 * @param {Index["sets"]} setsIndex
 */
export async function renderUnmatchedWord(text, shape, { shapes, vocabulary }) {
  const word = await findWord(text);
  const { sets = [] } =
    word && isInVocabulary(word, vocabulary) ? await loadAnagramClass(text) : {};
  const links = sets
    .map((result) => shapes[result.shape])
    .filter((otherShape) => otherShape !== shape)
    .map((otherShape) => {
      const href = buildPageUrl("sets/", { shape: otherShape.name, word: text });
      return h("a", { href }, getShapeTitle(otherShape));
    });
  return renderParagraph(
    describeMismatch(text, shape, Boolean(word)),
    links.length > 0 && [" ", t("It is in sets of another shape:"), " ", joinContent(links, " · ")],
  );
}
