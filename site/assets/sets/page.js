/** The Sets page: filters by shape, word, unused letter and vocabulary, with paginated results. */
import { h, renderDeferred, replaceContent, runLatestTask } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { renderQueryLink } from "../lib/query-link.js";
import { enableScrollRestoration } from "../lib/scroll-restoration.js";
import { loadIndex } from "../lib/store.js";
import { countLetters, foldText, isInAlphabet, splitLetters } from "../lib/text.js";
import { buildPageUrl, formatParameters, getQueryParameter } from "../lib/url-state.js";
import {
  joinContent,
  renderButton,
  renderField,
  renderParagraph,
  renderRow,
  renderSelect,
  renderTable,
  renderWordInput,
} from "../lib/widgets.js";
import { getTierName, getVocabularyName } from "../lib/words.js";
import { describeShape, getShapeTitle } from "./labels.js";
import { buildSetsQuery } from "./sql.js";
import { renderUnmatchedWord } from "./unmatched-word.js";
import { requestSets } from "./worker-client.js";

/** @import { Index, Shape } from "../lib/store.js" */
/** @import { Vocabulary } from "../lib/words.js" */
/** @import { Row, SearchRequest, SearchResponse } from "./worker.js" */

const PAGE_SIZE = 50;

/** @param {HTMLElement} container */
export async function start(container) {
  const index = await loadIndex();
  const { alphabet, folds, vocabularies, sets } = index;
  const [notice, status, results] = [h("div"), h("p", { role: "status" }), h("div")];

  /**
   * Return a select that is initialised from the URL parameter `name`. Report an invalid value.
   * @param {string} name
   * @param {[value: string, label: string][]} options
   */
  function renderParameterSelect(name, options) {
    const requestedValue = getQueryParameter(name).toLowerCase();
    if (requestedValue && !options.some(([value]) => value === requestedValue)) {
      const text = t("The address asks for “%(wanted)s”, which this site does not have.", {
        wanted: requestedValue,
      });
      notice.append(h("p", { class: "wl-message" }, text));
    }
    return renderSelect(options, requestedValue);
  }

  const shapeSelect = renderParameterSelect(
    "shape",
    sets.shapes.map((shape) => [shape.name, `${getShapeTitle(shape)} (${shape.name})`]),
  );
  const vocabularySelect = renderParameterSelect(
    "vocabulary",
    vocabularies.toReversed().map((name) => [name, getVocabularyName(name)]),
  );
  const wordInput = renderWordInput({ value: getQueryParameter("word") });
  const initialUnused = foldText(getQueryParameter("unused"), folds);
  const unusedOptions = new Set([...splitLetters(alphabet), initialUnused].filter(Boolean));
  const unusedSelect = renderSelect([["", t("any")], ...unusedOptions], initialUnused);
  const unusedField = renderField(t("Unused letter"), unusedSelect);
  let page = Math.max(1, Number.parseInt(getQueryParameter("page")) || 1);

  function updateUrl() {
    const parameters = {
      shape: shapeSelect.value,
      word: wordInput.value,
      unused: unusedSelect.value,
      vocabulary: vocabularySelect.value,
      page: String(page),
    };
    history.replaceState(null, "", `?${formatParameters(parameters)}`);
  }

  /** @param {number} pageNumber */
  function goToPage(pageNumber) {
    page = pageNumber;
    updateUrl();
    notice.replaceChildren();
    return updateResults();
  }

  /** Select the shape whose heading is the URL's anchor, as in a search result. Return if any is. */
  function selectShapeFromAnchor() {
    const section = document.getElementById(location.hash.slice(1))?.closest("[data-shape]");
    if (section) shapeSelect.value = section.getAttribute("data-shape") ?? "";
    return Boolean(section);
  }

  /**
   * @param {SearchRequest} request
   * @param {SearchResponse} response
   */
  function showRows(request, response) {
    const returnedPage = response.offset / PAGE_SIZE + 1;
    if (returnedPage < page) {
      const text = t("There is no page %(page)s. This is the last.", { page });
      if (response.rows.length) notice.append(h("p", { class: "wl-message" }, text));
      page = returnedPage;
      updateUrl();
    }
    const shape = sets.shapes[request.shapeIndex];
    replaceContent(
      results,
      response.prefixes.map((prefix) =>
        renderDeferred(null, () => renderUnmatchedWord(prefix, shape, sets)),
      ),
      renderSetsTable(response.rows, index),
      response.rows.length > 0 && renderQueryLink(buildSetsQuery(request, response, index)),
      renderPagination(page, response.hasMore, goToPage),
    );
  }

  /** @returns {Promise<void>} Resolves when the rows are rendered, which precedes their count. */
  function updateResults() {
    for (const section of document.querySelectorAll("[data-shape]")) {
      section.toggleAttribute("hidden", section.getAttribute("data-shape") !== shapeSelect.value);
    }
    const shapeIndex = shapeSelect.selectedIndex;
    const shape = sets.shapes[shapeIndex];
    unusedField.hidden = shape.listedLetters === countLetters(alphabet) && !unusedSelect.value;
    const unusedLetters = foldText(unusedSelect.value, folds);
    const filter = {
      words: wordInput.value
        .split(/[\s,]+/)
        .filter(Boolean)
        .map((text) => foldText(text, folds)),
      unused: splitLetters(unusedLetters),
      vocabulary: /** @type {Vocabulary} */ (vocabularySelect.value),
    };
    const request = { shapeIndex, filter, page, pageSize: PAGE_SIZE };
    const invalidText = [...filter.words, unusedLetters].find(
      (text) => !isInAlphabet(text, alphabet),
    );
    return new Promise((resolve) => {
      runLatestTask(results, async (isCurrent) => {
        if (invalidText || !shape.listedLetters) {
          status.textContent = invalidText
            ? t("“%(typed)s” has a letter that this list does not use.", { typed: invalidText })
            : t("This list has no set of %(shape)s.", { shape: describeShape(shape) });
          return replaceContent(results);
        }
        let hasRows = false;
        await requestSets(request, (response) => {
          if (!isCurrent()) return;
          status.textContent = formatStatus(response, shape);
          if (!hasRows) showRows(request, response);
          hasRows = true;
          resolve();
        }).catch((error) => {
          if (isCurrent()) status.textContent = "";
          throw error;
        });
      }).then(resolve);
    });
  }

  const controls = renderRow(
    sets.shapes.length > 1 && renderField(t("Shape"), shapeSelect),
    renderField(t("With the words"), wordInput),
    unusedField,
    vocabularies.length > 1 && renderField(t("Vocabulary"), vocabularySelect),
  );
  controls.addEventListener("input", () => goToPage(1));
  replaceContent(container, notice, controls, status, results);
  addEventListener("hashchange", () => selectShapeFromAnchor() && goToPage(1).then(scrollToFilter));
  selectShapeFromAnchor();
  setInitialScrollPosition(updateResults());
}

