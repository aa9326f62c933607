// The cards that the page holds, and the one loop that talks to the server about them.

import { Card } from "./card.js";
import { Trouble } from "./server.js";

const IN_HAND = 21; // unanswered cards: the one in view, and enough to go on without a connection
const NEEDED_SOON = 3; // the others can wait for a busy server
const QUICK_REPLY_MS = 50;
const LONGEST_PAUSE_MS = 5000;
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

  constructor({ server, outbox, guidelines, urls, first, isAssisted, onChange }) {
    Object.assign(this, { server, outbox, guidelines, urls, isAssisted, onChange });
    if (first) this.#receive(first);
  }

  get #cards() {
    return [this.current, ...this.ahead].filter(Boolean);
  }

  get #openCount() {
    return this.#cards.filter((card) => card.isOpen).length;
  }

  get #wantsMore() {
    return this.#openCount < IN_HAND;
  }

  // Put the current card's answer in the outbox, unless the server has just this already.
  record({ skip = false } = {}) {
    const card = this.current;
    if (!card.isChanged && skip === card.isSkipped) return;
    const more = [["seconds", card.takeSeconds()], ["guideline", this.guidelines.read], ["skip", skip]];
    const token = this.outbox.add(card, [...card.fields, ...card.unseen, ...more], card.draft);
    const { saved, savedDraft, isSkipped } = card;
    this.undoable = [...this.undoable.slice(1 - KEPT_BEHIND), { card, token, saved, savedDraft, isSkipped }];
    card.known = [...card.known, token];
    this.#settle(card, card.asSaved(skip));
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
    const card = this.#cardOf(entry);
    if (!card || !entry.draft) return;
    const wasOpen = card.isOpen;
    this.#adopt(card, entry);
    this.undoable = this.undoable.filter((step) => step.card !== card);
    if (wasOpen && card === this.current) return this.advance();
    if (wasOpen) this.ahead = this.ahead.filter((other) => other !== card);
    this.onChange();
  }

  #adopt(card, { draft, fields, token, known = [] }) {
    card.draft = draft;
    card.known = [...new Set([...card.known, ...known, token])];
    this.#settle(card, card.asSaved(new Map(fields).get("skip")));
  }

  // The judge has given up an answer that the server refused, so its card is fetched anew.
  forget(entry) {
    const card = this.#cardOf(entry);
    if (!card?.known.includes(entry.token)) return;
    this.gained -= card.isAnswered;
    this.#swap(card, null);
    this.current ??= this.ahead.shift() ?? null;
    this.exhausted = false;
    this.onChange();
    this.sync();
  }

  #swap(card, replacement) {
    const swapped = (other) => (other === card ? replacement : other);
    this.behind = this.behind.map(swapped).filter(Boolean);
    this.ahead = this.ahead.map(swapped).filter(Boolean);
    this.current = swapped(this.current);
    this.undoable = this.undoable.filter((step) => step.card !== card);
  }

  // After a correction, the card comes back with the earlier answer. After a first answer, it comes
  // back with its ticks, which are now unsaved.
  undo() {
    if (!this.undoable.length) return;
    const { card, token, ...before } = this.undoable.pop();
    this.outbox.add(card, [["undo", token], ["skip", before.isSkipped]], before.savedDraft);
    if (before.savedDraft) card.draft = before.savedDraft;
    this.#settle(card, before);
    this.#bringForward(card);
    this.sync();
  }

  async back() {
    if (!this.behind.length) {
      const have = this.#cards.map((card) => ["have", card.item]);
      const reply = await this.#guarded(() => this.server.get(this.urls.previous, have));
      const card = reply?.card && Card.from(reply.card);
      if (card && !this.#cardOf(card)) this.behind.unshift(card);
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
      while (this.outbox.unsent.length || (this.#wantsMore && !this.exhausted)) {
        const started = performance.now();
        await this.#guarded(() => this.#exchange(this.outbox.unsent[0]));
        this.onChange();
        const pause = this.#pauseAfter(performance.now() - started);
        if (pause > 0) {
          this.#retry = setTimeout(() => this.sync(), pause);
          break;
        }
      }
    } finally {
      this.#syncing = false;
    }
  }

  // The slower the server, the more slowly spare cards are fetched. So when a whole class opens the
  // page at once, their spares do not hold up anybody's first synset or search. A save ends the pause.
  #pauseAfter(milliseconds) {
    if (this.trouble) return 2000;
    if (this.outbox.unsent.length || this.#openCount < NEEDED_SOON) return 0;
    return Math.min(5 * (milliseconds - QUICK_REPLY_MS), LONGEST_PAUSE_MS);
  }

  async #exchange(entry) {
    const more = this.#wantsMore;
    const waiting = this.outbox.entries.map(({ item }) => item);
    const spares = this.ahead.filter((card) => card.isOpen && !waiting.includes(card.item));
    const kept = this.#cards.filter((card) => !spares.includes(card)).map(({ item }) => item);
    const fields = [
      ...[...kept, ...waiting].map((item) => ["have", item]),
      ...spares.map(({ item }) => ["ahead", item]),
      ["more", more],
      ["read", this.guidelines.held],
    ];
    const reply = await (entry ? this.outbox.send(this.server, entry, fields) : this.server.post(this.urls.next, fields));
    if (!reply) return this.#showAnswerThatStands(entry);
    this.reply = reply;
    if (reply.guideline) this.guidelines.replace(reply.guideline);
    const card = reply.card && Card.from(reply.card);
    // Cards that were laid out before the study turned assisted are fetched again.
    const isOutdated = reply.assisted && !this.isAssisted;
    const hasDropped = this.#drop(spares.filter(({ item }) => isOutdated || item === card?.item || !reply.order.includes(item)));
    const isReceived = card && this.#receive(card);
    this.#sortAhead(reply.order);
    this.isAssisted = reply.assisted;
    this.exhausted = more && !isReceived && !hasDropped;
  }

  // Spares that went to another judge, or were answered elsewhere. One that is in view by now stays.
  #drop(spares) {
    const count = this.ahead.length;
    this.ahead = this.ahead.filter((card) => !(card.isOpen && spares.includes(card)));
    return this.ahead.length < count;
  }

  // Into the server's order. Cards that it does not name, which the judge went back from, stay first.
  #sortAhead(order) {
    this.ahead.sort((one, other) => order.indexOf(one.item) - order.indexOf(other.item));
  }

  #showAnswerThatStands(entry) {
    const html = this.outbox.refusalOf(entry).card;
    const card = this.#cardOf(entry);
    if (html && card) this.#swap(card, Card.from(html));
  }

  #cardOf({ item }) {
    return [...this.behind, ...this.#cards].find((card) => card.item === item);
  }

  #receive(card) {
    if (this.#cardOf(card)) return false;
    // After a reload, the server may offer a synset whose answer is still in the outbox.
    const unsent = this.outbox.entries.findLast((entry) => entry.item === card.item);
    if (unsent?.draft) this.#adopt(card, unsent);
    else if (unsent) card.known.push(...(unsent.known ?? []));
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
