// The dark and colour-blind switches, remembered in the browser.
import { iconButton } from "./dom.js";
import { readStored, store } from "./storage.js";

function displaySwitch(name, iconName, label, system) {
  const key = `guesstree-${name}`;
  let choice = readStored(key);
  const isOn = () => choice ?? Boolean(system?.matches);
  const apply = () => {
    document.body.classList.toggle(name, isOn());
    control.setAttribute("aria-pressed", isOn());
  };
  const control = iconButton(iconName, label, {
    onclick: () => {
      choice = !isOn();
      store(key, choice);
      apply();
    },
  });
  system?.addEventListener("change", apply);
  apply();
  return control;
}

export function addDisplayButtons() {
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  document.documentElement.classList.add("chosen");
  document.querySelector("#display")?.append(
    displaySwitch("colour-blind", "eye", "Colour-blind palette"),
    displaySwitch("dark", "moon", "Dark theme", prefersDark),
  );
}
