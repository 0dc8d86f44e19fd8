/** The on-screen keyboard: letter keys, the move type selector and the Challenge button. */
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { splitLetters } from "../lib/text.js";
import { renderButton, renderRow } from "../lib/widgets.js";
import { REPEATABLE } from "../play/debounce.js";
import { renderTypingHint } from "../play/shortcuts.js";
import { addLetter, MOVE_TYPES } from "./rules.js";

/** @import { Game } from "./game.js" */
/** @import { MoveType } from "./rules.js" */

/** @type {Record<MoveType, string>} */
const MOVE_TYPE_NAMES = {
  end: t("Add at the end"),
  start: t("Add at the start"),
  "reversed-end": t("Reverse, and add at the end"),
  "reversed-start": t("Reverse, and add at the start"),
};

/**
 * @param {Game} game
 * @param {string} alphabet
 * @param {{onMove: (fragment: string) => void, onChallenge: () => void}} callbacks
 */
export function renderKeyboard(game, alphabet, { onMove, onChallenge }) {
  const { fragment } = game;
  const disabled = game.seats[game.turn].level !== "person";
  const moveTypes = getDistinctMoveTypes(game);
  let selectedIndex = 0;

  const letterButtons = splitLetters(alphabet).map((letter) => {
    const click = () => onMove(addLetter(fragment, letter, moveTypes[selectedIndex]));
    return h("button", { type: "button", disabled, "data-keys": letter, click }, letter);
  });
  const selectMoveType = (/** @type {number} */ newIndex) => {
    selectedIndex = newIndex;
    for (const [index, button] of moveTypeButtons.entries()) {
      const isNext = index === (selectedIndex + 1) % moveTypes.length;
      const isPrevious = selectedIndex === (index + 1) % moveTypes.length;
      button.dataset.keys = `${isNext ? "ArrowRight" : ""} ${isPrevious ? "ArrowLeft" : ""}`;
      button.setAttribute("aria-pressed", String(index === selectedIndex));
    }
  };
  const moveTypeButtons = moveTypes.map((moveType, index) =>
    renderButton(addLetter(fragment, "_", moveType), () => selectMoveType(index), {
      class: "wl-button wl-word",
      title: MOVE_TYPE_NAMES[moveType],
      "aria-label": MOVE_TYPE_NAMES[moveType],
      disabled,
    }),
  );
  selectMoveType(0);

  const moveTypeGroup = {
    class: "wl-row",
    role: "group",
    "aria-label": t("Where the letter goes"),
  };
  const letterGroup = { role: "group", "aria-label": t("Type or choose a letter"), tabindex: -1 };
  return [
    game.variant !== "classic" && h("div", moveTypeGroup, moveTypeButtons),
    h(
      "div",
      { ...letterGroup, class: "wl-tiles wl-keys", "data-focus": true, ...REPEATABLE },
      letterButtons,
    ),
    renderRow(
      renderButton(t("Challenge"), onChallenge, {
        disabled: disabled || !fragment,
        "data-keys": "!",
      }),
    ),
    renderTypingHint(),
  ];
}

/**
 * Return the variant's move types, without those that duplicate an earlier one, as reversing a
 * palindrome does.
 * @param {Game} game
 */
function getDistinctMoveTypes({ variant, fragment }) {
  const patterns = MOVE_TYPES[variant].map((moveType) => addLetter(fragment, "_", moveType));
  return MOVE_TYPES[variant].filter((_, index) => patterns.indexOf(patterns[index]) === index);
}
