/** Entry point of the game tree explorer. Its URL holds the fragment, rules and word overrides. */
import { describeInvalidLetters } from "../lib/alphabet.js";
import { h, renderAsync, renderDeferred, replaceContent } from "../lib/dom.js";
import { t, translateRich } from "../lib/i18n.js";
import { enableScrollRestoration } from "../lib/scroll-restoration.js";
import { loadRejectionReason } from "../lib/spelling.js";
import { findWord, loadIndex, onIndexChange } from "../lib/store.js";
import { countLetters, foldText } from "../lib/text.js";
import { bindQueryState } from "../lib/url-state.js";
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
  renderTiles,
  renderWordInput,
} from "../lib/widgets.js";
import { REPEATABLE, suppressRepeat } from "../play/debounce.js";
import { explainInvalidWord, renderOutcome, RULE_NAMES, toRuleOption } from "./display.js";
import { getGameTree } from "./game-tree.js";
import { renderMoveTable } from "./move-table.js";
import { renderBannableWord, renderOverrideForm, renderOverrideList } from "./override-controls.js";
import { MAX_WORD_LENGTH, parseOverrides, serialiseOverrides } from "./overrides.js";
import { findBlockingWord } from "./reachability.js";
import { listParentFragments } from "./rules.js";
import { parseRulesForAnyPlayerCount, RULE_PARAMETERS, serialiseRules } from "./url-params.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { Index } from "../lib/store.js" */
/** @import { GameTree } from "./game-tree.js" */
/** @import { WordOverrides } from "./overrides.js" */
/** @import { Rules } from "./rules.js" */

/**
 * The page's data and callbacks.
 * @typedef {object} ExplorerContext
 * @property {GameTree} tree
 * @property {(fragment: string) => void} selectMove Navigates to `fragment`.
 * @property {(word: string) => Content} renderWord Returns `word` with a button that bans it.
 */

/** @param {HTMLElement} container */
export async function start(container) {
  const index = await loadIndex();
  if (!index.ghost.ruleSets.length) {
    return replaceContent(
      container,
      renderParagraph(t("No word is long enough to count, so there is no game.")),
    );
  }
  const controls = h("div");
  const overrideList = h("div", { class: "wl-anchor" });
  const heading = h("div", { class: "wl-anchor" });
  const results = h("div", { "aria-live": "polite" });
  const overrideForm = h("div");
  replaceContent(container, controls, overrideList, heading, results, overrideForm);
  enableScrollRestoration();

  const render = () => {
    const query = new URLSearchParams(location.search);
    const fragment = foldText(query.get("at") ?? "", index.folds);
    const { rules, choices } = parseRulesForAnyPlayerCount(query, index.ghost.ruleSets);
    const overrides = parseOverrides(query, index);
    const tree = getGameTree(rules, overrides, index.alphabet);
    /** @type {string[]} The earlier fragments. Undo needs them, as a letter may go on either end. */
    const moveHistory = history.state?.moveHistory ?? [];

    const updateQuery = (/** @type {Record<string, string>} */ changes, newOverrides = overrides) =>
      navigate(
        { ...serialiseRules(rules), at: fragment, ...changes, ...serialiseOverrides(newOverrides) },
        { moveHistory },
      );
    // The next two functions scroll before they navigate. If the table were removed first, the
    // browser would scroll back as the next one loads.
    const openFragment = (
      /** @type {string} */ newFragment,
      /** @type {string[]} */ newHistory = [],
    ) => {
      suppressRepeat();
      heading.scrollIntoView({ block: "nearest" });
      navigate(
        { ...serialiseRules(rules), at: newFragment, ...serialiseOverrides(overrides) },
        { moveHistory: newHistory },
      );
    };
    const setOverrides = (/** @type {WordOverrides} */ newOverrides) => {
      suppressRepeat();
      overrideList.scrollIntoView({ block: "nearest" });
      updateQuery({}, newOverrides);
    };
    const undoMove = () => {
      const parents = listParentFragments(fragment, rules.variant);
      const previous = parents.find((parent) => parent === moveHistory.at(-1));
      openFragment(previous ?? parents[0], previous === undefined ? [] : moveHistory.slice(0, -1));
    };

    const input = renderWordInput({ value: fragment, name: "at", maxlength: MAX_WORD_LENGTH });
    const ruleFields = choices.map(({ name, values }) => {
      const select = renderSelect(values.map(toRuleOption), rules[name]);
      select.name = name;
      select.onchange = () =>
        updateQuery({ [RULE_PARAMETERS[name]]: select.value, at: input.value });
      return values.length > 1 && renderField(RULE_NAMES[name], select);
    });
    const focusedName = controls.querySelector("[name]:focus")?.getAttribute("name");
    controls.replaceChildren(
      renderForm(
        () => openFragment(input.value),
        ruleFields,
        renderField(t("Fragment"), input),
        renderSubmitButton(t("Go")),
      ),
    );
    replaceContent(overrideList, renderOverrideList(overrides, setOverrides));
    /** @type {HTMLElement | null} */ (controls.querySelector(`[name=${focusedName}]`))?.focus();
    replaceContent(overrideForm, renderOverrideForm(tree, setOverrides));

    const error =
      describeInvalidLetters(fragment, index.alphabet) ?? explainUnsolvable(fragment, rules, index);
    const undoLabel = t("Take back the last letter");
    const fragmentRow = renderRow(
      renderButton("←", undoMove, {
        title: undoLabel,
        "aria-label": undoLabel,
        "data-focus": true,
        ...REPEATABLE,
      }),
      h("p", { class: "wl-hero" }, renderTiles(fragment)),
      renderButton(t("Start again"), () => openFragment("")),
    );
    replaceContent(
      heading,
      !error && (fragment ? fragmentRow : h("h2", {}, t("The first letter"))),
    );
    replaceContent(results, renderParagraph(renderLoadingIndicator()));
    /** @type {ExplorerContext} */
    const context = {
      tree,
      selectMove: (child) => openFragment(child, [...moveHistory, fragment]),
      renderWord: (text) => renderBannableWord(text, overrides, setOverrides),
    };
    renderAsync(results, async () =>
      error ? renderAlert(error) : renderPosition(fragment, context),
    );
  };
  const navigate = bindQueryState(render);
  onIndexChange(render); // The view in progress may have mixed the data of two builds.
}

