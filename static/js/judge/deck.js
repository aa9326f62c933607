// The cards that the page holds, and the one loop that talks to the server about them.

import { Card } from "./card.js";
import { Trouble } from "./server.js";

const IN_HAND = 2; // unanswered cards: the one in view, and the next
const KEPT_BEHIND = 30;

export class Deck {
  behind = [];
  current = null;
  ahead = [];
  exhausted = false;
  trouble = null;
  done = null;
  #syncing = false;
  #retry = null;

  constructor({ server, outbox, urls, first, onChange }) {
    Object.assign(this, { server, outbox, urls, onChange });
    this.exhausted = !first;
    if (first) this.#receive(first);
  }

  get #cards() {
    return [this.current, ...this.ahead].filter(Boolean);
  }

  get #wantsMore() {
    return this.#cards.filter((card) => card.saved === null).length < IN_HAND;
  }

  save() {
    const card = this.current;
    if (card.isChanged) this.outbox.add(card.item, card.url, card.take());
    this.behind = [...this.behind.slice(-KEPT_BEHIND), card];
    this.current = this.ahead.shift() ?? null;
    this.exhausted = false;
    this.onChange();
    this.sync();
  }

  async back() {
    if (!this.behind.length) {
      const have = this.#cards.map((card) => ["have", card.item]);
      const reply = await this.#guarded(() => this.server.get(this.urls.previous, have));
      const card = reply?.card && Card.from(reply.card);
      if (card && !this.#holds(card)) this.behind.unshift(card);
    }
    if (this.behind.length) {
      if (this.current) this.ahead.unshift(this.current);
      this.current = this.behind.pop();
    }
    this.onChange();
  }

  // Send what waits, oldest first, then fetch ahead. After trouble, try again by itself.
  async sync() {
    if (this.#syncing) return;
    this.#syncing = true;
    clearTimeout(this.#retry);
    while (this.outbox.next || (this.#wantsMore && !this.exhausted)) {
      await this.#guarded(() => this.#exchange(this.outbox.next));
      this.onChange();
      if (this.trouble) {
        this.#retry = setTimeout(() => this.sync(), 2000);
        break;
      }
    }
    this.#syncing = false;
  }

  async #exchange(entry) {
    const more = this.#wantsMore;
    const held = [...this.#cards, ...this.outbox.entries].map(({ item }) => ["have", item]);
    const fields = [...held, ["more", more]];
    let reply;
    try {
      reply = await (entry
        ? this.server.post(entry.url, [...entry.fields, ["token", entry.token], ...fields])
        : this.server.post(this.urls.next, fields));
    } catch (trouble) {
      if (!entry || trouble.kind !== "refused") throw trouble;
      return this.outbox.refuse(entry, trouble.message);
    }
    if (entry) this.outbox.acknowledge(entry);
    this.done = reply.done;
    this.exhausted = more && !(reply.card && this.#receive(Card.from(reply.card)));
  }

  #holds({ item }) {
    return [...this.behind, ...this.#cards].some((card) => card.item === item);
  }

  #receive(card) {
    if (this.#holds(card)) return false;
    // After a reload, the server may offer a synset whose answer is still in the outbox.
    const unsent = this.outbox.entries.findLast((entry) => entry.item === card.item);
    if (unsent) {
      card.fields = unsent.fields;
      card.take();
    }
    if (unsent && !location.pathname.endsWith(`/judge/${card.item}/`)) this.behind.push(card);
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
