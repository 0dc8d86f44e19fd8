/** Entry point of the page that navigates the stored strategy's decision tree. */
import { h, replaceContent } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { renderQueryLink, sql } from "../lib/query-link.js";
import { enableScrollRestoration } from "../lib/scroll-restoration.js";
import { loadIndex, loadJottoTree, loadJottoWords } from "../lib/store.js";
import { bindQueryState, getQueryParameter } from "../lib/url-state.js";
import { renderButton, renderLinkedTiles, renderParagraph, renderRow } from "../lib/widgets.js";
import { isInVocabulary } from "../lib/words.js";
import { REPEATABLE, suppressRepeat } from "../play/debounce.js";
import { filterByClues } from "./rules.js";
import { listScores, renderCandidates, renderClueTable } from "./views.js";

/** @param {HTMLElement} container */
export async function start(container) {
  const [{ jotto }, tree, words] = await Promise.all([
    loadIndex(),
    loadJottoTree(),
    loadJottoWords(),
  ]);
  const targets = words.filter((word) => isInVocabulary(word, jotto.targets));
  container.setAttribute("aria-live", "polite");
  enableScrollRestoration();

  const navigate = bindQueryState(() => {
    const key = getQueryParameter("scores");
    const scores = key ? key.split(",").map(Number) : [];
    const openNode = (/** @type {number[]} */ path) => {
      suppressRepeat();
      navigate({ scores: path.join() });
    };
    const restartButton = renderButton(t("Start again"), () => openNode([]));
    const node = tree.get(key);
    if (!tree.size)
      return replaceContent(container, renderParagraph(t("This site has no Jotto strategy.")));
    if (!node) {
      return replaceContent(
        container,
        renderParagraph(t("No secret word gives those scores.")),
        renderRow(restartButton),
      );
    }

    const clues = scores.map((score, turn) => ({
      guess: tree.get(scores.slice(0, turn).join())?.guess ?? "",
      score,
    }));
    const countBranchTargets = (/** @type {number} */ score) =>
      tree.get([...scores, score].join())?.targetsLeft ?? 0;
    const branchButtons = listScores(jotto.length)
      .filter(countBranchTargets)
      .map((score, index) => {
        const wordCount = tn("%(num)s word", "%(num)s words", countBranchTargets(score));
        const label = [h("b", {}, score), h("small", { class: "wl-muted" }, " → ", wordCount)];
        return renderButton(label, () => openNode([...scores, score]), {
          "data-focus": index === 0,
          ...REPEATABLE,
        });
      });
    return replaceContent(
      container,
      renderClueTable(t("Guesses so far"), clues),
      h("h2", {}, t("Guess %(turn)s", { turn: scores.length + 1 })),
      h("p", { class: "wl-hero" }, renderLinkedTiles(node.guess)),
      branchButtons.length
        ? [
            renderParagraph(t("If that is not the word, what did it score?")),
            renderRow(branchButtons),
            h(
              "h3",
              {},
              tn("%(num)s word still possible", "%(num)s words still possible", node.targetsLeft),
            ),
            renderCandidates(filterByClues(targets, clues)),
          ]
        : renderParagraph(t("That is the secret: no other word fits.")),
      scores.length > 0 &&
        renderRow(
          renderButton(t("Back"), () => openNode(scores.slice(0, -1))),
          restartButton,
        ),
      renderQueryLink(buildNodeQuery(scores)),
    );
  });
}

/**
 * Return SQL that selects the node at `scores`, its ancestors and its children.
 * @param {number[]} scores
 */
const buildNodeQuery = (scores) => sql`select scores, guess, targets_left
from jotto_tree, (select ${scores}::integer[] as score_path)
where scores = score_path[:len(scores)] or scores[:-2] = score_path
order by len(scores), scores`;
