/** Downloads the console's engine and database files, which the SQL page's manifest lists. */
import { t } from "../lib/i18n.js";
import { SITE_ROOT } from "../lib/store.js";
import { reloadPageIfStale } from "../lib/version.js";

/**
 * @typedef {object} TableSource
 * @property {Record<string, number>} files The size in bytes of each file to download.
 * @property {string[]} statements The SQL that creates the table's view over those files.
 */

/**
 * @typedef {object} Manifest
 * @property {{folder: string, files: Record<string, number>}} engine The WebAssembly's chunks.
 * @property {number} size The size of wordlore.duckdb in bytes.
 * @property {string} hash A hash of wordlore.duckdb and the table files.
 * @property {Record<string, TableSource | null>} elsewhere The tables that are not in
 *   wordlore.duckdb. The value is null if the table is too large to publish.
 */

/**
 * @param {HTMLElement} container
 * @returns {Manifest}
 */
export const readManifest = (container) => JSON.parse(container.dataset.files ?? "");

/**
 * Return the URL of the download `name`, with a cache-busting query string.
 * @param {string} name
 * @param {Manifest} manifest
 */
export const buildDownloadUrl = (name, { hash }) => new URL(`downloads/${name}?${hash}`, SITE_ROOT);

/** Caches each download, so that the engine can restart without fetching it again. */
export class Downloader {
  /** @type {Map<string, Promise<Blob>>} */
  #cache = new Map();
  #loadedBytes = 0;
  #totalBytes = 0;
  #activeCount = 0;

  /** @param {(loadedBytes: number, totalBytes: number) => void} onProgress For all active files. */
  constructor(onProgress) {
    this.onProgress = onProgress;
  }

  /**
   * @param {URL} url
   * @param {number} size The expected size in bytes, for progress reporting.
   */
  getBlob(url, size) {
    const blob = this.#cache.get(url.href) ?? this.#fetchBlob(url, size);
    this.#cache.set(url.href, blob);
    return blob;
  }

  /**
   * @param {URL} url
   * @param {number} size
   */
  async #fetchBlob(url, size) {
    if (!this.#activeCount++) this.#loadedBytes = this.#totalBytes = 0;
    this.onProgress(this.#loadedBytes, (this.#totalBytes += size));
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(response.statusText);
      const reader = response.body.getReader();
      const chunks = [];
      for (let chunk; (chunk = (await reader.read()).value); chunks.push(chunk))
        this.onProgress((this.#loadedBytes += chunk.length), this.#totalBytes);
      return new Blob(chunks);
    } catch (cause) {
      this.#cache.delete(url.href);
      await reloadPageIfStale();
      throw new Error(t("a data file did not load"), { cause });
    } finally {
      this.#activeCount--;
    }
  }
}

/**
 * Return `blob` decompressed. Some hosts serve a .gz file with `Content-Encoding: gzip`, in which
 * case the browser has already decompressed it.
 * @param {Blob} blob
 */
export async function decompressIfGzipped(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return blob;
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
