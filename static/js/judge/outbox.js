// Answers stay in the browser until the server has acknowledged them. Each has a token, so
// sending one twice, or from two tabs, does no harm.

import { Store } from "../store.js";

function newToken() {
  // crypto.randomUUID needs HTTPS, which a server on a local network may lack.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Outbox {
  #refused = new Map(); // token -> the server's reason; tried again when the page is next opened

  constructor(prefix) {
    this.store = new Store(`${prefix}:outbox`);
  }

  get entries() {
    return this.store.values().sort((one, other) => one.order - other.order);
  }

  get next() {
    return this.entries.find((entry) => !this.#refused.has(entry.token));
  }

  get refusal() {
    const entry = this.entries.find((one) => this.#refused.has(one.token));
    return entry && { item: entry.item, reason: this.#refused.get(entry.token) };
  }

  add({ item, url }, fields, draft) {
    const token = newToken();
    const order = Math.max(Date.now(), (this.entries.at(-1)?.order ?? 0) + 1);
    this.store.set(token, { token, order, item, url, fields, draft });
    return token;
  }

  refuse(entry, reason) {
    this.#refused.set(entry.token, reason);
  }

  // An older answer to the same synset must not be sent after this one.
  acknowledge(entry) {
    for (const { token, item, order } of this.entries) {
      if (item === entry.item && order <= entry.order) this.store.remove(token);
    }
  }
}
