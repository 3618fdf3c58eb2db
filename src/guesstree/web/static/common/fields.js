// Labelled form controls.
import { el } from "../shared/dom.js";
import { today } from "./days.js";

const FIRST_DAY = "2021-06-19";

export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

export const select = (options, attributes = {}) =>
  el(
    "select",
    attributes,
    options.map(([value, text]) => el("option", { value }, text)),
  );

export const wordInput = (attributes) =>
  el("input", { autocomplete: "off", autocapitalize: "none", spellcheck: "false", ...attributes });

/** A checkbox with its name and what it does. `onChange` gets whether it is on. */
export function createSwitch(name, meaning, onChange) {
  const box = el("input", { type: "checkbox", onchange: () => onChange(box.checked) });
  const element = el("label.switch", {}, box, el("b", {}, name), el("span.quiet", {}, meaning));
  return {
    element,
    show(offered, on) {
      element.hidden = !offered;
      box.checked = on;
    },
  };
}

/** The day on which a game was played; today, unless the URL has a `date`. */
export function createDayField(onChange) {
  const input = el("input", {
    type: "date",
    min: FIRST_DAY,
    onchange: () => input.validity.valid && onChange(input.value),
  });
  const element = field("Date", input);
  return {
    element,
    show(state) {
      input.max = today();
      input.value = state.date ?? today();
    },
  };
}
