/** The controls that ban a word, allow a word, or clear an override. */
import { describeInvalidLetters } from "../lib/alphabet.js";
import { h } from "../lib/dom.js";
import { t, translateRich } from "../lib/i18n.js";
import { parseWordInput, renderSpelling } from "../lib/spelling.js";
import { loadIndex } from "../lib/store.js";
import { countLetters } from "../lib/text.js";
import {
  joinContent,
  renderButton,
  renderField,
  renderForm,
  renderParagraph,
  renderSubmitButton,
  renderWordInput,
  renderWordLink,
} from "../lib/widgets.js";
import { explainInvalidWord } from "./display.js";
import { MAX_WORD_LENGTH, updateOverrides } from "./overrides.js";

/** @import { GameTree } from "./game-tree.js" */
/** @import { WordOverrides } from "./overrides.js" */
/** @typedef {(overrides: WordOverrides) => void} SetOverrides */

/**
 * @param {string} label The accessible name.
 * @param {"strike" | "undo"} icon Drawn by CSS, so that copied text contains only the words.
 * @param {() => void} onClick
 */
const renderIconButton = (label, icon, onClick) =>
  renderButton("", onClick, {
    class: `wl-sign wl-sign--${icon}`,
    title: label,
    "aria-label": label,
  });

/**
 * Return a link to `word`, followed by a button that bans it.
 * @param {string} word
 * @param {WordOverrides} overrides
 * @param {SetOverrides} setOverrides
 */
export function renderBannableWord(word, overrides, setOverrides) {
  const action = overrides.allowed.includes(word) ? "clear" : "ban";
  const banButton = renderIconButton(t("Strike out %(word)s", { word }), "strike", () =>
    setOverrides(updateOverrides(overrides, action, word)),
  );
  return h("span", { class: "wl-disputable" }, renderWordLink(word), banButton);
}

/**
 * Return the form that bans or allows one more word.
 * @param {GameTree} tree
 * @param {SetOverrides} setOverrides
 */
export function renderOverrideForm(tree, setOverrides) {
  const { overrides } = tree;
  const input = renderWordInput({ required: true, name: "disputed", maxlength: MAX_WORD_LENGTH });
  /** @type {"ban" | "allow"} */
  let action = "allow";
  const submit = async () => {
    const { alphabet, folds } = await loadIndex();
    const word = parseWordInput(input.value, folds);
    const error = describeInvalidLetters(word, alphabet);
    if (error) return error;
    const isValid = Boolean(await tree.findValidWord(word));
    if (action === "allow" && isValid) return t("“%(word)s” counts already.", { word });
    const isTooShort = countLetters(word) < tree.rules.minLength;
    if (isTooShort || (action === "ban" && !isValid)) return explainInvalidWord(word, tree);
    const isOverridden = [...overrides.banned, ...overrides.allowed].includes(word);
    return setOverrides(updateOverrides(overrides, isOverridden ? "clear" : action, word));
  };
  return renderForm(
    submit,
    renderField(t("Disputed word"), input),
    renderSubmitButton(t("Add it"), { class: "wl-button", click: () => (action = "allow") }),
    renderSubmitButton(t("Strike it out"), { class: "wl-button", click: () => (action = "ban") }),
  );
}

/**
 * Return the banned and allowed words, each with a button that clears its override.
 * @param {WordOverrides} overrides
 * @param {SetOverrides} setOverrides
 */
export function renderOverrideList(overrides, setOverrides) {
  /**
   * @param {string[]} words
   * @param {"del" | "ins"} tag
   */
  const renderWords = (words, tag) => {
    const items = words.map((word) =>
      h(
        "span",
        { class: "wl-disputable" },
        h(tag, { class: "wl-word" }, renderSpelling(word)),
        renderIconButton(t("Undo the ruling on %(word)s", { word }), "undo", () =>
          setOverrides(updateOverrides(overrides, "clear", word)),
        ),
      ),
    );
    return joinContent(items, " ");
  };
  const { banned, allowed } = overrides;
  return h(
    "div",
    { class: "wl-disputes" },
    banned.length > 0 &&
      renderParagraph(
        translateRich("Struck out: %(words)s", { words: renderWords(banned, "del") }),
      ),
    allowed.length > 0 &&
      renderParagraph(translateRich("Added: %(words)s", { words: renderWords(allowed, "ins") })),
  );
}
