/** Live reload for `wordlore serve --watch`: reloads after a rebuild, or shows the build's error. */

const POLL_INTERVAL_MS = 150;
const pageVersion = new URL(import.meta.url).search.slice(1);

const banner = document.createElement("pre");
banner.setAttribute("role", "alert");
banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 99; max-height: 50vh; margin: 0;
  padding: 1em; overflow: auto; font-size: 14px; white-space: pre-wrap; color: white;
  background: #8b1a1a`;

async function pollBuildState() {
  /** @type {{version: string, error: string | null}} */
  const { version, error } = await (await fetch(new URL("state", import.meta.url))).json();
  if (version !== pageVersion) return location.reload();
  if (!error) banner.remove();
  else if (banner.textContent !== error || !banner.isConnected) {
    banner.textContent = error;
    document.body.append(banner);
  }
}

for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  if (!document.hidden) await pollBuildState().catch(() => {}); // The server may have stopped.
}
