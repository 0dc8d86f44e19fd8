/** A form that compares the player's opening with the best openings of the same length. */
import { h, renderAsync, replaceContent } from "../lib/dom.js";
import { formatNumber, t } from "../lib/i18n.js";
import { renderQueryLink, sql } from "../lib/query-link.js";
import { loadIndex, loadJottoWords } from "../lib/store.js";
import { bindQueryState, getQueryParameter } from "../lib/url-state.js";
import {
  renderField,
  renderForm,
  renderParagraph,
  renderSubmitButton,
  renderTable,
  renderWordInput,
  renderWordLinks,
} from "../lib/widgets.js";
import { isInVocabulary } from "../lib/words.js";
import { loadBestOpenings } from "./data.js";
import { evaluateOpening } from "./guess-ranking.js";
import { formatMean, parseGuess } from "./views.js";

/** The length of the longest openings that the dataset ranks. */
const MAX_OPENING_WORDS = 5;

/** @param {HTMLElement} container */
export function start(container) {
  const input = renderWordInput();
  const results = h("div", { "aria-live": "polite" });
  const navigate = bindQueryState(() => {
    const rawText = (input.value = getQueryParameter("opening"));
    renderAsync(results, async () => rawText && renderComparison(rawText));
  });
  const submit = () => navigate({ opening: input.value.trim() });
  replaceContent(
    container,
    renderForm(submit, renderField(t("Your opening"), input), renderSubmitButton(t("Compare"))),
    results,
  );
}

/** @param {string} rawText Words separated by spaces, commas, semicolons or plus signs. */
async function renderComparison(rawText) {
  const [index, words, bestOpenings] = await Promise.all([
    loadIndex(),
    loadJottoWords(),
    loadBestOpenings(),
  ]);
  const parsedGuesses = (rawText.match(/[^\s,;+]+/g) ?? []).map((text) => parseGuess(text, index));
  const opening = parsedGuesses.map(({ text }) => text);
  const error =
    opening.length && opening.length <= MAX_OPENING_WORDS
      ? parsedGuesses.map((guess) => guess.error).find(Boolean)
      : t("Type from 1 to %(most)s words.", { most: MAX_OPENING_WORDS });
  if (error) return h("p", { class: "wl-message" }, error);

  const targets = words
    .filter((word) => isInVocabulary(word, index.jotto.targets))
    .map((word) => word.text);
  const buildRow = (/** @type {string} */ label, /** @type {string[]} */ guesses) => {
    const { meanLeft, worstLeft } = evaluateOpening(guesses, targets);
    return [label, renderWordLinks(guesses, " "), formatMean(meanLeft), formatNumber(worstLeft)];
  };
  const labels = { common: t("The best from common words"), all: t("The best from all words") };
  const baselines = bestOpenings.filter(([, guesses]) => guesses.length === opening.length);
  const formatLabel = (/** @type {string} */ best, /** @type {boolean} */ allowsRepeats) =>
    allowsRepeats
      ? t("%(best)s, with repeated letters allowed", { best })
      : t("%(best)s, with no letter twice", { best });
  const unknownWords = opening.filter((text) => !words.some((word) => word.text === text));
  return [
    renderTable(
      t("Your opening"),
      [t("Opening"), t("Series"), t("Secrets left"), t("At worst")],
      [
        buildRow(t("Yours"), opening),
        ...baselines.map(([vocabulary, guesses, allowsRepeats]) =>
          buildRow(formatLabel(labels[vocabulary], allowsRepeats), guesses),
        ),
      ],
    ),
    renderQueryLink(
      buildComparisonQuery([opening, ...baselines.map(([, guesses]) => guesses)], index.jotto),
    ),
    baselines.every(([, , allowsRepeats]) => allowsRepeats) &&
      renderParagraph(t("No series of as many words without a repeated letter was found.")),
    unknownWords.map((word) => renderParagraph(t("“%(word)s” is not in the list.", { word }))),
  ];
}

/**
 * Return SQL that computes the table's figures for `openings`.
 * @param {string[][]} openings
 * @param {import("../lib/store.js").JottoIndex} jotto
 */
function buildComparisonQuery(openings, { length, targets }) {
  const tierFilter = targets === "all" ? "" : sql` and tier <= ${targets}::tier`;
  const targetsQuery =
    targets === "own"
      ? sql`select decode_letters(target) from jotto_work.targets`
      : sql`select word from words where length = ${length}` + tierFilter;
  const rows = openings.map((words, index) => sql`(${index + 1}, ${words})`);
  return `with targets (target) as (${targetsQuery}),

openings (opening_id, words) as (
    values ${rows.join(", ")}
),

score_groups as (
    select opening_id, words, count(*) as targets
    from openings, targets
    group by opening_id, words, [jotto_score(word, target) for word in words]
)

select words, sum(targets * targets) / sum(targets) as mean_targets_left, max(targets) as worst
from score_groups
group by opening_id, words
order by opening_id`;
}
