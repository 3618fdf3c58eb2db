// A real keyboard types on the board, wherever the focus is.

const MOVES = ["Tab", "ArrowLeft", "ArrowRight"];

export function typeOn(board, { input, list }) {
  let pointed = false; // a click left the focus where it is, so Enter is not meant for that control

  function isForBoard({ key, target }) {
    if (key !== "Enter") return key === "Backspace" || /^\S$/u.test(key);
    return target === input || target === document.body || (pointed && target.matches("button"));
  }

  function onKey(event) {
    const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
    const shortcut = (ctrlKey || metaKey || altKey) && !event.getModifierState("AltGraph");
    if (MOVES.includes(key)) pointed = false;
    if (shortcut || isComposing || (target !== input && target.closest("input, dialog"))) return;
    if (key === "Escape") board.edit(null);
    else if (key === "Dead") board.focus();
    else if (isForBoard(event)) {
      event.preventDefault();
      input.focus({ preventScroll: true });
      board.entry.press(key);
    }
  }

  addEventListener("pointerdown", () => (pointed = true));
  addEventListener("keydown", (event) => list.isConnected && onKey(event));
}
