/** Renders the lookup entry of a word or prefix: its definition and its results in each game. */
import { GameTree } from "../ghost/game-tree.js";
import {
  getMoverOutcome,
  OUTCOME_SYMBOLS,
  renderOutcome,
  OUTCOME_VERBS,
} from "../ghost/display.js";
import { renderJottoEntry } from "../jotto/lookup.js";
import { describeLigatures } from "../lib/alphabet.js";
import { h } from "../lib/dom.js";
import { t, tn, translateRich } from "../lib/i18n.js";
import { decodeText, listAlternativePrefixes } from "../lib/letter-codec.js";
import { loadSpellings, renderSpelling } from "../lib/spelling.js";
import * as store from "../lib/store.js";
import { compareCodePoints, countLetters, isInAlphabet, splitLetters } from "../lib/text.js";
import { buildPageUrl } from "../lib/url-state.js";
import { handleScriptError } from "../lib/version.js";
import { joinContent, renderParagraph, renderWordLink, renderWordLinks } from "../lib/widgets.js";
import { renderWordSets } from "../sets/lookup.js";

/** @import { Word } from "../lib/words.js" */
/** @import { Content } from "../lib/dom.js" */
/** @import { Label, Position } from "../ghost/minimax.js" */

const MAX_COMPLETIONS = 12;
/** @type {Record<string, string>} By the reasons of site/fairness.sql. */
const UNFAIR_EXPLANATIONS = {
  offensive: t("Not fair. It is marked as offensive."),
  excluded: t("Not fair. It is a name, or this site excludes it from its answers."),
  form: t("Not fair. It is an inflected form."),
  numeral: t("Not fair. It is a Roman numeral."),
  variant: t("Not fair. It is a variant spelling."),
  obscure: t("Not fair. It is archaic or obscure."),
  informal: t("Not fair. It is a contraction or slang."),
  foreign: t("Not fair. It is a word of another language."),
  fragment: t("Not fair. It is an abbreviation or only part of a word."),
  sensitive: t("Not fair. Its subject is unsuitable for a puzzle."),
};

/** @type {GameTree | undefined} */
let ghostTree;
store.onIndexChange(() => (ghostTree = undefined));

/**
 * Import the definition views on first use, to keep them out of every page's initial load.
 * @param {string} word
 */
const renderDefinitionsLazily = async (word) =>
  (await import("../definitions/views.js").catch(handleScriptError)).renderDefinitions(word);

/**
 * Return the entry for `text`, or undefined if no word starts with it.
 * @param {string} text Already folded.
 * @param {store.Index} index
 */
export async function renderEntry(text, index) {
  const { minLength } = index.ghost;
  ghostTree ??= new GameTree(
    { variant: "classic", vocabulary: "all", players: 2, minLength },
    index.alphabet,
    store,
  );
  const [words, anagramClass, path, spellings] = await Promise.all([
    store.loadPrefixSuggestions(text),
    store.loadAnagramClass(text),
    ghostTree.findPrefixPositions(text),
    loadSpellings(text),
  ]);
  if (!words.length) return undefined;
  const word = words[0].text === text ? words[0] : undefined;
  const completions = selectCompletions(
    words.filter((other) => other !== word && !other.isOffensive),
  );
  const anagrams = anagramClass.anagrams?.filter((other) => other !== text) ?? [];

  /** @type {[title: string, content: Content][]} */
  const sections = [
    [t("Meaning"), word && (await renderDefinitionsLazily(text))],
    [t("Also written"), spellings.slice(1).join(", ")],
    [
      t("Played as"),
      spellings[0] !== decodeText(text) &&
        [text, ...describeLigatures([...spellings[0]], index)].join(". "),
    ],
    [t("As an answer"), word && (await renderFairness(text))],
    ["Ghost", renderGhostSection(text, path, minLength)],
    [t("Anagrams"), word && (anagrams.length ? renderWordLinks(anagrams) : t("None to show."))],
    [t("Sets"), word && renderWordSets(word, anagramClass, index.sets)],
    [
      "Jotto",
      word &&
        countLetters(text) === index.jotto.length &&
        (await renderJottoEntry(text, anagramClass, index.jotto)),
    ],
    [t("Longer words"), completions.length > 0 && renderWordLinks(completions)],
  ];
  const nonEmptySections = sections.filter(([, content]) => content);
  return h(
    "section",
    { class: "wl-entry" },
    h("h2", {}, renderWordLink(text)),
    renderParagraph(word ? describeWord(word, index) : t("The start of a word, but not a word.")),
    h(
      "dl",
      {},
      nonEmptySections.map(([title, content]) => [h("dt", {}, title), h("dd", {}, content)]),
    ),
  );
}

/**
 * Return links to the words whose text starts with that of `text` but whose letters do not, as
 * while a multi-character letter is half typed. Return false if there are none.
 * @param {string} text Already folded.
 * @param {store.Index} index
 */
