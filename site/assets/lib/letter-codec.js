/**
 * Converts between ordinary text and the encoding in which each letter is one character.
 *
 * If any letter has several characters, as Welsh ll does, the letter at index i of the alphabet is
 * encoded as U+E000 + i, and the data files and the game logic use only those codes. Otherwise every
 * conversion is the identity. Decoding is idempotent and safe on any string, so it is applied at the
 * outputs: dom.js, i18n.js, url-state.js, query-link.js, save-store.js and link-token.js.
 * `foldText` encodes the input. tests/cases/letters.json tests this, Python and SQL alike.
 */

const FIRST_CODE = 0xe000;

/** Forces a boundary between two letters that the longest match would join. */
export const SEPARATOR = "|";

/** @param {string} text */
const escapeRegExp = (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");

export class LetterCodec {
  /** @type {Map<string, string[]>} The letters of each multi-character key of the longest match. */
  #lettersByKey = new Map();
  #tokenPattern;
  #codeRunPattern;
  #codesByLetter;

  /**
   * @param {string[]} letters In the alphabet's order.
   * @param {string[]} boundaries Entries such as "dan|gos", which override the longest match.
   */
  constructor(letters, boundaries) {
    this.letters = letters;
    this.#codesByLetter = new Map(
      letters.map((letter, index) => [letter, String.fromCharCode(FIRST_CODE + index)]),
    );
    this.#codeRunPattern = new RegExp(`[${[...this.#codesByLetter.values()].join("")}]+`, "g");
    for (const letter of letters.filter((letter) => [...letter].length > 1))
      this.#lettersByKey.set(letter, [letter]);
    // The parts of a boundary entry are split by the letters alone.
    this.#tokenPattern = this.#compileTokenPattern();
    const boundaryLetters = boundaries.map((entry) => this.split(entry));
    for (const parts of boundaryLetters) this.#lettersByKey.set(parts.join(""), parts);
    this.#tokenPattern = this.#compileTokenPattern();
  }

  /** Return a pattern that matches the longest key at a position, or else one character. */
  #compileTokenPattern() {
    const keys = [...this.#lettersByKey.keys()].sort((a, b) => b.length - a.length);
    return new RegExp([...keys.map(escapeRegExp), `[^${SEPARATOR}]`].join("|"), "gu");
  }

  /**
   * Return the letters of `text`. Any other character is an item of its own.
   * @param {string} text Already folded.
   */
  split(text) {
    const tokens = text.match(this.#tokenPattern) ?? [];
    return tokens.flatMap((token) => this.#lettersByKey.get(token) ?? token);
  }

  /**
   * Return the text of `letters`, with a separator only where `split` would misread it.
   * @param {string[]} letters
   */
  join(letters) {
    const isUnambiguous = (/** @type {string[]} */ segment) =>
      this.split(segment.join("")).every((letter, index) => letter === segment[index]);
    const segments = [];
    for (let start = 0, end; start < letters.length; start = end) {
      end = letters.length;
      while (end > start + 1 && !isUnambiguous(letters.slice(start, end))) end--;
      segments.push(letters.slice(start, end).join(""));
    }
    return segments.join(SEPARATOR);
  }

  /**
   * Return the codes of `text`. Characters that are not letters are unchanged.
   * @param {string} text Already folded.
   */
  encode(text) {
    return this.split(text)
      .map((letter) => this.#codesByLetter.get(letter) ?? letter)
      .join("");
  }

  /** @param {string} text Any string. Each run of codes is replaced with its letters. */
  decode(text) {
    return text.replace(this.#codeRunPattern, (codes) =>
      this.join([...codes].map((code) => this.letters[code.charCodeAt(0) - FIRST_CODE])),
    );
  }

  /**
   * Return the other encoded prefixes that a word can have if its text starts with `text`. They
   * arise if `text` ends inside a key: "llaet" is also the start of ll, a, e, th.
   * @param {string} text Already folded.
   */
  listAlternativePrefixes(text) {
    const encodedText = this.encode(text);
    const prefixes = new Set();
    for (const key of this.#lettersByKey.keys()) {
      for (let overlap = 1; overlap < key.length; overlap++) {
        if (text.endsWith(key.slice(0, overlap)))
          prefixes.add(this.encode(text + key.slice(overlap)));
      }
    }
    return /** @type {string[]} */ ([...prefixes]).filter(
      (prefix) => !prefix.startsWith(encodedText),
    );
  }
}

/** @typedef {{letterTexts?: string[] | null, boundaries?: string[]}} AlphabetDefinition */

/** @type {AlphabetDefinition | undefined} */
let activeDefinition;
/** @type {LetterCodec | undefined} Undefined if every letter is one character. */
let activeCodec;

/**
 * Select the alphabet that the functions below use. store.js calls this with each index it loads.
 * @param {AlphabetDefinition} definition
 */
export function setActiveAlphabet(definition) {
  if (definition === activeDefinition) return;
  const { letterTexts, boundaries = [] } = (activeDefinition = definition);
  activeCodec = letterTexts ? new LetterCodec(letterTexts, boundaries) : undefined;
}

/** Return the active alphabet's letters that have several characters, as text. */
export const listMultiCharacterLetters = () =>
  activeCodec?.letters.filter((letter) => [...letter].length > 1) ?? [];

/** @param {string} text Already folded. */
export const encodeText = (text) => activeCodec?.encode(text) ?? text;

/** @param {string} text */
export const decodeText = (text) => activeCodec?.decode(text) ?? text;

/**
 * Return the text of each letter of the encoded `word`.
 * @param {string} word
 */
export const decodeLetters = (word) => [...word].map(decodeText);

/**
 * Return the letters of the encoded `word` as text, with spaces if a letter can have several
 * characters.
 * @param {string} word
 */
export const formatLetters = (word) => decodeLetters(word).join(activeCodec ? " " : "");

/** @param {string} text Already folded. See `LetterCodec.listAlternativePrefixes`. */
export const listAlternativePrefixes = (text) => activeCodec?.listAlternativePrefixes(text) ?? [];
