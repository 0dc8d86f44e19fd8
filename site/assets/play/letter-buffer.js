/** Assembles key presses into letters, so that a player can type both l and ll. No DOM. */
import { SEPARATOR } from "../lib/letter-codec.js";

/** How long an incomplete multi-character letter waits for its next character. */
export const LETTER_TIMEOUT_MS = 1000;

export class LetterBuffer {
  /** The characters that have been typed and not yet emitted. */
  text = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {string[]} longLetters The letters that have several characters.
   * @param {(letter: string) => void} onLetter Receives one of `longLetters`, or one character.
   * @param {() => void} onChange Called whenever `text` may have changed.
   */
  constructor(longLetters, onLetter, onChange) {
    this.longLetters = longLetters.toSorted((a, b) => b.length - a.length);
    this.onLetter = onLetter;
    this.onChange = onChange;
  }

  /**
   * Append `characters`, and emit the first letter unless more input could extend it.
   * @param {string} characters `SEPARATOR` ends the pending letter at once.
   */
  push(characters) {
    clearTimeout(this.#timer);
    const text = (this.text += characters);
    if (!text) return this.onChange();
    if (this.longLetters.some((letter) => letter !== text && letter.startsWith(text))) {
      this.#timer = setTimeout(() => this.push(SEPARATOR), LETTER_TIMEOUT_MS);
      return this.onChange();
    }
    const letter = this.longLetters.find((other) => text.startsWith(other)) ?? [...text][0];
    this.text = text.slice(letter.length);
    if (this.text.startsWith(SEPARATOR)) this.text = this.text.slice(1);
    // Emit the remainder in a later task, when the move that `onLetter` starts has been applied.
    if (this.text) this.#timer = setTimeout(() => this.push(""));
    this.onChange();
    return this.onLetter(letter);
  }

  clear() {
    this.text = "";
    this.push("");
  }
}
