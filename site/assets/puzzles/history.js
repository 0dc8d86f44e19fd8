/** Persists the player's attempts, keyed by date and kind. */
import { createAttempt } from "./attempt.js";

/** @import { SaveStore } from "../play/save-store.js" */
/** @import { Attempt } from "./attempt.js" */
/** @import { Calendar, Kind } from "./data.js" */

export class PuzzleHistory {
  /** @type {Map<string, Attempt>} By key, the attempts that could not be written to storage. */
  #unsavedAttempts = new Map();

  /**
   * @param {SaveStore<Attempt>} saves
   * @param {Calendar} calendar
   */
  constructor(saves, calendar) {
    this.saves = saves;
    this.calendar = calendar;
  }

  get isPersisted() {
    return this.#unsavedAttempts.size === 0;
  }

  /**
   * Return the stored attempt, or else a new one. Return undefined if there is no such puzzle.
   * @param {string} date
   * @param {Kind} kind
   */
  getAttempt(date, kind) {
    const key = this.saves.buildKey(`${date} ${kind}`);
    const storedAttempt = this.#unsavedAttempts.get(key) ?? this.saves.read(key)?.value;
    const puzzle = storedAttempt ? undefined : this.calendar(date, kind);
    return puzzle ? createAttempt({ date, puzzle }) : storedAttempt;
  }

  /**
   * @param {Attempt} attempt
   * @param {string} today Recorded as `begunOn` on the first save.
   */
  saveAttempt(attempt, today) {
    const key = this.saves.buildKey(`${attempt.date} ${attempt.puzzle.kind}`);
    const value = { ...attempt, begunOn: attempt.begunOn ?? today };
    // Never set `isClosed`: old closed saves are evicted, and the streak needs every attempt.
    const isSaved = this.saves.write({
      key,
      value,
      past: [],
      savedAt: Date.now(),
      isClosed: false,
    });
    if (isSaved) this.#unsavedAttempts.delete(key);
    else this.#unsavedAttempts.set(key, value);
  }

  listAttempts() {
    return [...this.saves.readAll().map((save) => save.value), ...this.#unsavedAttempts.values()];
  }
}
