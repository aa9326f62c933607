// Ticks that are not saved yet, kept so that they survive a reload.

import { Store } from "../store.js";

export class Drafts {
  constructor(prefix) {
    this.store = new Store(`${prefix}:draft`);
  }

  keep(card) {
    if (card.isChanged) this.store.set(card.item, { ...card.draft, known: card.known });
    else this.remove(card);
  }

  // A draft is void once the answer that it changes has been replaced, say on another device.
  restore(card) {
    const draft = this.store.get(card.item);
    if (!draft) return;
    if (draft.known && !draft.known.includes(card.known.at(-1))) this.remove(card);
    else card.draft = draft;
  }

  has(card) {
    return Boolean(this.store.get(card.item));
  }

  remove(card) {
    this.store.remove(card.item);
  }
}
