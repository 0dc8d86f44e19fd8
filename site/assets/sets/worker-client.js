/** Sends requests to the search worker. A new request cancels the one in progress. */
import { t } from "../lib/i18n.js";
import { getIndexHash, onIndexChange, retryAfterRebuild } from "../lib/store.js";

/** @import { SearchRequest, SearchResponse } from "./worker.js" */

/** @type {Worker | undefined} */
let worker;
/** False while the worker is busy, after it has failed, and if its index is outdated. */
let isReusable = false;
onIndexChange(() => (isReusable = false));
/** @type {SearchRequest | undefined} */
let latestRequest;

/**
 * @param {SearchRequest} request
 * @param {(response: SearchResponse) => void} onResponse
 * @returns {Promise<void>}
 */
function postRequest(request, onResponse) {
  if (!worker || !isReusable) {
    worker?.terminate();
    const url = new URL(`worker.js?${getIndexHash()}`, import.meta.url);
    worker = new Worker(url, { type: "module" });
  }
  isReusable = false;
  const [requestWorker, indexHash] = [worker, getIndexHash()];
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    requestWorker.onerror = () => reject(new Error(t("a script did not load")));
    port1.onmessage = ({ data }) => {
      if (requestWorker !== worker) return;
      if (data instanceof Error) return reject(data);
      onResponse(data);
      if (data.count === undefined) return;
      isReusable = indexHash === getIndexHash();
      resolve();
    };
    requestWorker.postMessage(request, [port2]);
  });
}

/**
 * @param {SearchRequest} request
 * @param {(response: SearchResponse) => void} onResponse Called with the rows, and again with the
 *   count unless that was precomputed.
 * @returns {Promise<void>} It may never settle if a later request cancels this one.
 */
export function requestSets(request, onResponse) {
  latestRequest = request;
  // A retry must not cancel a later request.
  return retryAfterRebuild(async () => {
    if (request === latestRequest) await postRequest(request, onResponse);
  });
}
