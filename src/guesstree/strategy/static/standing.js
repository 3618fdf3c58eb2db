// How sure a strategy is: a title, its tone, and an explanation.
import { figure } from "./dom.js";
import { shown } from "./tiles.js";

/** `claim` is the solver's, if it made the strategy; a `warning` outweighs a clean replay. */
export function standing(outline, claim, warning) {
  if (claim) return solverStanding(claim);
  if (outline.error_count) return { title: "Has faults", tone: "warn", explanation: warning };
  if (warning) return { title: "May be incomplete", tone: "warn", explanation: warning };
  const explanation = "It wins every answer. That alone does not prove it best.";
  return { title: "Verified", tone: "good", explanation };
}

function solverStanding(claim) {
  const { status, objective, start, lower_bound: bound } = claim;
  const none = `No strategy${start.length ? ` that opens with ${start.map(shown).join(", ")}` : ""}`;
  if (status === "optimal")
    return {
      title: "Proved optimal",
      tone: "good",
      explanation: `${none} has a lower ${objective}.`,
    };
  const loses = status === "partial";
  const sentences = [
    claim.timed_out && "Time ran out before the search ended.",
    claim.interrupted && "The search was cancelled.",
    `This strategy ${loses ? "loses some answers, and" : "wins every answer, but"} is not proved best.`,
    bound > 0 && `${none} has a ${objective} below ${figure(bound)}.`,
  ];
  return {
    title: loses ? "Loses some answers" : "Valid, not proved best",
    tone: loses ? "warn" : "plain",
    explanation: sentences.filter(Boolean).join(" "),
  };
}
