/**
 * Saved games in localStorage. Each game has its own key, so that none overwrites another. Words are
 * stored as ordinary text, because letter codes change if a rebuild edits the alphabet.
 */
import { decodeText, encodeText } from "../lib/letter-codec.js";

/**
 * All properties but `key` are stored under these names: renaming one needs a migration.
 * @template Game
 * @typedef {object} Save
 * @property {string} key The localStorage key.
 * @property {Game} value The current state.
 * @property {Game[]} past The undo stack: the state before each human player's move.
 * @property {number} savedAt A strictly increasing timestamp, by which a tab detects another's write.
 * @property {boolean} isClosed Whether the player abandoned the game, or left it after its end.
 */

const MAX_CLOSED_SAVES = 20;

/**
 * Return the result of `operation`, or undefined if it throws.
 * @template T
 * @param {() => T} operation Throws if storage is full or disabled, or an entry is malformed.
 */
function tryStorage(operation) {
  try {
    return operation();
  } catch {
    return undefined;
  }
}

/**
 * Return a copy of the JSON `value` in which the letters of `wordFields` are encoded.
 * @param {any} value
 * @param {string[]} wordFields The names, at any depth, of the properties that hold words or letters.
 *   The keys of `notes`, which are the notepad's letters, are always encoded.
 * @param {string} fieldName The name of the property that holds `value`.
 * @returns {any}
 */
export function encodeWordFields(value, wordFields, fieldName = "") {
  if (typeof value === "string") return wordFields.includes(fieldName) ? encodeText(value) : value;
  if (Array.isArray(value))
    return value.map((item) => encodeWordFields(item, wordFields, fieldName));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) =>
      fieldName === "notes"
        ? [encodeText(name), item]
        : [name, encodeWordFields(item, wordFields, name)],
    ),
  );
}

/** @template Game */
export class SaveStore {
  /**
   * @param {string} keyPrefix
   * @param {(stored: any) => Game} migrate Converts a state saved by any release or site build.
   *   It must apply `encodeWordFields`.
   * @param {Pick<Window, "localStorage" | "sessionStorage">} browser
   */
  constructor(keyPrefix, migrate, browser) {
    this.keyPrefix = keyPrefix;
    this.migrate = migrate;
    this.browser = browser;
  }

  /** Return the storage key for `id`, which is random by default. */
  buildKey(id = Math.random().toString(36).slice(2)) {
    return `${this.keyPrefix} ${id}`;
  }

  /**
   * @param {string} key
   * @returns {Save<Game> | undefined} The migrated save; undefined if it is missing or unreadable.
   */
  read(key) {
    return tryStorage(() => {
      const stored = JSON.parse(this.browser.localStorage.getItem(key) ?? "{}");
      const { value, past = [], savedAt = 0, isClosed = false } = stored;
      const states = value && { value: this.migrate(value), past: past.map(this.migrate) };
      return states && { key, ...states, savedAt, isClosed };
    });
  }

  /** Return every readable save, newest first. */
  readAll() {
    return (tryStorage(() => Object.keys(this.browser.localStorage)) ?? [])
      .filter((key) => key.startsWith(this.keyPrefix))
      .flatMap((key) => this.read(key) ?? [])
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  /**
   * Store `save`, and evict the oldest closed saves beyond `MAX_CLOSED_SAVES`.
   * @param {Save<Game>} save
   * @returns {boolean} Whether the write succeeded.
   */
  write({ key, ...save }) {
    const writeAndEvict = () => {
      const { localStorage } = this.browser;
      localStorage.setItem(key, decodeText(JSON.stringify(save)));
      const closedSaves = save.isClosed ? this.readAll().filter(({ isClosed }) => isClosed) : [];
      for (const evicted of closedSaves.slice(MAX_CLOSED_SAVES))
        localStorage.removeItem(evicted.key);
      return true;
    };
    return tryStorage(writeAndEvict) ?? false;
  }

  /** The key of the game that this tab has open, stored in sessionStorage. */
  get activeKey() {
    return tryStorage(() => this.browser.sessionStorage.getItem(this.keyPrefix)) ?? "";
  }

  set activeKey(key) {
    tryStorage(() => this.browser.sessionStorage.setItem(this.keyPrefix, key));
  }
}
