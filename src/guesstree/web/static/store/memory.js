// What the page remembers. One host may serve several games, so each path has its own memory.
import { readStored, store, storedKeys } from "../shared/storage.js";

const keyOf = (name) => `guesstree:${location.pathname.replace(/index\.html$/, "")}:${name}`;

export const recall = (name, fallback) => readStored(keyOf(name)) ?? fallback;

/** A null value is forgotten. */
export const remember = (name, value) => store(keyOf(name), value);

export const recallAll = (start) => storedKeys(keyOf(start)).map(readStored).filter(Boolean);

/** The name under which a choice is remembered. A mode stays with its family of games. */
export const choiceName = (choice, game) =>
  choice === "mode" && !game.startsWith("wordle") ? `mode ${game}` : choice;
