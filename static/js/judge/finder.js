// The one search box: it filters the suggestions, searches the whole dictionary, and offers to
// propose the word.

import { fromHtml, fromTemplate } from "./card.js";

const TYPING_PAUSE = 150;
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export class Finder {
  #timer;
  #latest = 0;

  constructor(server, url) {
    Object.assign(this, { server, url });
  }

  update(card) {
    const text = card.part(".finder input").value.trim();
    const request = ++this.#latest;
    this.#keepTicked(card);
    if (text) card.unfold();
    for (const word of card.form.querySelectorAll(".word")) {
      const named = plain(word.querySelector("b").textContent).includes(plain(text));
      for (const sense of word.querySelectorAll(".sense")) {
        const matches = named || plain(sense.lastElementChild.textContent).includes(plain(text));
        sense.hidden = !matches && !sense.firstElementChild.checked;
      }
      word.hidden = !word.querySelector(".sense:not([hidden])");
    }
    card.part(".beyond").hidden = !text;
    card.part(".unreachable").hidden = true;
    card.part(".propose b").textContent = text;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.#search(card, text, request), TYPING_PAUSE);
  }

  clear(card) {
    card.part(".finder input").value = "";
    this.update(card);
  }

  propose(card) {
    const [word, definition] = [".finder input", ".propose input"].map((one) => card.part(one).value.trim());
    const entry = fromTemplate("proposal-template").firstElementChild;
    entry.querySelector("b").textContent = word;
    entry.querySelector(".definition").textContent = definition;
    const box = entry.querySelector("input");
    box.setAttribute("value", JSON.stringify([word, definition]));
    card.part(".added").append(entry);
    card.part(".propose input").value = "";
    box.click();
    this.clear(card);
    return box;
  }

  async #search(card, text, request) {
    const reply = await this.server.get(this.url, [["q", text]]).catch(() => null);
    if (request !== this.#latest) return;
    card.part(".unreachable").hidden = Boolean(reply);
    const results = fromHtml(reply?.html ?? "");
    const present = new Set(card.boxes.map((box) => box.value));
    this.#prune(results, (box) => !present.has(box.value));
    card.part(".found").replaceChildren(results);
    card.renumber();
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