/**
 * Return an error message if `fragment` is too expensive to solve. The browser solves unpublished
 * player counts, but outside classic Ghost a frequent fragment would take minutes.
 * @param {string} fragment
 * @param {Rules} rules
 * @param {Index} index
 */
function explainUnsolvable(fragment, { variant, players }, { ghost }) {
  const isSolved = ghost.ruleSets.some((rules) => rules.players === players);
  if (isSolved || variant === "classic" || !ghost.substrings.includes(fragment)) return undefined;
  return t("This site has not solved so short a fragment for that many players.");
}

/**
 * @param {string} fragment
 * @param {ExplorerContext} context
 */
async function renderPosition(fragment, context) {
  const { tree, renderWord } = context;
  const position = await tree.findPosition(fragment);
  if (!position && !fragment) {
    return renderParagraph(t("No word is long enough to count, so there is no game."));
  }
  const bluffText =
    tree.rules.variant === "classic"
      ? t("No word that counts starts with this, so a challenge would win.")
      : t("No word that counts contains this, so a challenge would win.");
  const renderBlockingWord = async () => {
    const text = await findBlockingWord(fragment, tree);
    return (
      text &&
      renderParagraph(
        translateRich("Play would have ended earlier, at %(word)s.", { word: renderWord(text) }),
      )
    );
  };
  const renderRejectionReason = async () => {
    if (position?.isWord || countLetters(fragment) < tree.rules.minLength) return null;
    const isInSourceList = (await findWord(fragment)) ?? (await loadRejectionReason(fragment));
    return isInSourceList && renderNote(await explainInvalidWord(fragment, tree));
  };
  return [
    renderParagraph(position ? renderOutcome(position) : bluffText),
    renderDeferred(null, renderBlockingWord),
    renderDeferred(null, renderRejectionReason),
    position?.isWord &&
      renderParagraph(translateRich("Look up %(word)s.", { word: renderWord(fragment) })),
    position && !position.isWord && renderMoveTable(position, context),
  ];
}
