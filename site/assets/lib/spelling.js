/**
 * Maps between words (eleve) and their spellings (élève).
 * Pass user input through `parseWordInput`, and display a complete word with `renderSpelling`.
 */
import { translateDynamic } from "./i18n.js";
import { decodeText } from "./letter-codec.js";
import { loadIndex, loadShardValue, onIndexChange } from "./store.js";
import { foldText } from "./text.js";

/** @type {Map<string, string[]>} */
const spellingCache = new Map();
onIndexChange(() => spellingCache.clear());

/** @type {Map<string, string>} For each word, the user's last input on this page, in lower case. */
const inputSpellings = new Map();

/**
 * Return `text` folded to a word. If `text` is a spelling of that word, it is preferred from now on.
 * @param {string} text
 * @param {Record<string, string>} folds
 */
export function parseWordInput(text, folds) {
  const word = foldText(text, folds);
  const lowerCase = text.trim().normalize("NFC").toLowerCase();
  // toLowerCase is wrong for some languages: in Turkish, I becomes ı.
  inputSpellings.set(word, foldText(lowerCase, folds) === word ? lowerCase : decodeText(word));
  return word;
}

/**
 * Return the spelling in which the user last entered `word`, or else the text of `word`.
 * @param {string} word
 */
export const getInputSpelling = (word) => inputSpellings.get(word) ?? decodeText(word);

/**
 * @param {string} word
 * @param {string[]} spellings
 */
function sortInputSpellingFirst(word, spellings) {
  const isInput = (/** @type {string} */ spelling) =>
    Number(spelling.toLowerCase() === inputSpellings.get(word));
  return spellings.toSorted((a, b) => isInput(b) - isInput(a));
}

/**
 * Return the spellings of `word`: the one that the user entered, then the rest by descending
 * frequency. Return only its text if it is not in the list.
 * @param {string} word
 * @returns {Promise<string[]>}
 */
export async function loadSpellings(word) {
  const spellings = spellingCache.get(word) ??
    (await loadShardValue("spellings", word)) ?? [decodeText(word)];
  spellingCache.set(word, spellings);
  return sortInputSpellingFirst(word, spellings);
}

/**
 * Return a text node that holds `word`, and is updated to its first spelling if that loads.
 * @param {string} word
 */
export function renderSpelling(word) {
  const [initialText] = sortInputSpellingFirst(word, spellingCache.get(word) ?? [decodeText(word)]);
  const node = document.createTextNode(initialText);
  loadSpellings(word).then(
    ([spelling]) => (node.data = spelling),
    () => {},
  );
  return node;
}

/**
 * Return why the entry `text` was rejected, such as "it is banned". Return undefined if it is a
 * word, or was in no input file.
 * @param {string} text Already folded.
 * @returns {Promise<string | undefined>}
 */
export async function loadRejectionReason(text) {
  const reasonIndex = await loadShardValue("nonWords", text);
  const reason = (await loadIndex()).explanations[reasonIndex];
  return reason && translateDynamic(reason);
}
