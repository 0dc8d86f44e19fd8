/** Runs the Sets page's searches off the main thread. It posts the rows first, then the count. */
import { loadIndex, loadShapeFile } from "../lib/store.js";
import { compareCodePoints, sortLetters, splitLetters } from "../lib/text.js";
import { filterOffensive, isInVocabulary } from "../lib/words.js";
import { decodeClasses } from "./classes.js";
import { FilteredSets } from "./filtered-sets.js";
import { BudgetExceededError } from "./search.js";

/** @import { ShapeFile, WordClass } from "./classes.js" */
/** @import { Filter } from "./filtered-sets.js" */

/** @typedef {{shapeIndex: number, filter: Filter, page: number, pageSize: number}} SearchRequest */
/** @typedef {{anagrams: {text: string, spelling: string}[][], unused: string[], tier: number}} Row */
/**
 * @typedef {object} SearchResponse
 * @property {Row[]} rows The requested page, or the last page if that is out of range.
 * @property {number} offset The number of sets before `rows`.
 * @property {boolean} hasMore
 * @property {string[]} prefixes The filter's terms that were matched as prefixes.
 * @property {string[]} classKeys The sorted letters of each class in this page and earlier ones.
 * @property {number | null} [count] null if counting exceeds the budget; absent while pending.
 */

/** @type {SearchResponse} */
const BUDGET_EXCEEDED_RESPONSE = {
  rows: [],
  offset: 0,
  hasMore: false,
  prefixes: [],
  classKeys: [],
  count: null,
};

/** @type {WordClass[][]} By shape index. */
const classCache = [];

/**
 * @param {SearchRequest} request
 * @param {(response: SearchResponse) => void} postResponse
 */
async function handleRequest({ shapeIndex, filter, page, pageSize }, postResponse) {
  const [index, file] = await Promise.all([loadIndex(), loadShapeFile(shapeIndex)]);
  const { listedLetters: letters, shortest } = index.sets.shapes[shapeIndex];
  const matches = new FilteredSets(
    (classCache[shapeIndex] ??= decodeClasses(file, index.folds)),
    { letters, shortest },
    filter,
  );
  const sets = matches.findMostCommon(page * pageSize + 1);
  const offset = pageSize * Math.max(0, Math.min(page, Math.ceil(sets.length / pageSize)) - 1);
  const end = offset + pageSize;
  const usedClasses = new Set(sets.slice(0, end).flat());
  const response = {
    rows: sets.slice(offset, end).map((set) => createRow(set, matches, filter, index.alphabet)),
    offset,
    hasMore: sets.length > end,
    prefixes: matches.prefixes,
    classKeys: [...usedClasses].map(({ words }) => sortLetters(words[0].text)),
  };
  const precomputedCount = getPrecomputedCount(file, filter, matches);
  if (precomputedCount === undefined) postResponse(response);
  postResponse({ ...response, count: precomputedCount ?? matches.countSets() ?? null });
}

/**
 * Return the count from `file`, or undefined. The build precomputes it for filters with at most one
 * word or unused letter, which are the slowest to count.
 * @param {ShapeFile} file
 * @param {Filter} filter
 * @param {FilteredSets} matches
 */
function getPrecomputedCount({ counts, uses }, { words, unused, vocabulary }, matches) {
  if (!words.length) return counts[vocabulary]?.[unused.join("")];
  if (words.length > 1 || unused.length || !uses[vocabulary]) return undefined;
  return matches.seeds.reduce((sum, [wordClass]) => sum + uses[vocabulary][wordClass.id - 1], 0);
}

/**
 * Return the table row for `set`. Each class lists the words that match the filter, and then its
 * inoffensive words.
 * @param {WordClass[]} set
 * @param {FilteredSets} matches
 * @param {Filter} filter
 * @param {string} alphabet
 * @returns {Row}
 */
function createRow(set, matches, filter, alphabet) {
  const anagrams = set.map((wordClass) => {
    const words = wordClass.words.filter((word) => isInVocabulary(word, filter.vocabulary));
    const requestedWords = words.filter((word) =>
      filter.words.some((term) => matches.matchesTerm(word.text, term)),
    );
    return [...new Set([...filterOffensive(requestedWords), ...filterOffensive(words)])];
  });
  const usedLetters = anagrams.map(([word]) => word.text).join("");
  return {
    anagrams: anagrams.toSorted(([a], [b]) => compareCodePoints(a.text, b.text)),
    unused: splitLetters(alphabet).filter((letter) => !usedLetters.includes(letter)),
    tier: Math.max(...set.map(({ words }) => Math.min(...words.map((word) => word.tier)))),
  };
}

addEventListener("message", ({ data, ports: [port] }) =>
  handleRequest(data, (response) => port.postMessage(response)).catch((error) =>
    port.postMessage(error instanceof BudgetExceededError ? BUDGET_EXCEEDED_RESPONSE : error),
  ),
);
