// Starts the explorer in a page that holds its own data. The path lives in the URL.
import { addDisplayButtons } from "./display.js";
import { ignoreDoubleTaps } from "./dom.js";
import { createExplorer } from "./explorer.js";

const saved = JSON.parse(document.querySelector("#data")?.textContent ?? "");
const offlineExplorer = createExplorer(saved.outline, {
  standing: saved.standing,
  formats: ["json"],
  fileIn: () => new Blob([saved.file], { type: "application/json" }),
  onWalk: (path) => (location.hash = path.join(",")),
});
const followUrl = () => offlineExplorer.show(location.hash.slice(1).split(","));

addDisplayButtons();
document.querySelector("main")?.append(offlineExplorer.element);
addEventListener("hashchange", followUrl);
ignoreDoubleTaps();
followUrl();
