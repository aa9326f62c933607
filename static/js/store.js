// Small values that outlive the page, kept apart for each installation, judge and study.

// What the browser refused to store, such as in a full or locked-down profile.
const unsaved = new Map();

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

export class Store {
  constructor(prefix) {
    this.prefix = `${prefix}:`;
  }

  get(key) {
    return unsaved.get(this.prefix + key) ?? attempt(() => JSON.parse(localStorage.getItem(this.prefix + key)));
  }

  set(key, value) {
    unsaved.set(this.prefix + key, value);
    attempt(() => {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      unsaved.delete(this.prefix + key);
    });
  }

  remove(key) {
    unsaved.delete(this.prefix + key);
    attempt(() => localStorage.removeItem(this.prefix + key));
  }

  keys() {
    const all = new Set([...(attempt(() => Object.keys(localStorage)) ?? []), ...unsaved.keys()]);
    return [...all].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  values() {
    return this.keys().map((key) => this.get(key)).filter(Boolean);
  }

  get isVolatile() {
    return [...unsaved.keys()].some((key) => key.startsWith(this.prefix));
  }
}
