// Summing and showing the figures of turns and games.
import { figure } from "../shared/dom.js";
import { dateOf, dayOf } from "../store/games.js";

const NOTHING = 0.005; // rounds to 0.00

export const sum = (items, name) => items.reduce((total, item) => total + item[name], 0);

export const mean = (items, name) => sum(items, name) / items.length;

/** What a game keeps of its review. @returns {import("../store/games.js").Grade} */
export const gradeOf = ({ outcome, answer, turns, notes, date }, game) => ({
  date: dateOf(game) || date || dayOf(game),
  answers: [answer].flat(),
  assumed: game.grade?.assumed ?? notes.some(({ code }) => code === "last-word"),
  outcome,
  guesses: turns.length,
  skill: mean(turns, "skill"),
  luck: sum(turns, "luck"),
});

export const signed = (value) =>
  (Math.abs(value) < NOTHING ? "" : value < 0 ? "−" : "+") + figure(Math.abs(value), 2);
