// The one search box: it filters the suggestions, searches the whole dictionary, and offers to
// propose the word.

import { fromHtml, fromTemplate } from "./card.js";

const TYPING_PAUSE = 150;
const BETWEEN_WORDS = /[;，；、،]|,(?!\d)/; // as in proposals.py
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const wordOf = (group) => plain(group.querySelector("b").textContent);

export class Finder {
  #timer;
  #latest = 0;
  #start = null; // begins the search that waits for a pause in the typing
  #searching = null;

  constructor(server, url) {
    Object.assign(this, { server, url });
  }

  update(card) {
    const text = card.part(".finder input").value.trim();
    const request = ++this.#latest;
    this.#keepTicked(card);
    if (text) card.unfold();
    this.#filter(card, plain(text), () => false);
    card.part(".senses").classList.toggle("searching", Boolean(text));
    card.part(".beyond").hidden = !text;
    for (const part of [".unreachable", ".more-found", ".propose"]) card.part(part).hidden = true;
    card.part(".propose b").textContent = text;
    clearTimeout(this.#timer);
    this.#searching = null;
    this.#start = text ? () => (this.#searching ??= this.#search(card, text, request, 1)) : null;
    if (text) this.#timer = setTimeout(this.#start, TYPING_PAUSE);
  }

  // Resolves once the results for what is typed are on the card.
  async finish() {
    await this.#start?.();
  }

  showMore(card) {
    const { page } = card.part(".more-found").dataset;
    card.part(".more-found").hidden = true;
    return this.#search(card, card.part(".finder input").value.trim(), this.#latest, page);
  }

  clear(card) {
    card.part(".finder input").value = "";
    this.update(card);
  }

  // "genting, sirap" proposes two words. Returns the last one's checkbox.
  propose(card) {
    const [typed, definition] = [".finder input", ".propose input"].map((one) => card.part(one).value.trim());
    const words = typed.split(BETWEEN_WORDS).map((word) => word.trim()).filter(Boolean);
    const boxes = words.map((word) => {
      const entry = fromTemplate("proposal-template").firstElementChild;
      entry.querySelector("b").textContent = word;
      entry.querySelector(".definition").textContent = definition;
      entry.querySelector("input").setAttribute("value", JSON.stringify([word, definition]));
      card.part(".added").append(entry);
      return entry.querySelector("input");
    });
    card.part(".propose input").value = "";
    this.clear(card); // which numbers them
    for (const box of boxes) box.click();
    return boxes.at(-1);
  }

  // Hides the card's senses that do not match, and marks how the others do, for the stylesheet.
  #filter(card, text, isFound) {
    for (const word of card.form.querySelectorAll(":is(.offered, .folded, .added) .word")) {
      const senses = [...word.querySelectorAll(".sense")];
      const isMeant = wordOf(word) === text || senses.some((sense) => isFound(sense.firstElementChild));
      const isNamed = isMeant || wordOf(word).includes(text);
      for (const sense of senses) {
        const matches = isNamed || plain(sense.lastElementChild.textContent).includes(text);
        sense.hidden = !matches && !sense.firstElementChild.checked;
      }
      word.hidden = !word.querySelector(".sense:not([hidden])");
      word.dataset.match = isMeant ? "word" : isNamed ? "part" : "definition";
    }
  }

  // The word itself comes first, whether it is a suggestion or not, and however it is spelt: risiko
  // for resiko. Then come longer words, and then matches in a definition.
  #arrange(card, text, found) {
    const first = found.length ? wordOf(found[0]) : "";
    const isMeant = first === text || !first.startsWith(text);
    const meant = found.filter((group) => isMeant && wordOf(group) === first);
    const ids = meant.flatMap((group) => [...group.querySelectorAll("input")].map((box) => box.value));
    this.#filter(card, text, (box) => ids.includes(box.value));
    const isNew = ids.some((id) => !card.boxes.some((box) => box.value === id));
    card.part(".beyond").dataset.match = isNew ? "word" : found.length ? "part" : "definition";
  }

  async #search(card, text, request, page) {
    const reply = await this.server.get(this.url, [["q", text], ["page", page]]).catch(() => null);
    if (request !== this.#latest) return;
    const results = fromHtml(reply?.html ?? "");
    if (page === 1) this.#arrange(card, plain(text), reply?.by_word ? [...results.children] : []);
    const present = new Set(card.boxes.map((box) => box.value));
    this.#prune(results, (box) => !present.has(box.value));
    card.part(".found").append(results);
    card.renumber();
    card.part(".unreachable").hidden = Boolean(reply);
    card.part(".propose").hidden = false;
    const more = card.part(".more-found");
    more.hidden = reply ? !reply.next : page === 1;
    if (!reply?.next) return;
    more.dataset.page = reply.next;
    more.firstElementChild.textContent = reply.shown;
  }

  #keepTicked(card) {
    const found = card.part(".found");
    this.#prune(found, (box) => box.checked);
    card.part(".added").append(...found.children);
    card.renumber();
  }

  #prune(words, keep) {
    for (const box of words.querySelectorAll(".sense input")) if (!keep(box)) box.parentElement.remove();
    for (const word of words.querySelectorAll(".word")) if (!word.querySelector(".sense")) word.remove();
  }
}
