/**
 * Decides what a friend's link opens, from the games and invitations in this browser. No DOM.
 *
 * | Link       | Parameters                        | Recipient                          |
 * |------------|-----------------------------------|------------------------------------|
 * | Invitation | `secret`                          | Anyone                             |
 * | Reply      | `secret`, with a score; `to`      | The creator of the invitation `to` |
 * | Result     | The reply's `secret`; `result`    | The creator of the reply           |
 *
 * Replies created by the first two releases have no `to`.
 */
import { decodeToken } from "./link-token.js";

/** @import { Save, SaveStore } from "../play/save-store.js" */
/** @import { Game, PlayerStats } from "./game.js" */
/** @import { TokenPayload } from "./link-token.js" */

/**
 * A game that this browser has. `friendStats` is set if the link has a result that `save` lacks.
 * @typedef {{kind: "saved", save: Save<Game>, friendStats?: PlayerStats}} SavedGameRoute
 */

/**
 * The result of a game that this browser does not have.
 * @typedef {{kind: "result", word: string, inviter: PlayerStats, replier: PlayerStats}} ResultRoute
 */

/**
 * A word to guess. It is a "local-reply" if this browser created the link as a reply.
 * @typedef {{kind: "new-game" | "local-reply", payload: TokenPayload}} WordRoute
 */

/**
 * A reply to an invitation that this browser did not create.
 * @typedef {{kind: "foreign-reply", payload: TokenPayload, invitationWord: string}} ForeignReplyRoute
 */

/**
 * @param {URLSearchParams} link
 * @param {SaveStore<Game>} store
 * @param {(token: string) => boolean} isLocalInvitation
 * @returns {SavedGameRoute | ResultRoute | WordRoute | ForeignReplyRoute | undefined} Undefined if
 *   `link` is malformed.
 */
export function resolveLink(link, store, isLocalInvitation) {
  const [token, invitationToken, resultToken] = ["secret", "to", "result"].map(
    (name) => link.get(name) ?? "",
  );
  const [payload, invitation, result] = [token, invitationToken, resultToken].map(decodeToken);
  const replySave = store.readAll().find(({ value }) => value.reply === token);
  if (replySave && result?.stats) {
    return {
      kind: "saved",
      save: replySave,
      friendStats: replySave.value.friend ? undefined : result.stats,
    };
  }
  const save = store.read(store.buildKey(token));
  if (save) return { kind: "saved", save };
  if (payload?.stats && result?.stats) {
    return { kind: "result", word: payload.secret, inviter: result.stats, replier: payload.stats };
  }
  if (!payload || link.has("result")) return undefined;
  if (replySave) return { kind: "local-reply", payload };
  if (invitation && !isLocalInvitation(invitationToken)) {
    return { kind: "foreign-reply", payload, invitationWord: invitation.secret };
  }
  return { kind: "new-game", payload };
}
