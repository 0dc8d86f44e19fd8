/** The SQL console: runs the editor's queries, and shows their rows or errors. */
import { h, replaceContent, runLatestTask } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { renderButton, renderParagraph, renderTable } from "../lib/widgets.js";
import { formatCsvLines } from "./csv.js";
import { renderEditor } from "./editor.js";
import { Engine, TableTooLargeError } from "./engine.js";
import { renderCliFallback } from "./fallback.js";
import { readManifest } from "./files.js";

/** @import { Content } from "../lib/dom.js" */
/** @import { QueryResult } from "./result.js" */

const MAX_DISPLAYED_ROWS = 500;
const MAX_DOWNLOADED_ROWS = 1_000_000;

/** @param {HTMLElement} container */
export function start(container) {
  const output = h("div", { "aria-live": "polite" });
  const statusText = h("span");
  const progress = h("progress", { "aria-label": t("Loading DuckDB and the tables…") });
  const engine = new Engine(readManifest(container), (loadedBytes, totalBytes) => {
    Object.assign(progress, {
      max: totalBytes,
      value: loadedBytes,
      hidden: loadedBytes >= totalBytes,
    });
    const text = progress.hidden
      ? t("Running…")
      : t("Loading DuckDB and the tables (%(size)s MB)…", { size: Math.ceil(totalBytes / 1e6) });
    if (statusText.textContent !== text) statusText.textContent = text;
  });
  let isRunning = false;

  /** @param {Content} notice Replaces the output. */
  function cancelQuery(notice = null) {
    if (isRunning) engine.terminate();
    isRunning = false;
    runLatestTask(output, async () => replaceContent(output, notice));
  }

  /**
   * Show the result or the error of `task`. The first call downloads the engine.
   * @param {string} query
   * @param {() => Promise<Content>} task
   */
  function runEngineTask(query, task) {
    cancelQuery();
    runLatestTask(output, async (isCurrent) => {
      statusText.textContent = t("Running…");
      progress.hidden = true;
      const stopButton = renderButton(t("Stop"), () => cancelQuery(renderParagraph(t("Stopped."))));
      replaceContent(output, renderParagraph(statusText, " ", stopButton), progress);
      await engine.loadAssets();
      if (!isCurrent()) return;
      isRunning = true;
      const content = await task().catch((error) =>
        error instanceof TableTooLargeError ? renderCliFallback(query) : renderError(error),
      );
      if (!isCurrent()) return;
      isRunning = false;
      replaceContent(output, content);
    });
  }

  /**
   * @param {string} query
   * @param {QueryResult} result
   * @returns {Promise<Content>}
   */
  async function renderResult(query, result) {
    const { rows, hasMore } = await result.fetchRows(MAX_DISPLAYED_ROWS);
    const downloadAllRows = async () => [
      await downloadCsv(result),
      await renderResult(query, result),
    ];
    return [
      renderParagraph(
        hasMore
          ? t("The first %(count)s rows.", { count: MAX_DISPLAYED_ROWS })
          : tn("%(num)s row.", "%(num)s rows.", rows.length),
        " ",
        renderButton(t("Download CSV"), () =>
          hasMore ? runEngineTask(query, downloadAllRows) : downloadCsv(result),
        ),
      ),
      renderTable(
        t("Result"),
        result.columns,
        rows.map((cells) => cells.map((cell) => cell ?? h("span", { class: "wl-muted" }, "NULL"))),
      ),
    ];
  }

  const editor = renderEditor((query) =>
    query.trim()
      ? runEngineTask(query, async () => renderResult(query, await engine.runScript(query)))
      : cancelQuery(),
  );
  replaceContent(container, editor, output);
}

/** @param {Error} error */
const renderError = (error) =>
  h("div", { class: "wl-message wl-verbatim wl-verbatim--wrapped", role: "alert" }, error.message);

/**
 * Download `result` as result.csv. Return a warning if it was truncated, and otherwise false.
 * @param {QueryResult} result
 */
async function downloadCsv(result) {
  const { rows, hasMore } = await result.fetchRows(MAX_DOWNLOADED_ROWS);
  const blob = new Blob(formatCsvLines([result.columns, ...rows]), { type: "text/csv" });
  const href = URL.createObjectURL(blob);
  h("a", { href, download: "result.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return (
    hasMore &&
    h(
      "p",
      { class: "wl-message" },
      t("The file has only the first %(count)s rows.", { count: MAX_DOWNLOADED_ROWS }),
    )
  );
}
