// What one build of the site holds. The build writes this file anew.
export const BUILD = {
  bundles: {}, // the file of each
  bytes: 0, // of all bundles
  scripts: {}, // Pyodide's own
  day: "", // on which it was made
  lock: {}, // Pyodide's list of packages
  prepared: {}, // replies, by path
};
