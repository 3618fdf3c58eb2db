// How sure a strategy is: a title, its tone, and an explanation.
import { figure } from "./dom.js";
import { shown } from "./tiles.js";

const AIMS = { expected: "weighted mean", losses: "number of lost answers" };

/** `claim` is the solver's, if it made the strategy; a `warning` outweighs a clean replay. */
export function standing(outline, claim) {
  const { warning } = outline;
  if (claim) return solverStanding(claim, outline.error_count > 0);
  if (outline.error_count) return { title: "Has faults", tone: "warn", explanation: warning };
  if (warning) return { title: "May be incomplete", tone: "warn", explanation: warning };
  const explanation = "It wins every answer. That alone does not prove it best.";
  return { title: "Verified", tone: "good", explanation };
}

function solverStanding(claim, loses) {
  const { status, objective, start, lower_bound: bound } = claim;
  const none = `No strategy${start.length ? ` that opens with ${start.map(shown).join(", ")}` : ""}`;
  const aim = AIMS[objective] ?? objective;
  if (status === "optimal") {
    const explanation = loses
      ? `This strategy loses some answers. ${none} loses fewer.`
      : `${none} has a lower ${aim}.`;
    return { title: "Proved optimal", tone: loses ? "warn" : "good", explanation };
  }
  const sentences = [
    claim.timed_out && "Time ran out before the search ended.",
    claim.interrupted && "The search was cancelled.",
    `This strategy ${loses ? "loses some answers, and" : "wins every answer, but"} is not proved best.`,
    bound > 0 && `${none} has a ${aim} below ${boundText(bound)}.`,
  ];
  return {
    title: loses ? "Loses some answers" : "Valid, not proved best",
    tone: loses ? "warn" : "plain",
    explanation: sentences.filter(Boolean).join(" "),
  };
}

/** Rounded down, so that it stays true. */
const boundText = (bound) => figure(Math.floor(bound * 1e4) / 1e4, Number.isInteger(bound) ? 0 : 4);
