// The line that shows how far the solver has loaded.
import { el, figure } from "./shared/dom.js";

const [words, meter] = [el("span"), el("progress", { "aria-label": "Loading the solver" })];
const line = el("div.loading", {}, words, meter);

/** `loading` has the bytes `received` and their `total`. Null means that it has ended. */
export function showLoading(loading) {
  if (!loading) return line.remove();
  const [received, total] = [loading.received, loading.total].map((x) => figure(x / 2 ** 20, 1));
  const downloading = loading.received < loading.total;
  words.textContent = downloading ? `Downloading: ${received} of ${total} MB` : "Starting the solver…";
  if (downloading) meter.value = loading.received / loading.total;
  else meter.removeAttribute("value");
  if (!line.isConnected) document.querySelector("main")?.before(line);
}
