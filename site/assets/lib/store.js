/**
 * Fetches the site's data files, as written by browser_data.py. Each file is named by its content
 * hash, and the index maps logical names, such as "words/17", to those hashes.
 */
import { t } from "./i18n.js";
import { setActiveAlphabet } from "./letter-codec.js";
import { compareCodePoints, listSubstrings, sortLetters } from "./text.js";
import { fetchPublishedVersion, PAGE_VERSION, reloadPage } from "./version.js";
import { unpackWords } from "./words.js";

/** @import { Vocabulary, Word } from "./words.js" */
/** @import { Rules } from "../ghost/rules.js" */

/**
 * @typedef {object} Index
 * @property {string} alphabet Encoded, like every word and key in the data files: see letter-codec.js.
 * @property {string[] | null} letterTexts The text of each letter; null if each is one character.
 * @property {string[]} boundaries Entries such as "dan|gos", which override the longest match.
 * @property {Record<string, string>} folds Maps a character to the text that it counts as.
 * @property {string[]} accents The folded characters that occur in spellings, most frequent first.
 * @property {Vocabulary[]} vocabularies Smallest first.
 * @property {string[]} words The first key of each shard of words.
 * @property {string[]} spellings The first key of each shard of spellings.
 * @property {string[]} nonWords The first key of each shard of rejected entries.
 * @property {string[]} explanations The rejection reasons, which those shards refer to by index.
 * @property {string[]} letters The first key (sorted letters) of each shard of anagram classes.
 * @property {string[]} meanings The first key of each shard of definitions.
 * @property {string[]} fairness The first key of each shard of words that are inflected or not fair.
 * @property {string | null} dictionary A URL template that contains {word}.
 * @property {Record<string, string>} files The content hash of each file, by logical name.
 * @property {GhostIndex} ghost
 * @property {{vocabulary: Vocabulary, shapes: Shape[]}} sets
 * @property {JottoIndex} jotto
 */

/**
 * @typedef {object} JottoIndex
 * @property {number} length
 * @property {import("./words.js").Secrets} targets The words that the strategy is planned for.
 * @property {Vocabulary | null} fairVocabulary Set if the custom targets are that one's fair words.
 * @property {number} targetCount
 * @property {number[]} weights The probability of each tree of the mixture, if there is one.
 * @property {string[]} secrets The first key of each shard of the mixture's statistics by target.
 */

/**
 * @typedef {object} GhostIndex
 * @property {number} minLength The default.
 * @property {Rules[]} ruleSets
 * @property {string[]} prefixes The frequent fragments of classic Ghost, which have label files.
 * @property {string[]} substrings The same for the other variants.
 * @property {string[]} firstKeys The first key of each shard of the substring index.
 */

/**
 * @typedef {object} Shape
 * @property {string} name
 * @property {number} letters The number of letters in a set.
 * @property {number} shortest The minimum word length.
 * @property {number} longest The maximum word length.
 * @property {number} listedLetters Less than `letters` if the list has only smaller sets.
 * @property {boolean} isSample
 * @property {boolean} isPangram
 * @property {boolean} isQuickToRead Whether `shape_sets` has all its sets, and is cheap to scan.
 */

/**
 * The results for the words that have the same letters.
 * @typedef {object} AnagramClass
 * @property {string[]} [anagrams]
 * @property {string[][]} [games] The Jotto strategy's guesses; each list ends with its target.
 * @property {{shape: number, count: number, examples: string[][]}[]} [sets]
 */

/**
 * The precomputed Ghost labels of a fragment and its neighbours. The site's ghost.py has the format.
 * @typedef {object} LabelFile
 * @property {[text: string, tierCode: number, frequencyRank: number][]} endings
 * @property {Record<string, [string, number, number, number, ...number[]][]>} labels
 */

export const SITE_ROOT = new URL("../../../", import.meta.url);

/** A page declares the hash in its HTML, and passes it to a worker as the worker's query string. */
let indexHash = PAGE_VERSION?.indexHash ?? globalThis.location?.search.slice(1);
export const getIndexHash = () => indexHash;

/** @type {(() => void)[]} */
const indexListeners = [];
/** @type {Promise<void> | undefined} */
let pendingRefresh;
/** @type {Map<string, Promise<any>>} */
const responseCache = new Map();

/**
 * Fetch JSON and cache it by URL. A failure is not cached, so the next call retries.
 * @template T
 * @param {URL} url
 * @param {(json: any) => T} [convert] Applied once, before the value is cached.
 * @returns {Promise<T>}
 */
export function fetchJson(url, convert = (json) => json) {
  const promise =
    responseCache.get(url.href) ??
    fetch(url)
      .then((response) => (response.ok ? response.json() : Promise.reject(response.status)))
      .then(convert)
      .catch((cause) => {
        responseCache.delete(url.href);
        throw new Error(t("a data file did not load"), { cause });
      });
  responseCache.set(url.href, promise);
  return promise;
}

