// The judge's page: ties the deck, the buttons and the keys to what is on screen.

import { Card } from "./card.js";
import { Deck } from "./deck.js";
import { listenToKeys } from "./keys.js";
import { Outbox } from "./outbox.js";
import { Server } from "./server.js";
import { Store } from "./store.js";

const find = (selector) => document.querySelector(selector);
const page = find("#desk").dataset;
const stage = find("#stage");
const outbox = new Outbox(page.store);
const drafts = new Store(`${page.store}:draft`); // ticks that are not saved yet
const preferences = new Store("lexmap:preferences");
let shown;

const deck = new Deck({
  server: new Server(page),
  outbox,
  urls: page,
  first: stage.firstElementChild && new Card(stage.firstElementChild),
  onChange: render,
});

function render() {
  const card = deck.current;
  if (card !== shown) show(card);
  find("#finished").hidden = Boolean(card) || !deck.exhausted;
  find("#waiting").hidden = Boolean(card) || deck.exhausted;
  find("#correcting").hidden = !card || card.saved === null;
  find("[data-action=none]").ariaPressed = Boolean(card?.none);
  for (const name of ["none", "save"]) find(`[data-action=${name}]`).disabled = !card;
  if (deck.done !== null) find("#done").textContent = deck.done;

  const refusal = outbox.refusal;
  for (const notice of document.querySelectorAll("[data-trouble]")) {
    notice.hidden = notice.dataset.trouble !== (deck.trouble ?? (refusal && "refused"));
  }
  if (refusal) {
    find("[data-trouble=refused] span").textContent = refusal.reason;
    find("[data-trouble=refused] a").href = `${page.home}${refusal.item}/`;
  }
  find("#unsent").hidden = !(deck.trouble || refusal) || !outbox.entries.length;
  find("#unsent b").textContent = outbox.entries.length;
}

function show(card) {
  if (shown) history.replaceState(null, "", page.home); // a reload goes on, not back
  shown?.stopClock();
  shown = card;
  find("#undecided").hidden = true;
  stage.replaceChildren(...(card ? [card.form] : []));
  if (!card) return;
  const draft = drafts.get(card.item);
  if (draft && card.saved === null) card.fields = draft;
  card.form.focus({ preventScroll: true });
  if (!document.hidden) card.startClock();
}

const actions = {
  save() {
    if (!shown) return;
    find("#undecided").hidden = shown.hasTicks || Boolean(shown.none);
    if (!find("#undecided").hidden) return;
    drafts.remove(shown.item);
    deck.save();
  },
  none() {
    if (!shown) return;
    shown.none = "none";
    actions.save();
  },
  back: () => deck.back(),
  down: () => shown?.move(1),
  up: () => shown?.move(-1),
  help: () => find("#help").showModal(),
};

stage.addEventListener("submit", (event) => event.preventDefault());
stage.addEventListener("change", () => {
  if (shown.hasTicks) shown.none = "";
  if (shown.saved === null) drafts.set(shown.item, shown.fields);
  find("#undecided").hidden = true;
  render();
});
for (const button of document.querySelectorAll("[data-action]")) {
  button.addEventListener("click", (event) => {
    // The second click of a double click would answer the next synset unseen.
    if (event.detail < 2 || button.dataset.action === "back") actions[button.dataset.action]();
  });
}

const letters = find("#letter-keys");
letters.checked = preferences.get("letters") ?? true;
letters.addEventListener("change", () => preferences.set("letters", letters.checked));
find("#help").addEventListener("close", () => shown?.form.focus());
listenToKeys({ actions, card: () => shown, lettersOn: () => letters.checked });

document.addEventListener("visibilitychange", () => (document.hidden ? shown?.stopClock() : shown?.startClock()));
addEventListener("online", () => deck.sync());
addEventListener("beforeunload", (event) => outbox.store.isVolatile && event.preventDefault());
render();
deck.sync();