const scrollToFilter = () => document.getElementById("the-sets")?.scrollIntoView();

/**
 * Restore a saved scroll position; or else scroll to the URL's anchor or, if the URL has a query
 * string, to the filter. The browser would scroll before the rows have changed the layout.
 * @param {Promise<void>} rowsRendered
 */
async function setInitialScrollPosition(rowsRendered) {
  if (enableScrollRestoration()) return;
  const anchor = document.getElementById(location.hash.slice(1));
  const isFiltered = Boolean(location.search);
  await rowsRendered;
  if (anchor) anchor.scrollIntoView();
  else if (isFiltered) scrollToFilter();
}

/**
 * Return the status line: the number of matching sets, and the range that is displayed.
 * @param {SearchResponse} response
 * @param {Shape} shape
 */
function formatStatus({ count, rows, offset }, shape) {
  const hasOnlySmallerSets = shape.listedLetters < shape.letters;
  const sentences = [
    hasOnlySmallerSets && t("This list has no set of %(shape)s.", { shape: describeShape(shape) }),
    hasOnlySmallerSets && t("These are the best shorter series."),
    count === undefined && t("Counting…"),
    count === null && t("There are too many to count here. Choose another word to narrow them."),
    typeof count === "number" &&
      tn("Matching: %(num)s set of %(shape)s.", "Matching: %(num)s sets of %(shape)s.", count, {
        shape: describeShape({ ...shape, letters: shape.listedLetters }),
      }),
    rows.length > 0 &&
      rows.length !== count &&
      t("Showing %(first)s to %(last)s.", { first: offset + 1, last: offset + rows.length }),
  ];
  return sentences.filter(Boolean).join(" ");
}

/**
 * @param {Row[]} rows
 * @param {Index} index
 */
function renderSetsTable(rows, { vocabularies }) {
  if (!rows.length) return null;
  const hasTiers = vocabularies.length > 1;
  const hasUnused = rows.some(({ unused }) => unused.length);
  const renderLink = (/** @type {Row["anagrams"][0][0]} */ { text, spelling }) =>
    h("a", { class: "wl-word", href: buildPageUrl("lookup/", { q: text }) }, spelling);
  const region = renderTable(
    t("The sets"),
    [t("Words"), ...(hasUnused ? [t("Unused")] : []), ...(hasTiers ? [t("Rarest word")] : [])],
    rows.map(({ anagrams, unused, tier }) => [
      anagrams.map((words) => [
        h("span", { class: "wl-group" }, joinContent(words.map(renderLink), "/")),
        " ",
      ]),
      ...(hasUnused ? [h("span", { class: "wl-word" }, unused.join(" "))] : []),
      ...(hasTiers ? [getTierName(tier)] : []),
    ]),
  );
  region.querySelector("table")?.classList.add("wl-sets");
  return region;
}

/**
 * @param {number} page
 * @param {boolean} hasMore
 * @param {(page: number) => void} goToPage
 */
function renderPagination(page, hasMore, goToPage) {
  const changePage = (/** @type {number} */ delta) => {
    goToPage(page + delta);
    scrollToFilter();
  };
  return renderParagraph(
    page > 1 && renderButton(t("Previous page"), () => changePage(-1)),
    " ",
    hasMore && renderButton(t("Next page"), () => changePage(1)),
  );
}
