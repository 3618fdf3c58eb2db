// Sentences and percentages.
import { figure } from "../shared/dom.js";

const TINY = 0.001;

/** With a capital, unless it starts with a file's name, and with a stop. @param {string} text */
export function sentence(text) {
  const first = text.split(" ")[0].includes(".") ? text[0] : text[0].toUpperCase();
  return `${first}${text.slice(1)}${text.endsWith("?") ? "" : "."}`;
}

export function percent(share) {
  if (share > 0 && share < TINY) return "<0.1%";
  if (share < 1 && share > 1 - TINY) return ">99.9%";
  return `${figure(100 * share, share < 0.1 || (share > 0.99 && share < 1) ? 1 : 0)}%`;
}
