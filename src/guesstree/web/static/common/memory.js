// What the page remembers. One host may serve several games, so each path has its own memory.
import { readStored, store } from "../shared/storage.js";

const keyOf = (name) => `guesstree:${location.pathname.replace(/index\.html$/, "")}:${name}`;

export const recall = (name, fallback) => readStored(keyOf(name)) ?? fallback;

export const remember = (name, value) => store(keyOf(name), value);
