// Colouring from a real keyboard: ↓ and ↑ go from board to board, and there a letter sets a tile.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };
const COLOURS = { b: "B", y: "Y", p: "Y", g: "G" };

/** `paint(board, tile, colour)` redraws the `list`. Past its ends, the focus goes `home()`. */
export function steer(list, input, { paint, home }) {
  let steering = false; // the arrows led here, so B, Y and G are colours and not a new guess

  const tiles = () => [...list.querySelectorAll("button.tile")];

  function focus(tile) {
    if (!tile && input.isConnected) return home();
    (tile ?? tiles()[0]).focus(); // a finished game has nothing to type, but may be recoloured
    steering = true;
  }

  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    const [all, width] = [tiles(), list.querySelector(".tiles")?.childElementCount];
    if (ctrlKey || metaKey || altKey || !all.length || !list.isConnected) return;
    const [place, colour] = [all.indexOf(target), COLOURS[key.toLowerCase()]];
    const resting = target === input || target === document.body;
    if (key in STEPS && place >= 0) focus(all[place + STEPS[key] * width]);
    else if (key in STEPS && resting) focus(all.at(key === "ArrowDown" ? 0 : -width));
    else if (!steering || place < 0) return;
    else if (key === "Backspace") focus(all[Math.max(place - 1, 0)]);
    else if (key === "Escape") home();
    else if (!colour) return;
    else {
      paint(Number(target.closest("[data-board]").dataset.board), place % width, colour);
      focus(tiles()[place + 1]);
    }
    event.preventDefault();
    event.stopPropagation(); // or the key would also be typed
  }

  input.addEventListener("focus", () => (steering = false));
  addEventListener("pointerdown", () => (steering = false));
  addEventListener("keydown", onKey, { capture: true });
}
