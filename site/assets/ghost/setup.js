/** The form that chooses the rules and players for a game of Ghost. */
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import {
  renderField,
  renderForm,
  renderParagraph,
  renderRow,
  renderSelect,
  renderSubmitButton,
} from "../lib/widgets.js";
import { suppressRepeat } from "../play/debounce.js";
import { RULE_NAMES, toRuleOption } from "./display.js";
import { getGameTree } from "./game-tree.js";
import { createGame } from "./game.js";
import { renderOverrideList } from "./override-controls.js";
import { parseOverrides } from "./overrides.js";
import { parseRules, PLAYER_COUNTS, serialiseRules } from "./url-params.js";

/** @import { Game, Seat } from "./game.js" */
/** @import { SetOverrides } from "./override-controls.js" */
/** @import { Variant } from "./rules.js" */
/** @import { Index } from "../lib/store.js" */
/** @import { Vocabulary } from "../lib/words.js" */

/** @type {[Seat["level"], string][]} */
const SEAT_OPTIONS = [
  ["person", t("A person")],
  ["random", t("Computer: random")],
  ["lookahead", t("Computer: lookahead")],
  ["first-word", t("Computer: first word")],
  ["perfect", t("Computer: perfect")],
];

/**
 * @param {Index} index
 * @param {URLSearchParams} query The initial rules and word overrides.
 * @param {Game | undefined} previousGame Supplies the seats, and the rules that `query` omits.
 * @param {{startGame: (game: Game) => void, setOverrides: SetOverrides}} callbacks
 */
export function renderSetupForm(index, query, previousGame, { startGame, setOverrides }) {
  const { vocabularies, ghost } = index;
  if (!ghost.ruleSets.length) {
    return renderParagraph(t("No word is long enough to count, so there is no game."));
  }
  const previousRules = previousGame
    ? serialiseRules({ ...previousGame, players: previousGame.seats.length })
    : {};
  const requested = new URLSearchParams({ ...previousRules, ...Object.fromEntries(query) });
  const initialRules = parseRules(requested, ghost.ruleSets).rules;
  const [variantSelect, minLengthSelect] = /** @type {const} */ (["variant", "minLength"]).map(
    (name) => {
      const values = new Set(ghost.ruleSets.map((rules) => String(rules[name])));
      return renderSelect([...values].map(toRuleOption), initialRules[name]);
    },
  );
  const playerCountSelect = renderSelect(PLAYER_COUNTS, requested.get("players") ?? undefined);
  const vocabularySelect = renderSelect(vocabularies.map(toRuleOption), initialRules.vocabulary);
  const mustChallengeSelect = renderSelect(
    [
      ["", t("at once")],
      ["yes", t("only if challenged")],
    ],
    previousGame?.mustChallenge ? "yes" : "",
  );
  const seatSelects = Array.from({ length: Math.max(...PLAYER_COUNTS) }, (_, seatIndex) =>
    renderSelect(
      SEAT_OPTIONS,
      previousGame?.seats[seatIndex]?.level ?? (seatIndex ? "lookahead" : "person"),
    ),
  );
  const getVisibleSeatSelects = () => seatSelects.slice(0, Number(playerCountSelect.value));
  const seatRow = renderRow();
  playerCountSelect.onchange = () =>
    replaceContent(
      seatRow,
      getVisibleSeatSelects().map((select, seatIndex) =>
        renderField(t("Seat %(seat)s", { seat: seatIndex + 1 }), select),
      ),
    );
  playerCountSelect.dispatchEvent(new Event("change"));

  let overrides = parseOverrides(query, index);
  const overridesContainer = h("div", { class: "wl-break" });
  const showOverrides = () =>
    replaceContent(
      overridesContainer,
      renderOverrideList(overrides, (remaining) => {
        suppressRepeat();
        setOverrides((overrides = remaining));
        showOverrides();
      }),
    );
  showOverrides();

  const submit = async () => {
    const levels = getVisibleSeatSelects().map(
      (select) => /** @type {Seat["level"]} */ (select.value),
    );
    const vocabulary = /** @type {Vocabulary} */ (vocabularySelect.value);
    const variant = /** @type {Variant} */ (variantSelect.value);
    const selectedRules = { variant, minLength: Number(minLengthSelect.value), vocabulary };
    const isUnsolved = PLAYER_COUNTS.some(
      (players) =>
        players <= levels.length && !ghost.ruleSets.some((rules) => rules.players === players),
    );
    if (isUnsolved && levels.includes("perfect")) {
      return t(
        "The perfect computer needs Ghost solved for a table of %(players)s and, as players drop out, for every smaller one. This site lacks that. Choose another level, or fewer players.",
        { players: levels.length },
      );
    }
    const tree = getGameTree({ ...selectedRules, players: 2 }, overrides, index.alphabet);
    if (!(await tree.findPosition(""))) {
      return t("No word is long enough to count, so there is no game.");
    }
    const seats = levels.map((level) => ({ level, losses: 0 }));
    const mustChallenge = Boolean(mustChallengeSelect.value);
    return startGame(createGame({ ...selectedRules, seats, rulings: overrides, mustChallenge }));
  };
  return renderForm(
    submit,
    variantSelect.length > 1 && renderField(RULE_NAMES.variant, variantSelect),
    renderField(RULE_NAMES.players, playerCountSelect),
    renderField(RULE_NAMES.minLength, minLengthSelect),
    vocabularies.length > 1 && renderField(t("Words that count"), vocabularySelect),
    renderField(t("A completed word loses"), mustChallengeSelect),
    h("div", { class: "wl-break" }, seatRow),
    overridesContainer,
    renderSubmitButton(t("Start the game"), { "data-focus": true }),
  );
}
