/** Runs DuckDB in a worker, with the site's tables attached and external access disabled. */
import { sql } from "../lib/query-link.js";
import { handleScriptError } from "../lib/version.js";
import { buildDownloadUrl, decompressIfGzipped, Downloader } from "./files.js";
import { QueryResult } from "./result.js";

/** @import { Manifest } from "./files.js" */
/** @typedef {{db: any, connection: any, loadedNames: Set<string>}} Session */

/** A query reads a table that is too large to be published on the site. */
export class TableTooLargeError extends Error {}

/** Tables that are published as separate files become views in the `memory` catalog. */
const SET_SEARCH_PATH = sql`set search_path = 'wordlore.main,memory.main'`;

/**
 * Return the statements that attach the database and then restrict file access.
 * @param {string[]} allowedFiles The only files that can be opened afterwards.
 */
function buildSetupScript(allowedFiles) {
  const paths = allowedFiles.flatMap((file) => [file, `${file}.wal`]);
  return sql`set autoinstall_known_extensions = false;
  set autoload_known_extensions = false;
  attach 'wordlore.duckdb' as wordlore (read_only);
  set allowed_paths = ${paths};
  set enable_external_access = false;`;
}

/**
 * Return `error` with a readable message. DuckDB reports some syntax errors as JSON, and repeats
 * the source excerpt in others.
 * @param {Error} error
 */
function normaliseError(error) {
  try {
    const { exception_type: type, exception_message: message } = JSON.parse(error.message);
    return new Error(`${type}: ${message}`);
  } catch {
    return new Error(error.message.replace(/(\n\nLINE [^]*)\1$/, "$1"));
  }
}

/**
 * Return `error` without its source excerpt, which would show the wrapper around the user's query.
 * @param {Error} error
 */
const stripSourceExcerpt = (error) =>
  new Error(normaliseError(error).message.replace(/\s*\nLINE \d+:[^]*/, ""));

/** @param {URL} url */
const loadClassicScript = (url) =>
  new Promise((onload, onerror) => {
    document.head.append(
      Object.assign(document.createElement("script"), { src: url.href, onload, onerror }),
    );
  });

export class Engine {
  /** @type {Promise<Session> | undefined} */
  #session;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {{duckdb: any, wasmUrl: string, database: Blob} | undefined} */
  #assets;

  /**
   * @param {Manifest} manifest
   * @param {(loadedBytes: number, totalBytes: number) => void} onProgress
   */
  constructor(manifest, onProgress) {
    this.manifest = manifest;
    this.downloader = new Downloader(onProgress);
    this.baseUrl = new URL(`${manifest.engine.folder}/`, location.href);
  }

