// The keyboard. A number may have several digits, so a digit that could go on waits a moment.

const NEXT_DIGIT_WITHIN = 500;
const ALWAYS = { Enter: "save", ArrowDown: "down", ArrowUp: "up" };
const LETTERS = { j: "down", k: "up", n: "none", b: "back", "?": "help" };

export function listenToKeys({ actions, card, lettersOn }) {
  let digits = "";
  let timer;

  function finishNumber() {
    clearTimeout(timer);
    if (digits) card()?.toggle(Number(digits));
    digits = "";
  }

  function addDigit(digit) {
    const boxes = card().boxes;
    if (Number(digits + digit) > boxes.length) finishNumber();
    if (!digits && digit === "0") return;
    digits += digit;
    clearTimeout(timer);
    if (Number(digits) * 10 > boxes.length) return finishNumber();
    card().mark(boxes[digits - 1]);
    timer = setTimeout(finishNumber, NEXT_DIGIT_WITHIN);
  }

  addEventListener("pointerdown", finishNumber, true);
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || key === "Shift") return;
    if (target.closest("dialog, textarea, select, input:not([type=checkbox])")) return;
    if (/^\d$/.test(key) && lettersOn() && card()) {
      event.preventDefault();
      if (!event.repeat) addDigit(key);
      return;
    }
    if (key === " " && digits) event.preventDefault(); // it ends the number, and must not untick it
    finishNumber();
    if (key === "Enter" && target.closest("a, button, summary")) return;
    const action = ALWAYS[key] ?? (lettersOn() && LETTERS[key.toLowerCase()]);
    if (!action) return;
    event.preventDefault();
    // A key that is held down may move, but must not answer a run of synsets.
    if (!event.repeat || action === "down" || action === "up") actions[action]();
  });
}
