// Small values that outlive the page, kept apart for each installation, judge and study.

export class Store {
  // What the browser refused to store, such as in a full or locked-down profile.
  #unsaved = new Map();

  constructor(prefix) {
    this.prefix = `${prefix}:`;
  }

  get(key) {
    return this.#unsaved.get(key) ?? this.#attempt(() => JSON.parse(localStorage.getItem(this.prefix + key)));
  }

  set(key, value) {
    this.#unsaved.set(key, value);
    this.#attempt(() => {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.#unsaved.delete(key);
    });
  }

  remove(key) {
    this.#unsaved.delete(key);
    this.#attempt(() => localStorage.removeItem(this.prefix + key));
  }

  values() {
    const stored = (this.#attempt(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.#unsaved.keys()])].map((key) => this.get(key)).filter(Boolean);
  }

  get isVolatile() {
    return this.#unsaved.size > 0;
  }

  #attempt(action) {
    try {
      return action();
    } catch {
      return null;
    }
  }
}
