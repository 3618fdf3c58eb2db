// Words and colours drawn as tiles, each with its state in words for screen readers.
import { button, el } from "./dom.js";

const NEXT_COLOUR = { B: "Y", Y: "G", G: "B" };
const ARROW_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const MEANINGS = { G: "correct", Y: "present", B: "absent" };
let wordsLanguage = "en";
let tilePattern = /./gu;

/** Games of equations show purple for yellow, and a language has its own capitals. */
export function useGame({ equations, language, digraphs }) {
  document.body.classList.toggle("equations", equations);
  wordsLanguage = language ?? "en";
  tilePattern = new RegExp([...digraphs, "."].join("|"), "gu");
}

export const tilesOf = (word) => word.match(tilePattern) ?? [];

/** A colour's name in both palettes, of which the styles show the one in use. */
export function colourName(colour) {
  const present = document.body.classList.contains("equations") ? "purple" : "yellow";
  return [
    el("span.usual-palette", {}, { G: "green", Y: present, B: "black" }[colour]),
    el("span.other-palette", {}, { G: "orange", Y: "blue", B: "black" }[colour]),
  ];
}

/** Upper case, unless that would change the number of tiles, as with ß. */
export function shown(word) {
  const capital = (letter) => letter.toLocaleUpperCase(wordsLanguage);
  return [...word].map((c) => (capital(c).length === c.length ? capital(c) : c)).join("");
}

/** Typed text in a game's spelling. `aliases` maps other ways of typing a tile to the tile. */
export const spelled = (text, aliases) =>
  Object.entries(aliases)
    .reduce((typed, [alias, tile]) => typed.replaceAll(alias, tile), text.normalize())
    .toLowerCase();

export const wordText = (word) => el("bdi.word", {}, shown(word));

export const allOf = (colour, word) => colour.repeat(tilesOf(word).length);

export const withColour = (colours, place, colour) =>
  colours.slice(0, place) + colour + colours.slice(place + 1);

const tileLabel = (letter, colour) => (colour ? `${letter} ${MEANINGS[colour]}` : letter);

/** A row to look at; `size` is "large", "medium" or "small". */
export function tileRow(word, colours, size) {
  const letters = tilesOf(word).map(shown);
  const label = letters.map((letter, place) => tileLabel(letter, colours[place])).join(", ");
  return el(
    `span.tiles.${size}`,
    { role: "img", "aria-label": label, "--tiles": letters.length },
    letters.map((letter, place) =>
      el("span.tile", { "data-colour": colours[place] }, letter.trim() || null),
    ),
  );
}

/** A row whose tiles cycle when pressed. `doubtful` holds the places to point out. */
export function tappableRow(word, colours, { name, doubtful = [], onChange }) {
  const letters = tilesOf(word).map(shown);
  const whole = colours.padEnd(letters.length, "B");
  const tile = (letter, place) => {
    const [colour, doubted] = [colours[place], doubtful.includes(place)];
    return button(
      doubted ? "tile.doubtful" : "tile",
      {
        "data-colour": colour,
        "data-key": `${name} ${place}`,
        "aria-label": `Tile ${place + 1}: ${tileLabel(letter, colour)}${doubted ? ", doubtful" : ""}`,
        onclick: () => onChange(withColour(whole, place, NEXT_COLOUR[colour] ?? "B")),
        onkeydown: ({ key }) => row.children[place + ARROW_STEPS[key]]?.focus(),
      },
      letter,
    );
  };
  const attributes = { role: "group", "aria-label": name, "--tiles": letters.length };
  const row = el("div.tiles.large", attributes, letters.map(tile));
  return row;
}