/**
 * Return the URL of a data file. data_files.py applies the same rule when it writes one.
 * @param {string} name
 * @param {string} hash
 */
const buildDataUrl = (name, hash) =>
  new URL(`wordlore/data/${name.replace(/\/\d+$/, "")}/${hash}.json`, SITE_ROOT);

/**
 * @param {string} hash
 * @returns {Promise<Index>}
 */
const fetchIndex = (hash) => fetchJson(buildDataUrl("index", hash));

/**
 * Serialise the parts of `index` that an interactive page reads only once, when it starts.
 * @param {Index} index
 */
const serialiseSettings = ({
  alphabet,
  letterTexts,
  boundaries,
  vocabularies,
  ghost,
  jotto,
  sets,
}) =>
  JSON.stringify([
    [alphabet, letterTexts, boundaries, vocabularies, sets],
    [ghost.minLength, ghost.ruleSets],
    [jotto.length, jotto.targets, jotto.weights.length > 0],
  ]);

/**
 * Switch to the index that the server has now. Reload the page instead if the running code cannot
 * use that index: the scripts have changed, or an interactive page started with other settings.
 */
async function switchToPublishedIndex() {
  const version = await fetchPublishedVersion();
  if (!version) return;
  if (version.scriptsHash !== PAGE_VERSION?.scriptsHash) return reloadPage();
  if (version.indexHash === indexHash) return;
  const oldIndex = await responseCache.get(buildDataUrl("index", indexHash).href)?.catch(() => {});
  const newIndex = await fetchIndex(version.indexHash);
  const hasNewSettings = oldIndex && serialiseSettings(oldIndex) !== serialiseSettings(newIndex);
  if (hasNewSettings && document.querySelector(".wl-app")) return reloadPage();
  indexHash = version.indexHash;
  for (const listener of indexListeners) listener();
}

/** @param {() => void} listener Called when a new index is in use, to invalidate derived caches. */
export const onIndexChange = (listener) => indexListeners.push(listener);

/**
 * Return the result of `callback`. A rebuild deletes the files that it replaces, so if `callback`
 * fails, check for a new index and, if there is one, call it once more.
 * @template T
 * @param {() => Promise<T>} callback
 */
export async function retryAfterRebuild(callback) {
  const initialHash = indexHash;
  try {
    return await callback();
  } catch (error) {
    if (indexHash === initialHash)
      await (pendingRefresh ??= switchToPublishedIndex().finally(
        () => (pendingRefresh = undefined),
      ));
    if (indexHash === initialHash) throw error;
    return callback();
  }
}

/**
 * Call `callback` with the index, and again with the new one if a rebuild makes it fail. Shard
 * numbers are valid for one index only, so `callback` must both compute and load them.
 * @template T
 * @param {(index: Index) => T | Promise<T>} callback
 * @returns {Promise<T>}
 */
export const withIndex = (callback) =>
  retryAfterRebuild(async () => {
    const index = await fetchIndex(indexHash);
    setActiveAlphabet(index);
    return callback(index);
  });

export const loadIndex = () => withIndex((index) => index);

/**
 * Fetch the file that `index` lists under `name`. Call this inside `withIndex`.
 * @template T
 * @param {Index} index
 * @param {string} name
 * @param {(json: any) => T} [convert]
 * @returns {Promise<T>}
 */
export const loadIndexedFile = (index, name, convert) =>
  fetchJson(buildDataUrl(name, index.files[name]), convert);

/**
 * Fetch a file whose `name` does not depend on the index. For a shard, use `withIndex`.
 * @template T
 * @param {string} name
 * @param {(json: any) => T} [convert]
 * @returns {Promise<T>}
 */
export const loadData = (name, convert) =>
  withIndex((index) => loadIndexedFile(index, name, convert));

/**
 * Return the index of the shard whose key range includes `key`.
 * @param {string[]} firstKeys The first key of each shard.
 * @param {string} key
 */
export function findShardIndex(firstKeys, key) {
  const shardIndex = firstKeys.findLastIndex((firstKey) => compareCodePoints(firstKey, key) <= 0);
  return Math.max(0, shardIndex);
}

/**
 * Fetch the shard of `kind` whose key range includes `key`. Return undefined if there are no shards.
 * @param {"spellings" | "nonWords" | "fairness" | "letters" | "meanings"} kind
 * @param {string} key
 * @returns {Promise<any>}
 */
export const loadShard = (kind, key) =>
  withIndex((index) =>
    index[kind].length
      ? loadIndexedFile(index, `${kind}/${findShardIndex(index[kind], key)}`)
      : undefined,
  );

