/** Entry point of the assistant, which lists the possible words and best guesses for any clues. */
import { h, renderDeferred, replaceContent } from "../lib/dom.js";
import { formatList, formatNumber, t, tn, translateRich } from "../lib/i18n.js";
import { decodeText } from "../lib/letter-codec.js";
import { enableScrollRestoration } from "../lib/scroll-restoration.js";
import { getInputSpelling, loadRejectionReason, renderSpelling } from "../lib/spelling.js";
import { loadIndex, loadJottoWords } from "../lib/store.js";
import { bindQueryState, getQueryParameter } from "../lib/url-state.js";
import {
  renderAlert,
  renderButton,
  renderField,
  renderForm,
  renderLoadingIndicator,
  renderNote,
  renderParagraph,
  renderRow,
  renderSelect,
  renderSubmitButton,
  renderTable,
  renderWordInput,
  renderWordTiles,
} from "../lib/widgets.js";
import { suppressRepeat } from "../play/debounce.js";
import { cancelRanking, findStrategyGuess, rankGuessesInWorker } from "./hints.js";
import { findCandidates, parseClues } from "./rules.js";
import { listSecretVocabularyOptions } from "./secrets.js";
import {
  formatMean,
  listScores,
  parseGuess,
  renderCandidates,
  renderDeducedLetters,
  renderEmptyListNotice,
  renderInconsistentClues,
} from "./views.js";

/** @import { Word } from "../lib/words.js" */
/** @import { Clue } from "./rules.js" */

const SUGGESTION_COUNT = 5;

/** @param {HTMLElement} container */
export async function start(container) {
  const [index, words] = await Promise.all([loadIndex(), loadJottoWords()]);
  const { alphabet, jotto } = index;
  if (!words.length) return replaceContent(container, renderEmptyListNotice(jotto.length));

  const guessInput = renderWordInput();
  // The score has no default, so that Enter cannot submit one that the player did not choose.
  const scoreSelect = renderSelect([["", "–"], ...listScores(jotto.length)]);
  const vocabularyOptions = listSecretVocabularyOptions(index);
  const vocabularySelect = renderSelect(vocabularyOptions);
  const results = h("div", { "aria-live": "polite" });
  /** @type {Clue[]} */
  let clues = [];

  enableScrollRestoration();
  const navigate = bindQueryState(() => {
    const parsed = parseClues(getQueryParameter("clues"), index);
    clues = parsed.clues;
    const vocabulary =
      vocabularyOptions.find(([name]) => name === getQueryParameter("vocabulary"))?.[0] ??
      jotto.targets;
    vocabularySelect.value = vocabulary;
    cancelRanking();
    const { candidates, isFallback, otherMatches } = findCandidates(words, clues, vocabulary);
    const invalidTokens = formatList(parsed.invalidTokens.map((text) => t("“%(text)s”", { text })));
    replaceContent(
      results,
      invalidTokens &&
        renderAlert(
          t("Left out, as a clue needs a word and its score: %(unread)s.", {
            unread: invalidTokens,
          }),
        ),
      renderClues(clues, words, setClues),
      candidates.length
        ? [
            h(
              "h2",
              {},
              tn("%(num)s word still possible", "%(num)s words still possible", candidates.length),
            ),
            isFallback &&
              renderParagraph(
                t("None of the expected words fits, so these are from the whole list."),
              ),
            renderCandidates(candidates),
            clues.length > 0 &&
              renderOtherMatches(otherMatches, vocabulary === "own", () => setClues(clues, "all")),
            renderDeducedLetters(candidates, alphabet),
            renderSuggestions(candidates, clues, vocabulary === jotto.targets, fillGuess),
          ]
        : renderInconsistentClues(words, clues),
    );
  });
  /** @param {Clue[]} newClues */
  const setClues = (newClues, vocabulary = vocabularySelect.value) => {
    suppressRepeat();
    navigate({
      clues: newClues.map((clue) => `${getInputSpelling(clue.guess)}-${clue.score}`).join(" "),
      vocabulary,
    });
  };
  /** @param {string} text */
  const fillGuess = (text) => {
    guessInput.value = decodeText(text);
    scoreSelect.value = "";
    scoreSelect.focus();
  };
  const addClue = () => {
    const { text, error } = parseGuess(guessInput.value, index);
    if (error) return error;
    if (!scoreSelect.value) {
      scoreSelect.focus();
      return t("Choose the score of this guess.");
    }
    setClues([...clues, { guess: text, score: Number(scoreSelect.value) }]);
    guessInput.value = scoreSelect.value = "";
    return guessInput.focus();
  };
  vocabularySelect.onchange = () => setClues(clues);
  return replaceContent(
    container,
    renderForm(
      addClue,
      renderField(t("Guess"), guessInput),
      renderField(t("Score"), scoreSelect),
      renderSubmitButton(t("Add")),
      vocabularyOptions.length > 1 && renderField(t("Expect a secret from"), vocabularySelect),
    ),
    results,
  );
}

