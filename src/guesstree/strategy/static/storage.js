// What is kept in the browser. Each value is stored with the version of its form.

const STORAGE_VERSION = 1;
const unsaved = new Map(); // what the browser refused to store lasts for this visit
let refused = false;

/** A browser may refuse storage, above all to a page opened from a file. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

/** The first release stored a bare "on" or "off". */
const parsedEntry = (text) =>
  /^(on|off)$/.test(text) ? { version: 1, value: text === "on" } : JSON.parse(text);

const storedEntry = (key) => withStorage((storage) => parsedEntry(storage.getItem(key)));

/** Null if nothing is stored, or nothing of this version. */
export function readStored(key) {
  if (unsaved.has(key)) return unsaved.get(key);
  const entry = storedEntry(key);
  return entry?.version === STORAGE_VERSION ? entry.value : null;
}

export const storedKeys = (start) =>
  [...new Set([...(withStorage(Object.keys) ?? []), ...unsaved.keys()])].filter((key) =>
    key.startsWith(start),
  );

export const isStorageRefused = () => refused;

/** A null value is removed. What a newer page has stored is never written over. */
export function store(key, value) {
  const save = (storage) => {
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, JSON.stringify({ version: STORAGE_VERSION, value }));
    return true;
  };
  unsaved.set(key, value);
  if (storedEntry(key)?.version > STORAGE_VERSION) return;
  if (withStorage(save)) unsaved.delete(key);
  else refused = true;
}
