// Colouring from a real keyboard: ↓ and ↑ go from line to line, and there a letter sets a tile.
import { withColour } from "../shared/tiles.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const COLOURS = { b: "B", y: "Y", p: "Y", g: "G" };

const placeOf = (tile) => tile.parentElement.dataset.place;

const firstOfLastRow = (tiles) => tiles.find((tile) => placeOf(tile) === placeOf(tiles.at(-1)));

/** Past the ends of the `list`, the focus goes back to the guess. */
export function steer(board, { list, input }) {
  let steering = false; // the arrows led here, so B, Y and G are colours and not a new guess

  const tiles = () => [...list.querySelectorAll("button.tile")];

  function focus(tile) {
    if (!tile && input.isConnected) return board.focus();
    (tile ?? firstOfLastRow(tiles())).focus(); // a finished game has nothing to type, but may be recoloured
    steering = true;
  }

  function paint({ dataset, children }, tile, colour) {
    const colours = [...children].map((each) => each.dataset.colour ?? "B").join("");
    board.recolour(Number(dataset.place), Number(dataset.board), withColour(colours, tile, colour));
  }

  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const [all, width] = [tiles(), list.querySelector(".tiles")?.childElementCount];
    if (ctrlKey || metaKey || altKey || !all.length || !list.isConnected) return;
    const [place, colour] = [all.indexOf(target), COLOURS[key.toLowerCase()]];
    const resting = target === input || target === document.body;
    if (key in STEPS && place >= 0) focus(all[place + STEPS[key] * width]);
    else if (key in STEPS && resting)
      focus(key === "ArrowDown" ? firstOfLastRow(all) : all.at(-width));
    else if (!steering || place < 0) return;
    else if (key === "Backspace") focus(all[Math.max(place - 1, 0)]);
    else if (key === "Escape") board.focus();
    else if (!colour) return;
    else {
      paint(target.parentElement, place % width, colour);
      focus(tiles()[place + 1]);
    }
    event.preventDefault();
    event.stopPropagation(); // or the key would also be typed
  }

  input.addEventListener("focus", () => (steering = false));
  addEventListener("pointerdown", () => (steering = false));
  addEventListener("keydown", onKey, { capture: true });
}
