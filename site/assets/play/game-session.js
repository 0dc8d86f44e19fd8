/** The game that one tab has open: moves, undo, and synchronisation with other tabs. No DOM. */

/** @import { Save, SaveStore } from "./save-store.js" */

/** @template Game */
export class GameSession {
  /** @type {Save<Game> | undefined} The open game; undefined between games. */
  save;
  /** @type {Game | undefined} The game that was open last. The setup form defaults to its options. */
  previousGame;
  /** Whether the last change was written to storage. */
  isPersisted = true;
  /** @type {(isSameTurn: boolean) => void} Called whenever `save` is replaced. */
  onChange = () => {};
  /** @type {{baseSave: Save<Game>, promise: Promise<void>} | undefined} */
  #pendingMove;

  /**
   * @param {SaveStore<Game>} store
   * @param {(previous: Game, current: Game) => Game | undefined} getUndoState Returns the state
   *   after undoing the move from `previous` to `current`, or undefined if the move is final.
   */
  constructor(store, getUndoState = (previous) => previous) {
    this.store = store;
    this.getUndoState = getUndoState;
  }

  /**
   * Make `save` the tab's game, or return to the setup form if it is undefined.
   * @param {Save<Game> | undefined} save
   */
  open(save, isSameTurn = false) {
    this.previousGame = this.save?.value ?? this.previousGame ?? this.store.readAll()[0]?.value;
    this.save = save;
    this.store.activeKey = save?.key ?? "";
    this.onChange(isSameTurn);
  }

  /**
   * Of the saves that match `predicate`, open this tab's, or else the newest that is not closed.
   * @param {(save: Save<Game>) => boolean} predicate
   */
  resume(predicate = () => true) {
    const matches = this.store.readAll().filter(predicate);
    const activeSave = matches.find((save) => save.key === this.store.activeKey);
    this.open(activeSave ?? matches.find((save) => !save.isClosed));
  }

  /**
   * Save `game` under `key` and open it. If `key` already has a game, open that one instead.
   * @param {Game} game
   */
  start(game, key = this.store.buildKey()) {
    const newSave = { key, value: game, past: [], savedAt: 0, isClosed: false };
    this.open(this.store.read(key) ?? this.#persist(newSave));
  }

  /**
   * Apply a human player's move and add an undo step. A move requested while another is pending is
   * dropped.
   * @param {(game: Game) => Game | Promise<Game>} transition
   */
  async applyMove(transition) {
    const baseSave = this.save;
    if (!baseSave) return;
    const commitMove = async () =>
      this.#commit(baseSave, {
        value: await transition(baseSave.value),
        past: [...baseSave.past, baseSave.value],
      });
    if (this.#pendingMove?.baseSave !== baseSave) {
      this.#pendingMove = { baseSave, promise: commitMove() };
    }
    await this.#pendingMove.promise.finally(() => {
      if (this.#pendingMove?.baseSave === baseSave) this.#pendingMove = undefined;
    });
  }

  /**
   * Apply a change that adds no undo step, such as a computer's move or a notepad mark.
   * @param {(game: Game) => Game | Promise<Game>} transition
   */
  async amend(transition, isSameTurn = false) {
    const baseSave = this.save;
    if (baseSave) this.#commit(baseSave, { value: await transition(baseSave.value) }, isSameTurn);
  }

  /** The state that `undo` would restore; undefined if there is no move to undo, or it is final. */
  get undoState() {
    const previous = this.save?.past.at(-1);
    return this.save && previous && this.getUndoState(previous, this.save.value);
  }

  undo() {
    const { save, undoState } = this;
    if (save && undoState) this.#commit(save, { value: undoState, past: save.past.slice(0, -1) });
  }

  /**
   * Return to the setup form.
   * @param {boolean} isClosed Whether to mark the game as closed. Otherwise it stays resumable.
   */
  exit(isClosed) {
    if (isClosed && this.save && !this.#readNewerSave()) this.#persist({ ...this.save, isClosed });
    this.open(undefined);
  }

  /** Reload the open game if another tab has changed it. */
  sync() {
    const newerSave = this.#readNewerSave();
    if (newerSave) this.open(newerSave);
  }

  #readNewerSave() {
    const stored = this.save && this.store.read(this.save.key);
    return stored && stored.savedAt > (this.save?.savedAt ?? 0) ? stored : undefined;
  }

  /**
   * Apply `changes` with optimistic concurrency control: discard them if this tab or another has
   * changed the game since `baseSave`.
   * @param {Save<Game>} baseSave
   * @param {Partial<Save<Game>>} changes
   */
  #commit(baseSave, changes, isSameTurn = false) {
    this.sync();
    if (this.save !== baseSave) return;
    this.open(this.#persist({ ...baseSave, ...changes, isClosed: false }), isSameTurn);
  }

  /**
   * Write `save` with a later `savedAt`, and return what was written.
   * @param {Save<Game>} save
   */
  #persist(save) {
    const timestamped = { ...save, savedAt: Math.max(Date.now(), save.savedAt + 1) };
    this.isPersisted = this.store.write(timestamped);
    return timestamped;
  }
}