/**
 * Return the table of `clues`, with buttons that remove them.
 * @param {Clue[]} clues
 * @param {Word[]} words
 * @param {(clues: Clue[]) => void} setClues
 */
function renderClues(clues, words, setClues) {
  const rows = clues.map(({ guess, score }, index) => [
    renderWordTiles(guess),
    score,
    renderButton(t("Remove"), () => setClues(clues.toSpliced(index, 1)), {
      "aria-label": t("Remove %(word)s", { word: guess }),
    }),
  ]);
  const renderRejectionReason = async (/** @type {string} */ word) => {
    const reason = !words.some(({ text }) => text === word) && (await loadRejectionReason(word));
    return (
      reason &&
      renderNote(
        t("“%(word)s” is no word here: %(reason)s. Its score still counts.", { word, reason }),
      )
    );
  };
  return (
    clues.length > 0 && [
      renderTable(t("Your clues"), [t("Guess"), t("Score"), t("Change")], rows),
      clues.map(({ guess }) => renderDeferred(null, () => renderRejectionReason(guess))),
      renderRow(renderButton(t("Clear all"), () => setClues([]))),
    ]
  );
}

/**
 * Return a card with the words outside the selected vocabulary that also match the clues.
 * @param {Word[]} words
 * @param {boolean} isCustomList Words outside a custom target list are not necessarily rarer.
 * @param {() => void} selectAllWords
 */
const renderOtherMatches = (words, isCustomList, selectAllWords) =>
  words.length > 0 &&
  h(
    "section",
    { class: "wl-card" },
    h(
      "h3",
      {},
      isCustomList
        ? tn("%(num)s other word fits too", "%(num)s other words fit too", words.length)
        : tn("%(num)s rarer word fits too", "%(num)s rarer words fit too", words.length),
    ),
    renderCandidates(words),
    renderNote(t("The letters and guesses below leave these out.")),
    renderRow(renderButton(t("Take all words into account"), selectAllWords)),
  );

/**
 * @param {Word[]} candidates
 * @param {Clue[]} clues
 * @param {boolean} hasStrategy Whether the stored strategy is for the selected vocabulary.
 * @param {(guess: string) => void} onSelect
 */
function renderSuggestions(candidates, clues, hasStrategy, onSelect) {
  const renderGuessButton = (/** @type {string} */ guess) =>
    renderButton(renderSpelling(guess), () => onSelect(guess), { class: "wl-button wl-word" });
  const renderStrategyGuess = async () => {
    const guess = hasStrategy && (await findStrategyGuess(clues));
    return (
      guess &&
      renderParagraph(
        translateRich("The stored strategy, which looks further ahead, plays %(word)s", {
          word: renderGuessButton(guess),
        }),
      )
    );
  };
  const renderRanking = async () =>
    renderTable(
      t("The best next guesses"),
      [t("Guess"), t("Words left on average"), t("At worst"), t("Could win")],
      (await rankGuessesInWorker(candidates, SUGGESTION_COUNT)).map((evaluation) => [
        renderGuessButton(evaluation.guess),
        formatMean(evaluation.meanLeft),
        formatNumber(evaluation.worstLeft),
        evaluation.isPossible ? t("yes") : t("no"),
      ]),
    );
  return [
    h("h2", {}, t("What to guess next")),
    renderDeferred(renderParagraph(renderLoadingIndicator()), renderRanking),
    renderDeferred(null, renderStrategyGuess),
  ];
}
