// The page's state lives in the URL: #view?game=...&mode=...&rows=salet:BYBBB,crony:BBGBB

let defaults;

/** The game and the mode of a link that names none. */
export const useDefaults = ({ game, mode }) => (defaults = { game, mode });

export function readState() {
  const [view, query] = location.hash.slice(1).split("?");
  // A plus is an equation's, never a space.
  const fields = new URLSearchParams(query?.replaceAll("+", "%2B"));
  return { ...defaults, ...Object.fromEntries(fields), view: view || "helper" };
}

export function urlOf({ view, ...fields }) {
  const kept = Object.entries(fields).filter(([name, value]) => value && value !== defaults[name]);
  const query = String(new URLSearchParams(kept)).replaceAll("%3A", ":").replaceAll("%2C", ",");
  return `#${view}${query && "?"}${query}`;
}

/** Change some fields, as a step that Back undoes unless it is to `replace` the last one. */
export function go(changes, { replace = false } = {}) {
  const url = urlOf({ ...readState(), ...changes });
  history[replace || url === location.hash ? "replaceState" : "pushState"](null, "", url);
  refresh();
}

/** Show the URL's view again. */
export const refresh = () => dispatchEvent(new PopStateEvent("popstate"));

export const readRows = (text = "") =>
  text
    .split(",")
    .filter(Boolean)
    .map((row) => row.split(":"))
    .map(([guess, colours = ""]) => ({ guess, colours: colours.toUpperCase() }));

export const rowTexts = (rows) =>
  rows.map(({ guess, colours }) => (colours ? `${guess}:${colours}` : guess));

export const writeRows = (rows) => rowTexts(rows).join(",");
