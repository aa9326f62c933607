// What the dock and the empty stage say about the deck.

const find = (selector) => document.querySelector(selector);

function showOnly(attribute, value) {
  for (const element of document.querySelectorAll(`[data-${attribute}]`)) {
    element.hidden = element.dataset[attribute] !== value;
  }
}

export function hint(name) {
  showOnly("hint", name);
}

export function showDigits(digits) {
  find("#digits").hidden = !digits;
  find("#digits").textContent = `${digits}_`;
}

function stateOf(card) {
  if (!card || card.isOpen) return "";
  return card.isChanged ? "changed" : card.isSkipped ? "skipped" : "answered";
}

export function showStatus(deck, outbox) {
  const card = deck.current;
  showOnly("empty", card ? "" : (deck.exhausted && deck.reply.why) || "waiting");
  showOnly("standing", stateOf(card));
  for (const button of document.querySelectorAll("[data-needs-card]")) button.disabled = !card;
  for (const button of document.querySelectorAll("[data-none]")) {
    if (button.matches("button")) button.ariaPressed = card?.none === button.dataset.none;
  }
  find("[data-action=undo]").disabled = !deck.undoable.length;
  find("[data-action=guidelines]").hidden = !deck.guidelines.held;
  const done = Number(find("#done").dataset.before) + deck.gained;
  find("#done").textContent = done.toLocaleString(document.documentElement.lang);

  const ticked = card?.ticked.map((box) => box.nextElementSibling.textContent) ?? [];
  find("#ticked").hidden = !ticked.length;
  find("#ticked b").textContent = ticked.join(", ");

  showOnly("trouble", deck.trouble);
  const unsent = deck.trouble ? outbox.unsent.length : 0;
  find("#unsent").hidden = !unsent;
  find("#unsent b").textContent = unsent;
}
