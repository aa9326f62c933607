// Answers stay in the browser until the server has acknowledged them. Each has a token, so
// sending one twice, or from two tabs, does no harm. Each also names the answers to its synset that
// its page knew of, so that it cannot replace a newer one from another device.

import { Store } from "../store.js";

// Tells the page's scripts of a "change", and of an entry that the judge chose to "resend" or "discard".
export const outboxEvents = new EventTarget();

const refusals = new Map(); // token -> the server's reply; tried again when a page is next opened
const delivered = []; // the tokens that this page has sent

function announce(type, detail) {
  outboxEvents.dispatchEvent(new CustomEvent(type, { detail }));
}

function newToken() {
  // crypto.randomUUID needs HTTPS, which a server on a local network may lack.
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// An entry that an earlier version of lexmap stored names no answers, but has the time of its making.
function knowledgeOf({ known, order }) {
  if (known) return [["known", known.join(" ")]];
  return [["known", delivered.join(" ")], ["age", Math.max(0, Date.now() - order) / 1000]];
}

export class Outbox {
  // One for each study in which a judge has answers waiting.
  static allOf(judgePrefix) {
    const keys = new Store(judgePrefix).keys().filter((key) => key.includes(":outbox:"));
    const studies = new Set(keys.map((key) => key.split(":")[0]));
    return [...studies].map((study) => new Outbox(`${judgePrefix}:${study}`));
  }

  constructor(prefix) {
    this.prefix = prefix;
    this.store = new Store(`${prefix}:outbox`);
  }

  get entries() {
    return this.store.values().sort((one, other) => one.order - other.order);
  }

  // The entries that the server has not refused, oldest first.
  get unsent() {
    return this.entries.filter((entry) => !refusals.has(entry.token));
  }

  refusalOf(entry) {
    return refusals.get(entry.token);
  }

  add({ item, url, known, summary }, fields, draft) {
    const token = newToken();
    const order = Math.max(Date.now(), (this.entries.at(-1)?.order ?? 0) + 1);
    this.store.set(token, { token, order, item, url, fields, draft, known, summary });
    return token;
  }

  // Returns the server's reply, or null if it refused the entry. Other trouble is thrown.
  async send(server, entry, moreFields = []) {
    const fields = [...entry.fields, ["token", entry.token], ...knowledgeOf(entry), ...moreFields];
    let reply = null;
    try {
      reply = await server.post(entry.url, fields);
      delivered.push(entry.token);
      this.store.remove(entry.token);
    } catch (trouble) {
      if (trouble.kind !== "refused") throw trouble;
      refusals.set(entry.token, trouble.reply);
    }
    // An older answer to the same synset must not be sent after this one.
    for (const { token, item, order } of this.entries) {
      if (item === entry.item && order < entry.order) this.store.remove(token);
    }
    announce("change");
    return reply;
  }

  // The judge has seen the answer that stands, and wants this one in its place.
  resend(refused) {
    const entry = { ...refused, known: [...(refused.known ?? []), this.refusalOf(refused).version] };
    this.store.set(entry.token, entry);
    refusals.delete(entry.token);
    announce("resend", entry);
  }

  discard(entry) {
    this.store.remove(entry.token);
    announce("discard", entry);
  }
}
