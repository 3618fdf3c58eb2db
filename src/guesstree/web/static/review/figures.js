// Summing and showing the figures of turns and games.
import { figure } from "../shared/dom.js";

const NOTHING = 0.005; // rounds to 0.00

export const sum = (items, name) => items.reduce((total, item) => total + item[name], 0);

export const mean = (items, name) => sum(items, name) / items.length;

export const signed = (value) =>
  (Math.abs(value) < NOTHING ? "" : value < 0 ? "−" : "+") + figure(Math.abs(value), 2);
