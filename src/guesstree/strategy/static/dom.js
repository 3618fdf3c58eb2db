// Building elements. Strings always become text nodes, so a word can never become markup.

/** `el("p.note", {title, onclick}, ...children)`; false and null are left out everywhere. */
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const button = (classes, attributes, ...children) =>
  el(`button.${classes}`, { type: "button", ...attributes }, ...children);

const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };
const TAPPED_IN_A_ROW = ".tile, .key, .steps";

/** A double tap is one tap, whatever its first half has put under the finger. */
export function ignoreDoubleTaps() {
  let last = { timeStamp: -Infinity };
  function onClick(event) {
    const { timeStamp, x, y, detail, target } = event;
    if (!detail || target.closest("input, select")) return; // a key's, or passed on by a label
    const repeats = Boolean(target.closest(TAPPED_IN_A_ROW));
    const near = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
    if (
      near &&
      timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds &&
      !(repeats && last.repeats)
    ) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { timeStamp, x, y, repeats };
  }
  addEventListener("click", onClick, { capture: true });
}

const present = (children) => children.flat(Infinity).filter((c) => c !== false && c != null);

/** Replace the children. Focus moves to the new element with the same `data-key`, if any. */
export function fill(parent, ...children) {
  const focused = parent.contains(document.activeElement) && document.activeElement;
  parent.replaceChildren(...present(children));
  if (!focused) return;
  const keyed = [...parent.querySelectorAll("[data-key]")];
  const twin = keyed.find((element) => element.dataset.key === focused.dataset.key);
  twin?.focus({ preventScroll: true });
}

const ICONS = {
  close: "M6 6l12 12M18 6L6 18",
  down: "M6 9l6 6 6-6",
  edit: "M4 20l1-4L16 5l3 3L8 19zM14 7l3 3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zM12 9a3 3 0 100 6 3 3 0 000-6z",
  moon: "M20 14.5A8.5 8.5 0 119.5 4 7 7 0 0020 14.5z",
  back: "M10 6l-6 6 6 6M4 12h16",
  next: "M9 6l6 6-6 6",
  previous: "M15 6l-6 6 6 6",
  tick: "M5 12.5l4.5 4.5L19 7.5",
};

export function icon(name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export const iconButton = (name, label, attributes) =>
  button("icon", { "aria-label": label, title: label, ...attributes }, icon(name));

/** A half is rounded as Python rounds it, so that a figure agrees with the sentence beside it. */
export const figure = (value, digits = 0) =>
  value?.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
    roundingMode: "halfEven",
    signDisplay: "negative", // never -0.00
  }) ?? "–";

export const counted = (count, noun) =>
  `${figure(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

/** Text for screen readers only. */
export const unseen = (text) => el("span.unseen", {}, text);

export const bar = (share) => el("span.bar", { "--share": share, "aria-hidden": "true" });

export const badge = (text, tone) => el(`span.badge.${tone}`, {}, text);

export const notice = (tone, ...children) => el(`div.notice.${tone}`, {}, ...children);

export const stats = (entries) =>
  el(
    "dl.stats",
    {},
    entries.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );

/** A list that draws `first` items and more on request, so that a long one stays smooth. */
export function pagedList(selector, items, draw, first) {
  const list = el(selector);
  const more = button("link.more", {
    onclick: () => {
      const next = list.childElementCount;
      extend(10 * first);
      list.children[next].querySelector("button")?.focus();
    },
  });
  function extend(count) {
    const drawn = list.childElementCount;
    list.append(...items.slice(drawn, drawn + count).map((item) => el("li", {}, draw(item))));
    const left = items.length - list.childElementCount;
    more.textContent = `Show more (${figure(left)} left)`;
    more.hidden = !left;
  }
  extend(first);
  return [list, more];
}