  /** Return the DuckDB module, its WebAssembly and the main database, downloading them once. */
  async loadAssets() {
    if (this.#assets) return this.#assets;
    const { manifest, downloader, baseUrl } = this;
    const [duckdb, database, ...wasmChunks] = await Promise.all([
      loadClassicScript(new URL("arrow.js", baseUrl))
        .then(() => import(new URL("duckdb.js", baseUrl).href))
        .catch(handleScriptError),
      downloader.getBlob(buildDownloadUrl("wordlore.duckdb", manifest), manifest.size),
      ...Object.entries(manifest.engine.files).map(([name, size]) =>
        downloader.getBlob(new URL(name, baseUrl), size),
      ),
    ]);
    const wasm = new Blob([await decompressIfGzipped(new Blob(wasmChunks))], {
      type: "application/wasm",
    });
    return (this.#assets ??= { duckdb, database, wasmUrl: URL.createObjectURL(wasm) });
  }

  /** @returns {Promise<Session>} */
  async #createSession() {
    const worker = (this.#worker = new Worker(new URL("worker.js", this.baseUrl)));
    const { duckdb, wasmUrl, database } = await this.loadAssets();
    const db = new duckdb.AsyncDuckDB(new duckdb.VoidLogger(), worker);
    await db.instantiate(wasmUrl);
    await registerFile(db, "wordlore.duckdb", database);
    const connection = await db.connect();
    const tableFiles = Object.values(this.manifest.elsewhere).flatMap((source) =>
      Object.keys(source?.files ?? {}),
    );
    await connection.query(buildSetupScript(tableFiles) + SET_SEARCH_PATH);
    return { db, connection, loadedNames: new Set() };
  }

  /** Terminate the worker. The running query never settles, and temporary tables are lost. */
  terminate() {
    this.#worker?.terminate();
    this.#session = undefined;
  }

  /**
   * Run `script` and return the result of its last statement, which is valid until the next call.
   * @param {string} script
   */
  async runScript(script) {
    const session = await (this.#session ??= this.#createSession());
    const { db, connection } = session;
    const statements = splitStatements(script, (await db.tokenize(script)).offsets);
    const lastStatement = statements.pop() ?? "";
    for (const statement of statements)
      await this.#runWithLazyTables(session, () => connection.query(statement));
    return this.#runWithLazyTables(session, () => openResult(lastStatement, connection));
  }

  /**
   * Return the result of `callback`. Whenever it fails for a missing table that is published as
   * separate files, load that table and retry.
   * @template T
   * @param {Session} session
   * @param {() => Promise<T>} callback
   * @returns {Promise<T>}
   */
  async #runWithLazyTables(session, callback) {
    try {
      return await callback();
    } catch (error) {
      const match = /Table with name "?(?:\w+\.)*(\w+)"? does not exist/.exec(String(error));
      const table = Object.keys(this.manifest.elsewhere).find(
        (name) => name.split(".").at(-1) === match?.[1].toLowerCase(),
      );
      if (!table || session.loadedNames.has(table))
        throw normaliseError(/** @type {Error} */ (error));
      await this.#loadTable(session, table);
      return this.#runWithLazyTables(session, callback);
    }
  }

  /**
   * @param {Session} session
   * @param {string} table
   */
  async #loadTable({ db, loadedNames }, table) {
    const source = this.manifest.elsewhere[table];
    if (!source) throw new TableTooLargeError();
    await Promise.all(
      Object.entries(source.files).map(async ([name, size]) => {
        const url = buildDownloadUrl(`tables/${name}`, this.manifest);
        const blob = await this.downloader.getBlob(url, size);
        if (!loadedNames.has(name)) await registerFile(db, name, blob);
        loadedNames.add(name);
      }),
    );
    const connection = await db.connect(); // A new connection's default catalog is `memory`.
    for (const statement of source.statements) await connection.query(statement);
    await connection.close();
    loadedNames.add(table);
  }
}

/**
 * @param {any} db
 * @param {string} name
 * @param {Blob} blob
 */
const registerFile = async (db, name, blob) =>
  db.registerFileBuffer(name, new Uint8Array(await blob.arrayBuffer()));

/**
 * Start `statement` and return its streaming result. A query is wrapped in a cast to varchar, so
 * that DuckDB formats the values.
 * @param {string} statement
 * @param {any} connection
 */
async function openResult(statement, connection) {
  const wrappedQuery = sql`select columns(*)::varchar from query(${statement})`;
  // A statement that is invalid as a subquery runs unwrapped, so any error refers to its own text.
  const canWrap = await connection.query(`describe ${wrappedQuery}`).then(Boolean, () => false);
  const convertError = canWrap ? stripSourceExcerpt : normaliseError;
  try {
    const reader = await connection.send(canWrap ? wrappedQuery : statement, true);
    return new QueryResult(await reader.open(), convertError);
  } catch (error) {
    throw convertError(/** @type {Error} */ (error));
  }
}

/**
 * Return the statements of `script`.
 * @param {string} script
 * @param {number[]} tokenOffsets The UTF-8 byte offset of each token. Comments have none.
 */
function splitStatements(script, tokenOffsets) {
  const bytes = new TextEncoder().encode(script);
  /** @type {[start: number, end?: number][]} */
  const spans = [];
  for (const offset of tokenOffsets) {
    const openSpan = spans.at(-1)?.length === 1 ? spans.at(-1) : undefined;
    if (bytes[offset] === ";".charCodeAt(0)) openSpan?.push(offset);
    else if (!openSpan) spans.push([offset]);
  }
  return spans.map((span) => new TextDecoder().decode(bytes.slice(...span)));
}
