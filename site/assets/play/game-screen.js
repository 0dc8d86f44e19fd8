/** The user interface that Ghost and Jotto share: status, errors, toolbar and saved games. */
import { h, replaceContent, runLatestTask } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { locale } from "../lib/messages.js";
import { SITE_ROOT } from "../lib/store.js";
import {
  renderAlert,
  renderButton,
  renderLoadingIndicator,
  renderPrimaryButton,
  renderRow,
} from "../lib/widgets.js";
import { REPEATABLE, suppressRepeat } from "./debounce.js";
import { renderConfirmButton } from "./dialog.js";
import { GameSession } from "./game-session.js";
import { encodeWordFields, SaveStore } from "./save-store.js";
import { bindShortcuts } from "./shortcuts.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Save } from "./save-store.js" */

/**
 * The regions of the screen, from top to bottom.
 * @typedef {object} View
 * @property {Content} [board]
 * @property {Content} [status] An ARIA live region.
 * @property {Content} [controls]
 * @property {Content} [quitButton] Replaces the default button that abandons the game.
 * @property {Content} [details]
 */

/**
 * What a game implements to run in a `GameScreen`.
 * @template Game
 * @typedef {object} GameDefinition
 * @property {string} name Part of the storage key.
 * @property {string[]} wordFields See `encodeWordFields`.
 * @property {(stored: any) => Game} migrate See `SaveStore`.
 * @property {(previous: Game, current: Game) => Game | undefined} [getUndoState] See `GameSession`.
 * @property {(game: Game) => boolean} isOver
 * @property {(game: Game) => Promise<Game> | undefined} playComputerTurn Returns undefined unless it
 *   is a computer's turn.
 * @property {(game: Game) => Content} renderSummary Identifies the game in the list of saved games.
 * @property {(game: Game) => View} renderGame
 * @property {(previousGame: Game | undefined) => Content} renderSetup
 */

/** @template Game */
export class GameScreen {
  #board = h("div");
  #status = h("div", { role: "status", class: "wl-status" });
  #error = h("div", { class: "wl-anchor" });
  #controls = h("div");
  #toolbar = h("div", { class: "wl-tools" });
  #progress = h("div", { class: "wl-progress" });
  #details = h("div");

