// Taking in what the page stored before it kept records: a list of reviews, and a game in hand.
import { today } from "../common/days.js";
import { allGames, hold, isSame, keep } from "./games.js";
import { gameOf, readLink } from "./link.js";
import { recall, remember } from "./memory.js";

/** Those links spell their words as the game does, and name just the switches that it has. */
const ANY_GAME = { boards: 1, aliases: {}, obscure: true, equations: true };

export function takeInEarlierGames({ defaults }) {
  if (recall("taken in")) return;
  /** @returns {import("./games.js").Game} */
  function recordOf({ url, day }, id) {
    const game = gameOf(readLink(url), ANY_GAME, defaults);
    return { ...game, id, kind: "own", date: game.date || day };
  }
  recall("reviews", []).forEach((entry, place) => {
    const game = recordOf(entry, `review-${place}`);
    keep({ ...game, begun: game.begun - place, grade: gradeOf(entry, game) });
  });
  const hand = recall("in hand", {});
  if (hand.url) {
    const game = recordOf(hand, "in-hand");
    const reviewed = allGames().find((each) => isSame(each, game));
    if (!reviewed) keep(game);
    if (hand.day === today()) hold("helper", reviewed ?? game);
  }
  remember("taken in", true);
}

function gradeOf({ day, answer, won, guesses, skill, luck }, { tapped, secret }) {
  const [outcome, assumed] = [won ? "won" : "lost", !tapped && !secret];
  return { date: day, answers: [answer], assumed, outcome, guesses, skill, luck };
}
