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

/** A field that is never redrawn while it is typed in. `onChange` gets each valid value. */
export function createField(label, input, onChange) {
  let known = "";
  input.addEventListener("input", () => input.validity.valid && onChange(input.value));
  input.addEventListener("blur", () => (input.value = known));
  function show(value) {
    known = value ?? "";
    if (document.activeElement !== input) input.value = known;
  }
  return { element: field(label, input), show };
}

export function createDayField(onChange) {
  const input = el("input", { type: "date", min: FIRST_DAY, onfocus: () => (input.max = today()) });
  return createField("Date", input, onChange);
}

/** A checkbox with its name and what it does. `onChange` gets whether it is on. */
export function createSwitch([name, meaning], onChange) {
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
