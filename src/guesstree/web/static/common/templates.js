// The fixed parts of the views, which index.html holds, and their form controls.
import { el } from "../shared/dom.js";

/**
 * A template's `element`, and each part by its name. What is only for another `view` is left out.
 * @type {(id: string, view?: string) => any}
 */
export function fromTemplate(id, view) {
  const template = /** @type {any} */ (document.getElementById(id));
  const element = document.importNode(template.content.firstElementChild, true);
  for (const part of element.querySelectorAll(`[data-view]:not([data-view=${view}])`))
    part.remove();
  const parts = [...element.querySelectorAll("[data-part], [name]")];
  return { ...Object.fromEntries(parts.map((x) => [x.dataset.part ?? x.name, x])), element };
}

export function offer(select, values, textOf) {
  select.append(...values.map((value) => el("option", { value }, textOf(value))));
}

export function offerGames({ name, mode }, { games, modes, titles }) {
  offer(name, games, (each) => titles[each]);
  offer(mode, modes, (each) => each[0].toUpperCase() + each.slice(1));
}

/**
 * Reports each valid change of a named control, and gives a function that shows their `values`
 * and hides those that are not `offered`. A field is never redrawn while it is typed in.
 */
export function bind(root, onChange) {
  let known = {};
  const held = (control) => (control.type === "checkbox" ? "checked" : "value");
  const draw = (control) => (control[held(control)] = known[control.name] ?? "");
  const controls = [...root.querySelectorAll("[name]")];
  for (const control of controls) {
    control.oninput = () =>
      control.validity.valid && onChange(control.name, control[held(control)]);
    control.onblur = () => draw(control);
  }
  return (values, offered) => {
    known = values;
    for (const control of controls) {
      control.closest("label").hidden = offered[control.name] === false;
      if (!control.matches("input:focus:not([type=checkbox])")) draw(control);
    }
  };
}
