/** The form that chooses the mode, vocabulary and level for a game of Jotto. */
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import {
  renderField,
  renderForm,
  renderNote,
  renderSelect,
  renderSubmitButton,
  renderWordInput,
} from "../lib/widgets.js";
import { LEVEL_NAMES, MODE_NAMES, NO_SECRET_MESSAGE, SECRET_LEVEL_NAMES } from "./display.js";
import { renderInvitationForm } from "./friend-games.js";
import { createGame } from "./game.js";
import { createOpponent, getAvailableLevels } from "./levels.js";
import { listSecretVocabularyOptions, selectEligibleSecrets } from "./secrets.js";

/** @import { Secrets } from "../lib/words.js" */
/** @import { Game } from "./game.js" */
/** @import { Level } from "./levels.js" */
/** @import { PlayContext } from "./play.js" */

/** @type {Record<Level, string>} */
const LEVEL_DESCRIPTIONS = {
  easy: t("The computer guesses any word that fits its last four clues."),
  medium: t("The computer guesses any word that fits all its clues."),
  hard: t("The computer follows the strategy that this site publishes."),
  expert: t("The computer draws one of several strategies by chance."),
};
const NO_STRATEGY_NOTE = t(
  "No strategy is published for these words, so the computer plays the assistant's best guess.",
);

const FAIR_SECRET_NOTE = t(
  "The computer hides a fair word: no name, and no plural or other form of a word.",
);
const INFLECTED_SECRET_NOTE = t("The computer's secret may be a plural or another form of a word.");
const PLAYER_WORD_NOTE = t(
  "Your word must be in the list. Type it to make sure: it is not kept, and the computer is not told.",
);

/**
 * @param {PlayContext} context
 * @param {Game | undefined} previousGame Supplies the initial values.
 * @param {Level | undefined} requestedLevel From the URL. If set, `previousGame` is ignored.
 * @param {(game: Game) => void} startGame
 */
export function renderSetupForm(context, previousGame, requestedLevel, startGame) {
  const { index, words, parseWord } = context;
  const { jotto } = index;
  const defaults = requestedLevel || previousGame?.token ? undefined : previousGame;
  const modeSelect = renderSelect(
    Object.entries(MODE_NAMES),
    requestedLevel ? "both" : defaults?.mode,
  );
  const vocabularySelect = renderSelect(
    listSecretVocabularyOptions(index),
    defaults?.vocabulary ?? jotto.targets,
  );
  const getVocabulary = () => /** @type {Secrets} */ (vocabularySelect.value);
  const playerWordInput = renderWordInput({ placeholder: t("optional") });
  const playerWordField = h(
    "div",
    { class: "wl-break" },
    renderField(t("Check your word"), playerWordInput),
    renderNote(PLAYER_WORD_NOTE),
  );
  let preferredLevel = requestedLevel ?? defaults?.opponent.level ?? "hard";
  let levelSelect = renderSelect([]);
  const levelField = h("div");
  const description = h("div", { class: "wl-break", "aria-live": "polite" });
  const getLevel = () => /** @type {Level} */ (levelSelect.value);

  const updateDescription = () => {
    const lacksStrategy = getLevel() === "hard" && vocabularySelect.value !== jotto.targets;
    const secrets = selectEligibleSecrets(words, getVocabulary(), getLevel() === "expert", index);
    const secretNote = secrets.every((word) => word.isFair)
      ? FAIR_SECRET_NOTE
      : INFLECTED_SECRET_NOTE;
    replaceContent(
      description,
      modeSelect.value !== "you" &&
        renderNote(lacksStrategy ? NO_STRATEGY_NOTE : LEVEL_DESCRIPTIONS[getLevel()]),
      modeSelect.value !== "computer" && secrets.length > 0 && renderNote(secretNote),
    );
    playerWordField.hidden = modeSelect.value === "you";
  };
  /** Offer only the levels that differ in the selected mode and vocabulary. */
  const updateLevelOptions = () => {
    const availableLevels = getAvailableLevels(jotto, vocabularySelect.value);
    const affectsSecretOnly = modeSelect.value === "you";
    const options = Object.entries(affectsSecretOnly ? SECRET_LEVEL_NAMES : LEVEL_NAMES).filter(
      ([name]) => availableLevels.some((level) => level === name),
    );
    levelSelect = renderSelect(
      options,
      options.some(([name]) => name === preferredLevel) ? preferredLevel : "hard",
    );
    levelSelect.onchange = () => {
      preferredLevel = getLevel();
      updateDescription();
    };
    levelField.hidden = options.length < 2;
    replaceContent(
      levelField,
      renderField(affectsSecretOnly ? t("Secret") : t("Level"), levelSelect),
    );
    updateDescription();
  };
  modeSelect.onchange = vocabularySelect.onchange = updateLevelOptions;
  updateLevelOptions();

  const submit = async () => {
    const mode = /** @type {Game["mode"]} */ (modeSelect.value);
    const error =
      mode !== "you" && playerWordInput.value.trim() && parseWord(playerWordInput.value).error;
    if (error) return error;
    const { secret, ...opponent } = await createOpponent(getLevel(), getVocabulary());
    if (!secret && mode !== "computer") return NO_SECRET_MESSAGE;
    const settings = { mode, vocabulary: getVocabulary(), opponent };
    return startGame(createGame({ ...settings, secret: mode === "computer" ? "" : secret }));
  };
  return [
    renderForm(
      submit,
      renderField(t("Game"), modeSelect),
      vocabularySelect.length > 1 && renderField(t("Secret words from"), vocabularySelect),
      levelField,
      description,
      playerWordField,
      renderSubmitButton(t("Start the game"), { "data-focus": true }),
    ),
    renderInvitationForm(context),
  ];
}
