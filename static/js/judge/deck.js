// The cards that the page holds, and the one loop that talks to the server about them.

import { Card } from "./card.js";
import { Trouble } from "./server.js";

const IN_HAND = 2; // unanswered cards: the one in view, and the next
const KEPT_BEHIND = 30;

export class Deck {
  behind = [];
  current = null;
  ahead = [];
  undoable = [];
  exhausted = false;
  trouble = null;
  gained = 0; // answers since the page was opened
  reply = null; // the server's last
  #syncing = false;
  #retry = null;

  constructor({ server, outbox, guidelines, urls, first, onChange }) {
    Object.assign(this, { server, outbox, guidelines, urls, onChange });
    if (first) this.#receive(first);
  }

  get #cards() {
    return [this.current, ...this.ahead].filter(Boolean);
  }

  get #wantsMore() {
    return this.#cards.filter((card) => card.saved === null).length < IN_HAND;
  }

  // Put the current card's answer in the outbox, unless the server has just this already.
  record({ skip = false } = {}) {
    const card = this.current;
    if (!card.isChanged && skip === card.isSkipped) return;
    const more = [["seconds", card.takeSeconds()], ["guideline", this.guidelines.read], ["skip", skip]];
    const token = this.outbox.add(card, [...card.fields, ...card.unseen, ...more], card.draft);
    this.undoable = [...this.undoable.slice(1 - KEPT_BEHIND), { card, token, saved: card.saved, isSkipped: card.isSkipped }];
    this.#settle(card, { saved: card.answer, isSkipped: skip });
    this.sync();
  }

  #settle(card, state) {
    const wasAnswered = card.isAnswered;
    this.gained += Object.assign(card, state).isAnswered - wasAnswered;
  }

  advance() {
    this.behind = [...this.behind.slice(-KEPT_BEHIND), this.current];
    this.current = this.ahead.shift() ?? null;
    this.exhausted = false;
    this.onChange();
    this.sync();
  }

  // Another tab has answered: this one must not offer the synset as if it were open.
  follow(entry) {
    const card = [...this.behind, ...this.#cards].find(({ item }) => item === entry.item);
    if (!card || !entry.draft) return;
    const wasOpen = card.saved === null;
    this.#adopt(card, entry);
    this.undoable = this.undoable.filter((step) => step.card !== card);
    if (wasOpen && card === this.current) return this.advance();
    if (wasOpen) this.ahead = this.ahead.filter((other) => other !== card);
    this.onChange();
  }

  #adopt(card, { draft, fields }) {
    card.draft = draft;
    this.#settle(card, { saved: card.answer, isSkipped: new Map(fields).get("skip") });
  }

  // The card comes back with its ticks, which are now unsaved.
  undo() {
    if (!this.undoable.length) return;
    const { card, token, ...before } = this.undoable.pop();
    this.outbox.add(card, [["undo", token]], null);
    this.#settle(card, before);
    this.#bringForward(card);
    this.sync();
  }

  async back() {
    if (!this.behind.length) {
      const have = this.#cards.map((card) => ["have", card.item]);
      const reply = await this.#guarded(() => this.server.get(this.urls.previous, have));
      const card = reply?.card && Card.from(reply.card);
      if (card && !this.#holds(card)) this.behind.unshift(card);
    }
    if (this.behind.length) this.#bringForward(this.behind.at(-1));
    else this.onChange();
  }

  #bringForward(card) {
    this.ahead = this.#cards.filter((other) => other !== card);
    this.behind = this.behind.filter((other) => other !== card);
    this.current = card;
    this.onChange();
  }

  // Send what waits, oldest first, then fetch ahead. After trouble, try again by itself.
  async sync() {
    if (this.#syncing) return;
    this.#syncing = true;
    clearTimeout(this.#retry);
    try {
      await null; // let the action that called this finish moving the cards
      while (this.outbox.next || (this.#wantsMore && !this.exhausted)) {
        await this.#guarded(() => this.#exchange(this.outbox.next));
        this.onChange();
        if (this.trouble) {
          this.#retry = setTimeout(() => this.sync(), 2000);
          break;
        }
      }
    } finally {
      this.#syncing = false;
    }
  }

  async #exchange(entry) {
    const more = this.#wantsMore;
    const held = [...this.#cards, ...this.outbox.entries].map(({ item }) => ["have", item]);
    const fields = [...held, ["more", more], ["read", this.guidelines.held]];
    try {
      this.reply = await (entry
        ? this.server.post(entry.url, [...entry.fields, ["token", entry.token], ...fields])
        : this.server.post(this.urls.next, fields));
    } catch (trouble) {
      if (!entry || trouble.kind !== "refused") throw trouble;
      return this.outbox.refuse(entry, trouble.message);
    }
    const { card, guideline } = this.reply;
    if (entry) this.outbox.acknowledge(entry);
    if (guideline) this.guidelines.replace(guideline);
    this.exhausted = more && !(card && this.#receive(Card.from(card)));
  }

  #holds({ item }) {
    return [...this.behind, ...this.#cards].some((card) => card.item === item);
  }

  #receive(card) {
    if (this.#holds(card)) return false;
    // After a reload, the server may offer a synset whose answer is still in the outbox.
    const unsent = this.outbox.entries.findLast((entry) => entry.item === card.item);
    if (unsent?.draft) this.#adopt(card, unsent);
    if (unsent?.draft && !location.pathname.endsWith(`/judge/${card.item}/`)) this.behind.push(card);
    else if (this.current) this.ahead.push(card);
    else this.current = card;
    return true;
  }

  async #guarded(request) {
    try {
      const reply = await request();
      this.trouble = null;
      return reply;
    } catch (trouble) {
      if (!(trouble instanceof Trouble)) throw trouble;
      this.trouble = trouble.kind === "offline" ? "offline" : "login";
    }
  }
}
