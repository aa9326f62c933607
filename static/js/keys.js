// The keyboard of the judge's and the adjudicator's page. Senses are ticked by number, and a
// digit that could be the start of a longer number waits a moment.

import { Store } from "./store.js";

const NEXT_DIGIT_WITHIN = 700;
const preferences = new Store("lexmap:preferences");

export const letterKeys = {
  get on() {
    return preferences.get("letters") ?? true;
  },
  set on(value) {
    preferences.set("letters", value);
  },
};

export function mark(box) {
  box?.focus({ preventScroll: true });
  box?.closest("label, tr").scrollIntoView({ block: "nearest" });
}

export function move(boxes, step) {
  // As they stand on screen: a search moves the senses of the word itself to the top.
  const top = (box) => box.getBoundingClientRect().top;
  const visible = boxes.filter((box) => box.offsetParent).sort((one, other) => top(one) - top(other));
  const at = visible.indexOf(document.activeElement);
  mark(at < 0 ? visible.at(step > 0 ? 0 : -1) : visible[at + step]);
}

// `boxes` gives the checkboxes, each followed by its number, which need not be its place in the
// list. Any element with a data-key is clicked by that key.
export function listenToKeys({ boxes, onDigits = () => {} }) {
  let digits = "";
  let afterDigit = false;
  let timer;

  function finishNumber() {
    clearTimeout(timer);
    if (!digits) return;
    const box = boxes().find((one) => one.nextElementSibling.textContent === digits);
    onDigits((digits = ""));
    if (!box?.offsetParent) return; // the filter hides it
    mark(box);
    box.click();
  }

  function addDigit(digit) {
    const count = boxes().length;
    if (Number(digits + digit) > count) finishNumber();
    if (!digits && digit === "0") return;
    digits += digit;
    clearTimeout(timer);
    if (Number(digits) * 10 > count) return finishNumber();
    onDigits(digits);
    timer = setTimeout(finishNumber, NEXT_DIGIT_WITHIN);
  }

  addEventListener("pointerdown", finishNumber, true);
  addEventListener("keydown", (event) => {
    const { target } = event;
    const key = event.key.toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || key === "shift") return;
    if (event.defaultPrevented || target.closest("dialog, textarea, select, input:not([type=checkbox])")) return;
    if (key === " " && afterDigit) event.preventDefault(); // it ends the number, and must not untick it
    afterDigit = /^\d$/.test(key) && letterKeys.on;
    const isLetter = key.length === 1;
    if (isLetter && !letterKeys.on) return;
    if (/^\d$/.test(key)) {
      event.preventDefault();
      if (!event.repeat) addDigit(key);
      return;
    }
    finishNumber();
    if (key === "enter" && target.closest("a, button, summary")) return;
    const step = { arrowdown: 1, j: 1, arrowup: -1, k: -1 }[key];
    const control = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === key);
    if (step || control) event.preventDefault();
    if (step) move(boxes(), step);
    else if (control?.matches("input, textarea")) control.focus();
    else if (!event.repeat) control?.click(); // a key that is held must not answer a run of synsets
  });
}
