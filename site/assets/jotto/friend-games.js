/**
 * Creates and opens the three links of a game between friends: the invitation with a word, the
 * reply with another word and the score to beat, and the result.
 */
import { h, replaceContent } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { getInputSpelling } from "../lib/spelling.js";
import { SITE_ROOT } from "../lib/store.js";
import {
  copyText,
  renderAlert,
  renderButton,
  renderField,
  renderParagraph,
  renderRow,
} from "../lib/widgets.js";
import { SaveStore } from "../play/save-store.js";
import { createGame, getPlayerStats } from "./game.js";
import { resolveLink } from "./link-routing.js";
import { decodeToken, encodeToken } from "./link-token.js";
import { renderSharedResult } from "./result.js";
import { renderWordForm } from "./views.js";

/** @import { GameScreen } from "../play/game-screen.js" */
/** @import { Game } from "./game.js" */
/** @import { PlayContext } from "./play.js" */

/**
 * The invitations created in this browser. They are saved as closed, so the oldest are evicted.
 * @type {SaveStore<true>}
 */
const invitationStore = new SaveStore(
  `wordlore ${SITE_ROOT.pathname} invitation`,
  () => true,
  window,
);

/**
 * Return whether the invitation `token` was created in this browser.
 * @param {string} token
 */
export const isLocalInvitation = (token) =>
  Boolean(invitationStore.read(invitationStore.buildKey(token)));

/**
 * Record an invitation to guess `word`, and return its token.
 * @param {string} word
 */
function createInvitation(word) {
  const token = encodeToken({ secret: word });
  const key = invitationStore.buildKey(token);
  invitationStore.write({ key, value: true, past: [], savedAt: Date.now(), isClosed: true });
  return token;
}

/**
 * Display the game or result in `link`. A game starts without confirmation only if the link appears
 * to be addressed to this browser's player.
 * @param {URLSearchParams} link
 * @param {GameScreen<Game>} screen
 * @param {PlayContext} context
 */
export function openFriendLink(link, screen, { parseWord }) {
  const { session } = screen;
  const route = resolveLink(link, session.store, isLocalInvitation);
  if (route?.kind === "saved") {
    const { save, friendStats } = route;
    session.open(save);
    return friendStats && session.amend((game) => ({ ...game, friend: friendStats }));
  }
  if (route?.kind === "result") return screen.showNotice(renderSharedResult(route));

  const word = route && parseWord(route.payload.secret);
  if (!word || word.error) {
    const error = t(
      "This link is damaged, or its word is not in this list. Ask your friend for another.",
    );
    return screen.showNotice(renderAlert(error));
  }
  const token = link.get("secret") ?? "";
  const game = createGame({
    mode: "you",
    vocabulary: "all",
    secret: word.text,
    typed: [route.payload.secret],
    token,
    friend: route.payload.stats,
    invitedWith: decodeToken(link.get("to") ?? "")?.secret,
  });
  const key = session.store.buildKey(token);
  if (route.kind === "new-game") return session.start(game, key);
  const notice =
    route.kind === "foreign-reply"
      ? t("This link is for the player who set the word “%(word)s”.", {
          word: route.invitationWord,
        })
      : t("This link was made in this browser. It is for the friend who is to guess its word.");
  return screen.showNotice(notice, { label: t("I am that player"), game, key });
}

/**
 * Return a read-only field with the link, and a button that copies it.
 * @param {Record<string, string>} tokens The parameters of the URL's hash.
 */
function renderShareLink(tokens) {
  const url = `${location.origin}${location.pathname}#${new URLSearchParams(tokens)}`;
  const input = h("input", { readonly: true, value: url });
  const copyButton = renderButton(
    t("Copy"),
    async () => {
      input.select();
      copyButton.textContent = await copyText(url);
    },
    { "data-focus": true },
  );
  return renderRow(renderField(t("Link to send"), input), copyButton);
}

/**
 * @param {PlayContext} context
 * @param {(spelling: string) => void} onSubmit Receives the word as it was entered.
 */
const renderSecretForm = ({ parseWord }, onSubmit) =>
  renderWordForm(t("Your secret word"), t("Make a link"), parseWord, (word) =>
    onSubmit(getInputSpelling(word)),
  );

/** @param {PlayContext} context */
export function renderInvitationForm(context) {
  const linkContainer = h("div");
  const form = renderSecretForm(context, (word) =>
    replaceContent(linkContainer, renderShareLink({ secret: createInvitation(word) })),
  );
  form.addEventListener("input", () => replaceContent(linkContainer));
  return [renderParagraph(t("Or set a word for a friend to find.")), form, linkContainer];
}

/**
 * Return the reply form, the reply link or the result link, if the finished `game` needs one.
 * @param {Game} game
 * @param {PlayContext} context
 */
export function renderReplyControls(game, context) {
  const { token, reply, friend, secret } = game;
  const stats = getPlayerStats(game);
  if (!token || (friend && reply)) return undefined;
  if (friend) {
    const result = encodeToken({ secret, stats }, 0);
    return [
      renderParagraph(t("Send your friend the result.")),
      renderShareLink({ secret: token, result }),
    ];
  }
  if (reply) {
    const instruction = t(
      "Send this link. Your friend will get another to send back, with the result.",
    );
    return [renderParagraph(instruction), renderShareLink({ secret: reply, to: token })];
  }
  const createReply = (/** @type {string} */ word) =>
    context.applyMove((current) => ({ ...current, reply: encodeToken({ secret: word, stats }) }));
  return [
    renderParagraph(t("Send a word back, with your score to beat.")),
    renderSecretForm(context, createReply),
  ];
}