  /**
   * @param {HTMLElement} container
   * @param {Record<string, string>} folds Maps a typed character to letters of the alphabet.
   * @param {GameDefinition<Game>} definition
   */
  constructor(container, folds, definition) {
    this.container = container;
    this.definition = definition;
    const keyPrefix = `wordlore ${SITE_ROOT.pathname} ${definition.name}`;
    const migrate = (/** @type {unknown} */ stored) =>
      definition.migrate(encodeWordFields(stored, definition.wordFields));
    const store = new SaveStore(keyPrefix, migrate, window);
    this.session = new GameSession(store, definition.getUndoState);
    this.session.onChange = (isSameTurn) => this.#render(isSameTurn);
    replaceContent(
      container,
      this.#board,
      this.#status,
      this.#error,
      this.#controls,
      this.#toolbar,
      this.#details,
    );
    bindShortcuts(container, folds);
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => this.session.sync());
  }

  /**
   * @param {Game} game
   * @param {string} [key] The storage key; random by default.
   */
  startGame(game, key) {
    this.#runUserAction(() => this.session.start(game, key));
  }

  /**
   * Apply a human player's move.
   * @param {(game: Game) => Game | Promise<Game>} transition
   */
  applyMove(transition) {
    this.#runUserAction(() => this.session.applyMove(transition));
  }

  /**
   * Apply `changes` without an undo step, and without clearing the text in the controls.
   * @param {Partial<Game>} changes
   */
  updateNotes(changes) {
    this.#runTask(() => this.session.amend((game) => ({ ...game, ...changes }), true));
  }

  /**
   * Display `status` instead of a game.
   * @param {Content} status
   * @param {{label: string, game: Game, key: string}} [offer] Adds a button that starts `game`.
   */
  showNotice(status, offer) {
    this.session.save = undefined;
    const startButton =
      offer && renderPrimaryButton(offer.label, () => this.startGame(offer.game, offer.key));
    const exit = () => this.#runUserAction(() => this.session.exit(false));
    const newGameButton = (offer ? renderButton : renderPrimaryButton)(t("New game"), exit);
    this.#showView({ status }, renderRow(startButton, newGameButton));
  }

  /**
   * Run `task`, and debounce the input event that triggered it.
   * @param {() => unknown} task
   */
  #runUserAction(task) {
    suppressRepeat();
    this.#runTask(task);
  }

  /**
   * Run `task` with a loading indicator. If it throws, the game is unchanged and it can be retried.
   * @param {() => unknown} task
   */
  #runTask(task) {
    replaceContent(this.#progress, renderLoadingIndicator());
    replaceContent(this.#error);
    runLatestTask(this.#progress, async (isCurrent) => {
      try {
        await task();
      } catch (error) {
        if (isCurrent()) this.#showError(error, () => this.#runUserAction(task));
      }
      if (isCurrent()) replaceContent(this.#progress);
    });
  }

  /**
   * Display `error` above the controls, scrolled into view, with a button that calls `retry`.
   * @param {unknown} error
   * @param {() => void} retry
   */
  #showError(error, retry) {
    const cause = error instanceof Error ? error.message : String(error);
    replaceContent(
      this.#error,
      renderAlert(t("No answer: %(cause)s. Check your connection, and try again.", { cause })),
      renderRow(renderPrimaryButton(t("Try again"), retry)),
    );
    this.#error.scrollIntoView({ block: "nearest" });
  }

  /**
   * Render the open game or the setup form, then play a computer's turn if one is due.
   * @param {boolean} isSameTurn
   */
  #render(isSameTurn) {
    const { save } = this.session;
    const view = save ? this.definition.renderGame(save.value) : this.#renderSetup();
    this.#showView(view, save && this.#renderToolbar(save, view.quitButton), isSameTurn);
    this.#runTask(() => {
      const nextState = save && this.definition.playComputerTurn(save.value);
      return nextState && this.session.amend(() => nextState);
    });
  }

  /**
   * Replace the regions' content. Unless the focus is outside the game, move it to the control with
   * the same `data-stays` as the focused one, or else to the one with `data-focus`.
   * @param {View} view
   * @param {Content} [toolbar]
   * @param {boolean} isSameTurn If true, leave the board, status and controls unchanged.
   */
  #showView({ board, status, controls, details }, toolbar, isSameTurn = false) {
    const focused = document.activeElement;
    const isFocusOutside = focused !== document.body && !this.container.contains(focused);
    if (!isSameTurn) {
      replaceContent(this.#board, board);
      replaceContent(this.#status, status);
      replaceContent(this.#controls, controls);
    }
    replaceContent(this.#toolbar, toolbar);
    replaceContent(this.#details, details);
    if (isFocusOutside) return;
    const focusKey = focused?.getAttribute("data-stays");
    const focusTarget =
      (focusKey &&
        this.container.querySelector(`[data-stays="${CSS.escape(focusKey)}"]:enabled`)) ||
      this.container.querySelector("[data-focus]");
    if (focusTarget instanceof HTMLElement) focusTarget.focus({ preventScroll: true });
    if (!isSameTurn && this.#status.hasChildNodes())
      this.#status.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Save<Game>} save
   * @param {Content} quitButton
   */
  #renderToolbar({ value }, quitButton) {
    const { session } = this;
    const isOver = this.definition.isOver(value);
    const exit = (/** @type {boolean} */ isClosed) =>
      this.#runUserAction(() => session.exit(isClosed));
    const undo = () => this.#runUserAction(() => session.undo());
    return [
      renderRow(
        renderButton(t("Take back"), undo, {
          disabled: !session.undoState,
          "data-stays": "undo",
          ...REPEATABLE,
        }),
        (isOver ? renderPrimaryButton : renderButton)(t("New game"), () => exit(isOver)),
        !isOver &&
          (quitButton ||
            renderConfirmButton(t("Abandon the game"), t("Abandon this game?"), () => exit(true))),
        this.#progress,
      ),
      !session.isPersisted &&
        renderAlert(t("This browser cannot save the game, so keep the page open.")),
    ];
  }

  /** @returns {View} The setup form, followed by the saved games. */
  #renderSetup() {
    const saves = this.session.store.readAll();
    const canResume = saves.some((save) => !save.isClosed);
    return {
      status: canResume && t("Start a new game, or resume a saved one below."),
      controls: this.definition.renderSetup(this.session.previousGame),
      details: this.#renderSavedGames(saves),
    };
  }

  /**
   * Return the list of every resumable game and the newest closed one.
   * @param {Save<Game>[]} saves Newest first.
   */
  #renderSavedGames(saves) {
    const { session } = this;
    const newestClosed = saves.find((save) => save.isClosed);
    const renderItem = (/** @type {Save<Game>} */ save) => {
      const open = () => this.#runUserAction(() => session.open(session.store.read(save.key)));
      const time = new Date(save.savedAt).toLocaleString(locale, {
        dateStyle: "medium",
        timeStyle: "short",
      });
      return h(
        "div",
        { class: "wl-saved" },
        renderButton(save.isClosed ? t("Reopen") : t("Resume"), open),
        h(
          "span",
          {},
          this.definition.renderSummary(save.value),
          save.savedAt > 0 && h("small", {}, time),
        ),
      );
    };
    const visibleSaves = saves.filter((save) => !save.isClosed || save === newestClosed);
    return visibleSaves.length > 0 && [h("h2", {}, t("Saved games")), visibleSaves.map(renderItem)];
  }
}
