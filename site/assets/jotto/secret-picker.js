/** A button that samples a secret from the expert level's distribution, for a game with a friend. */
import { h, renderAsync, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { loadIndex } from "../lib/store.js";
import { renderButton, renderLinkedTiles, renderRow } from "../lib/widgets.js";
import { NO_SECRET_MESSAGE } from "./display.js";
import { createOpponent } from "./levels.js";
import { renderDifficulty } from "./lookup.js";

/** @param {HTMLElement} container */
export function start(container) {
  const result = h("div", { "aria-live": "polite" });
  const sampleSecret = () =>
    renderAsync(result, async () => {
      const { jotto } = await loadIndex();
      const { secret } = await createOpponent("expert", jotto.targets);
      if (!secret) return NO_SECRET_MESSAGE;
      return [
        h("p", { class: "wl-hero" }, renderLinkedTiles(secret)),
        await renderDifficulty(secret, jotto),
      ];
    });
  replaceContent(container, renderRow(renderButton(t("Draw a secret"), sampleSecret)), result);
}
