/** Opens each URL in Firefox, and prints the text of each page and any errors, as JSON. */
import puppeteer from "puppeteer-core";

const [executablePath, ...urls] = process.argv.slice(2);
// Optimising DuckDB's WebAssembly would take longer than the whole test.
const extraPrefsFirefox = { "javascript.options.wasm_optimizingjit": false };
const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
const [page] = await browser.pages();
const [texts, errors] = [[], []];
page.on("pageerror", (error) => errors.push(`${page.url()}: ${error.message}`));
try {
  for (const url of urls) {
    await page.goto(url);
    await page.waitForFunction("!document.querySelector('[aria-busy]')", { timeout: 60_000 });
    texts.push(await page.$eval("article", (article) => article.innerText));
  }
} finally {
  await browser.close();
}
console.log(JSON.stringify({ texts, errors }));
