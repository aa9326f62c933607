// The judge's page: ties the deck, the buttons and the keys to the card on screen.

import { letterKeys, listenToKeys, mark, move } from "../keys.js";
import { Store } from "../store.js";
import { Card, fromHtml } from "./card.js";
import { Deck } from "./deck.js";
import { Drafts } from "./drafts.js";
import { toggleExamples } from "./examples.js";
import { Finder } from "./finder.js";
import { Guidelines } from "./guidelines.js";
import { Outbox, outboxEvents } from "./outbox.js";
import { Server } from "./server.js";
import { hint, showDigits, showStatus } from "./status.js";

const find = (selector) => document.querySelector(selector);
const page = find("#desk").dataset;
const stage = find("#stage");
const server = new Server(page);
const outbox = new Outbox(page.store);
const drafts = new Drafts(page.store);
const finder = new Finder(server, page.search);
const guidelines = new Guidelines(find("#guidelines"), new Store(`${page.store}:guidelines`));
let shown;
let isLeaving = false;

Card.allowsRelations = "relations" in page;
const first = stage.firstElementChild && new Card(stage.firstElementChild);
const deck = new Deck({ server, outbox, guidelines, urls: page, first, isAssisted: "assisted" in page, onChange: render });

function render() {
  if (deck.current !== shown) show(deck.current);
  showStatus(deck, outbox);
  keepTime();
  // The study was carried over. Its address now leads to the new one, once no work is left behind.
  if (!deck.reply?.moved || isLeaving || outbox.unsent.length || (shown && drafts.has(shown))) return;
  isLeaving = true;
  location.assign(page.home);
}

function show(card) {
  if (shown) history.replaceState(null, "", page.home); // a reload goes on, not back
  shown?.runClock(false);
  shown = card;
  hint("");
  stage.replaceChildren(...(card ? [card.form] : []));
  if (!card) return;
  finder.clear(card);
  drafts.restore(card);
  card.form.focus({ preventScroll: true });
  guidelines.showIfNew();
}

function keepTime() {
  shown?.runClock(!document.hidden && !find("dialog[open]"));
}

function changed() {
  if (shown.exactTicks.length) shown.form.elements.none.value = "";
  drafts.keep(shown);
  hint("");
  render();
}

const actions = {
  save() {
    if (!shown.ticked.length && !shown.none) return hint("undecided");
    deck.record();
    drafts.remove(shown);
    if (!shown.awaitsFeedback) return deck.advance();
    shown.showFeedback();
    hint("feedback");
    render();
  },
  // A slip of the finger must not wipe ticks and move on, so then it waits to be confirmed.
  none(button) {
    const hadTicks = shown.exactTicks.length > 0;
    shown.none = button.dataset.none;
    if (!hadTicks) return actions.save();
    changed();
    hint("unticked");
  },
  skip() {
    if (shown.isAnswered) return actions.save(); // which keeps a new flag or comment
    deck.record({ skip: true });
    drafts.remove(shown);
    deck.advance();
  },
  undo() {
    const card = deck.undoable.at(-1)?.card;
    if (card) drafts.remove(card);
    deck.undo();
    hint("undone");
  },
  back: () => deck.back(),
  relation() {
    const box = shown.boxes.find((one) => one === document.activeElement) ?? shown.ticked.at(-1);
    if (box) shown.nextRelation(box);
  },
  flag: () => shown.form.elements.flagged.click(),
  comment() {
    shown.part(".comment").hidden = false;
    shown.form.elements.comment.focus();
  },
  async others() {
    const { url } = shown;
    const holder = shown.part(".others");
    if (holder.childElementCount) return holder.replaceChildren();
    const reply = await server.get(url.replace(/answer\/$/, "others/"), []).catch(() => null);
    if (!reply) return hint("unreachable");
    holder.replaceChildren(fromHtml(reply.html));
  },
  examples: () => toggleExamples(shown, server).catch(() => hint("unreachable")),
  unfold() {
    shown.unfold();
    mark(shown.part(".folded input"));
  },
  propose: () => mark(finder.propose(shown)),
  moreFound: () => finder.showMore(shown),
  guidelines: () => guidelines.held && guidelines.show(),
  help: () => find("#help").showModal(),
  more(button) {
    button.ariaExpanded = find(".tools").classList.toggle("open");
  },
};

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-action]");
  // The second click of a double click would answer the next synset unseen.
  if (!button || (event.detail > 1 && "needsCard" in button.dataset)) return;
  // After a click, Enter must save and not press this button again.
  if (event.detail) shown?.form.focus({ preventScroll: true });
  actions[button.dataset.action](button);
  keepTime();
});

stage.addEventListener("submit", (event) => event.preventDefault());
stage.addEventListener("input", ({ target }) => {
  if (target.matches(".finder input")) finder.update(shown);
  else if (target.name === "comment") changed();
});
stage.addEventListener("change", ({ target }) => {
  if (!target.name || !shown?.form.contains(target)) return;
  if (target.matches(".sense input")) shown.showRelation(target);
  changed();
});
stage.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const inFinder = target.matches(".finder input");
  if (event.isComposing) return;
  if (key === "Escape") {
    if (!target.matches("textarea")) finder.clear(shown);
    shown.form.focus({ preventScroll: true });
    render();
  } else if (inFinder && (key === "ArrowDown" || key === "Enter")) {
    leaveFinder(shown, target);
  } else if (key === "Enter" && target.matches(".propose input")) proposeUnlessFound(target);
  else if (key === "Enter" && target.matches("textarea") && !event.shiftKey) shown.form.focus();
  else return;
  event.preventDefault();
});

// To the first sense that the search finds, or else to the proposal's definition. With no sense in
// sight the focus goes there at once, so that nothing typed ahead is lost while the search runs.
async function leaveFinder(card, input) {
  const [text, definition] = [input.value, card.part(".propose input")];
  const unticked = () => card.boxes.filter((box) => !box.checked && box.offsetParent);
  if (text.trim() && !unticked().length) {
    card.part(".propose").hidden = false;
    definition.focus();
  }
  await finder.finish();
  const isWaiting = [input, definition].includes(document.activeElement) && !definition.value.trim();
  if (card === shown && input.value === text && isWaiting) move(unticked(), 1);
}

// Enter without a definition proposes a word only once the search has not found it.
async function proposeUnlessFound(definition) {
  if (!definition.value.trim()) await finder.finish();
  if (document.activeElement === definition) actions.propose();
}

const letters = find("#letter-keys");
letters.checked = letterKeys.on;
letters.addEventListener("change", () => (letterKeys.on = letters.checked));
listenToKeys({ boxes: () => shown?.boxes ?? [], onDigits: showDigits });

for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    shown?.form.focus({ preventScroll: true });
    keepTime();
  });
}
for (const name of ["keydown", "pointerdown", "scroll", "visibilitychange"]) {
  document.addEventListener(name, keepTime, { capture: true, passive: true });
}
addEventListener("storage", ({ key, newValue }) => {
  if (newValue && key.startsWith(outbox.store.prefix)) deck.follow(JSON.parse(newValue));
});
outboxEvents.addEventListener("resend", ({ detail }) => {
  deck.follow(detail);
  deck.sync();
});
outboxEvents.addEventListener("discard", ({ detail }) => deck.forget(detail));
// The button that was pressed is gone, and Enter must save again.
for (const type of ["resend", "discard"]) outboxEvents.addEventListener(type, () => shown?.form.focus({ preventScroll: true }));
addEventListener("online", () => deck.sync());
addEventListener("beforeunload", (event) => outbox.store.isVolatile && event.preventDefault());
render();
deck.sync();