export async function renderAlternativeCompletions(text, { alphabet }) {
  const prefixes = listAlternativePrefixes(decodeText(text)).filter((prefix) =>
    isInAlphabet(prefix, alphabet),
  );
  const wordLists = await Promise.all(prefixes.map(store.loadPrefixSuggestions));
  const words = selectCompletions(
    [...new Set(wordLists.flat())].filter((word) => !word.isOffensive),
  );
  return (
    words.length > 0 &&
    renderParagraph(
      translateRich("Words that start with the same characters: %(words)s", {
        words: renderWordLinks(words),
      }),
    )
  );
}

/**
 * Return a sentence that says whether `word` is fair, and names its base forms.
 * @param {string} word
 */
async function renderFairness(word) {
  /** @type {[unfairReason: string, ...baseForms: string[]]} */
  const [unfairReason, ...baseForms] = (await store.loadShardValue("fairness", word)) ?? [""];
  const values = { words: joinContent(baseForms.map(renderSpelling), ", ") };
  if (!unfairReason) {
    return baseForms.length
      ? translateRich("Fair. It is also a form of %(words)s.", values)
      : t("Fair.");
  }
  return unfairReason === "form" && baseForms.length
    ? translateRich("Not fair. It is a form of %(words)s.", values)
    : UNFAIR_EXPLANATIONS[unfairReason];
}

/**
 * Return up to MAX_COMPLETIONS of `words`, by preference and then length. Words that tie at the
 * cutoff are sampled at even intervals, so that they do not all come from the start of the alphabet.
 * @param {Word[]} words
 */
function selectCompletions(words) {
  const compareRank = (/** @type {Word} */ a, /** @type {Word} */ b) =>
    a.preference - b.preference || a.text.length - b.text.length;
  const cutoff = words.sort(compareRank)[MAX_COMPLETIONS - 1];
  const selected = words.filter((word) => !cutoff || compareRank(word, cutoff) < 0);
  const ties = words.filter((word) => cutoff && compareRank(word, cutoff) === 0);
  const sampleSize = cutoff ? MAX_COMPLETIONS - selected.length : 0;
  for (let index = 0; index < sampleSize; index++)
    selected.push(ties[Math.floor((index * ties.length) / sampleSize)]);
  return selected.map((word) => word.text).sort(compareCodePoints);
}

/**
 * Return a sentence with the word's length and, if the list has tiers, its tier.
 * @param {Word} word
 * @param {store.Index} index
 */
function describeWord({ text, tier }, { vocabularies }) {
  const length = countLetters(text);
  if (vocabularies.length === 1)
    return tn("A word of %(num)s letter.", "A word of %(num)s letters.", length);
  return [
    tn("A common word of %(num)s letter.", "A common word of %(num)s letters.", length),
    tn("A familiar word of %(num)s letter.", "A familiar word of %(num)s letters.", length),
    tn("A rare word of %(num)s letter.", "A rare word of %(num)s letters.", length),
  ][tier];
}

/**
 * Return a link to `move` in the Ghost explorer, styled by its outcome for the player who makes it.
 * @param {Label} move
 * @param {string} text
 */
function renderMoveLink(move, text) {
  const outcome = getMoverOutcome(move);
  const label = `${text} ${OUTCOME_SYMBOLS[outcome]}`;
  const title = `${move.fragment} ${OUTCOME_VERBS[outcome]}`;
  const href = buildPageUrl("ghost/explorer/", { at: move.fragment });
  return h(
    "a",
    { class: `wl-step wl-${outcome}`, href, title, "aria-label": `${label}: ${title}` },
    label,
  );
}

/**
 * @param {string} text
 * @param {Position[]} path The position after each letter of `text`, as far as it can be played.
 * @param {number} minLength
 */
function renderGhostSection(text, path, minLength) {
  const letters = splitLetters(text);
  const position = path[letters.length - 1];
  if (!position)
    return renderParagraph(
      t("It starts no word of %(length)s letters or more, so it cannot be played.", {
        length: minLength,
      }),
    );
  const earlierWord = path.slice(0, -1).find((earlier) => earlier.isWord);
  const bestMoves = position.moves.filter((move) => position.bestMoves.includes(move.fragment));
  return [
    renderParagraph(renderOutcome(position)),
    bestMoves.length > 0 &&
      renderParagraph(
        t("Best moves:"),
        " ",
        joinContent(
          bestMoves.map((move) => renderMoveLink(move, move.fragment)),
          " ",
        ),
      ),
    renderParagraph(
      t("Letter by letter:"),
      " ",
      path.map((move, index) => renderMoveLink(move, letters[index])),
      h("small", { class: "wl-muted" }, " ", t("✓ wins for whoever plays it")),
    ),
    earlierWord &&
      renderParagraph(
        translateRich("Play would end earlier, at %(word)s.", {
          word: renderWordLink(earlierWord.fragment),
        }),
      ),
  ];
}