/**
 * Return the value stored under `key` in the shards of `kind`, or undefined.
 * @param {"spellings" | "nonWords" | "fairness" | "letters"} kind
 * @param {string} key
 */
export async function loadShardValue(kind, key) {
  const shard = await loadShard(kind, key);
  return shard && Object.hasOwn(shard, key) ? shard[key] : undefined;
}

/**
 * @param {string} word
 * @returns {Promise<AnagramClass>}
 */
export const loadAnagramClass = async (word) =>
  (await loadShardValue("letters", sortLetters(word))) ?? {};

/**
 * @param {Index} index
 * @param {number} shardIndex
 */
const loadWordShard = (index, shardIndex) =>
  loadIndexedFile(index, `words/${shardIndex}`, unpackWords);

/**
 * Return the words that start with `prefix`, in sorted order, from at most `maxShards` shards.
 * @param {string} prefix
 */
export const loadWordsWithPrefix = (prefix, maxShards = Infinity) =>
  withIndex(async (index) => {
    const first = findShardIndex(index.words, prefix);
    const shardIndexes = [first];
    while (
      shardIndexes.length < maxShards &&
      index.words[first + shardIndexes.length]?.startsWith(prefix)
    ) {
      shardIndexes.push(first + shardIndexes.length);
    }
    const shards = await Promise.all(
      shardIndexes.map((shardIndex) => loadWordShard(index, shardIndex)),
    );
    return shards.flatMap((shard) => shard.filter((word) => word.text.startsWith(prefix)));
  });

/**
 * Return the words that start with `prefix` in its first and last shards, and only the most
 * frequent words of the shards between. A one-letter prefix thus costs no more than a long one.
 * @param {string} prefix
 */
export const loadPrefixSuggestions = (prefix) =>
  withIndex(async (index) => {
    if (!index.words.length) return [];
    const first = findShardIndex(index.words, prefix);
    const last = findShardIndex(index.words, `${prefix}\u{10ffff}`);
    const [firstShard, highlights, lastShard] = await Promise.all([
      loadWordShard(index, first),
      last - first > 1
        ? loadIndexedFile(index, "highlights", (shards) => shards.map(unpackWords))
        : [],
      last > first ? loadWordShard(index, last) : [],
    ]);
    /** @type {Word[]} */
    const words = [...firstShard, ...highlights.slice(first + 1, last).flat(), ...lastShard];
    return words.filter((word) => word.text.startsWith(prefix));
  });

/**
 * Return the word `text`, or undefined if it is not in the list.
 * @param {string} text
 */
export async function findWord(text) {
  return (await loadWordsWithPrefix(text, 1)).find((word) => word.text === text);
}

/**
 * Return the label file of `fragment`, or undefined if it is too infrequent to have one.
 * @param {"prefixes" | "substrings"} kind
 * @param {string} fragment
 * @returns {Promise<LabelFile | undefined>}
 */
export const loadFragmentLabels = (kind, fragment) =>
  withIndex((index) => {
    const fileIndex = index.ghost[kind].indexOf(fragment);
    return fileIndex < 0 ? undefined : loadIndexedFile(index, `${kind}/${fileIndex}`);
  });

/**
 * Return the words that contain `fragment`. The substring index has them under the shortest
 * infrequent substring of `fragment`; if it has none, every word is loaded.
 * @param {string} fragment
 * @returns {Promise<Word[]>}
 */
export const loadWordsContaining = (fragment) =>
  withIndex(async (index) => {
    const { substrings, firstKeys } = index.ghost;
    const key =
      firstKeys.length > 0 &&
      listSubstrings(fragment).find((substring) => !substrings.includes(substring));
    const words = await (key
      ? loadIndexedFile(index, `containing/${findShardIndex(firstKeys, key)}`, unpackWords)
      : loadWordsWithPrefix(""));
    return words.filter((word) => word.text.includes(fragment));
  });

/**
 * @param {number} shapeIndex
 * @returns {Promise<import("../sets/classes.js").ShapeFile>}
 */
export const loadShapeFile = (shapeIndex) => loadData(`sets/${shapeIndex}`);

/** @returns {Promise<Word[]>} Every word of Jotto's length, most frequent first. */
export const loadJottoWords = () => loadData("jotto-words", unpackWords);

/**
 * Return the strategy's nodes, keyed by the scores so far, such as "2,0".
 * @returns {Promise<Map<string, {guess: string, targetsLeft: number}>>}
 */
export const loadJottoTree = () =>
  loadData(
    "jotto-tree",
    (/** @type {[number[], string, number][]} */ rows) =>
      new Map(rows.map(([scores, guess, targetsLeft]) => [scores.join(), { guess, targetsLeft }])),
  );
