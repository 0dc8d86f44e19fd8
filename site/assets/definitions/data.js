/** Loads definitions lazily, one shard at a time. */
import { decodeText } from "../lib/letter-codec.js";
import { getInputSpelling, loadSpellings } from "../lib/spelling.js";
import { loadIndex, loadShard } from "../lib/store.js";

/**
 * @typedef {object} Sense
 * @property {string} base The base form that is defined.
 * @property {string | null} partOfSpeech
 * @property {string} text
 * @property {string} [spelling] The spelling that has this sense, if the page displays another.
 * @property {string} [baseSpelling]
 */

/**
 * @typedef {object} DefinitionShard
 * @property {[string, string | null, string, string?, string?][]} senses The fields of a `Sense`.
 * @property {Record<string, number[]>} words For each word, indexes into `senses`.
 */

/**
 * Return the senses of `word`, most frequent first. If the user entered a specific spelling, return
 * only the senses that it can have, as the CLI does. Unaccented input matches every spelling.
 * @param {string} word Already folded.
 * @returns {Promise<Sense[]>}
 */
export async function loadSenses(word) {
  /** @type {DefinitionShard | undefined} */
  const shard = await loadShard("meanings", word);
  if (!shard || !Object.hasOwn(shard.words, word)) return [];
  const senses = shard.words[word].map((index) => {
    const [base, partOfSpeech, text, spelling, baseSpelling] = shard.senses[index];
    return { base, partOfSpeech, text, spelling, baseSpelling };
  });
  if (!senses.some((sense) => sense.spelling)) return senses;

  const spellings = await loadSpellings(word);
  const input = getInputSpelling(word);
  const isInput = (spelling = "") =>
    input !== decodeText(word) && spelling?.toLowerCase() === input;
  const otherSpellings = spellings.some(isInput)
    ? spellings.filter((spelling) => !isInput(spelling))
    : null;
  const matchingSenses = senses.filter(({ spelling = "" }) =>
    otherSpellings ? !otherSpellings.includes(spelling) : isInput(spelling),
  );
  return (otherSpellings || matchingSenses.length ? matchingSenses : senses).map((sense) =>
    sense.spelling === spellings[0] ? { ...sense, spelling: undefined } : sense,
  );
}

/**
 * Return the URL of `spelling` in the external dictionary, or undefined if none is configured.
 * @param {string} spelling
 */
export async function buildDictionaryUrl(spelling) {
  const { dictionary } = await loadIndex();
  return dictionary?.replaceAll("{word}", encodeURIComponent(spelling));
}
