// One synset with its senses: what is ticked, where the focus is, and how long it was in view.

export class Card {
  #milliseconds = 0;
  #since = null;

  constructor(form) {
    this.form = form;
    this.item = form.dataset.item;
    this.url = form.getAttribute("action");
    // The answer as the server has it, or will once the outbox is empty.
    this.saved = "answered" in form.dataset ? this.#answer : null;
  }

  static from(html) {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    return new Card(document.adoptNode(holder.content.firstElementChild));
  }

  get boxes() {
    return [...this.form.querySelectorAll("[name=sense]")];
  }

  get hasTicks() {
    return this.boxes.some((box) => box.checked);
  }

  get none() {
    return this.form.elements.none.value;
  }

  set none(reason) {
    this.form.elements.none.value = reason;
    if (reason) for (const box of this.boxes) box.checked = false;
  }

  get fields() {
    return [...new FormData(this.form)];
  }

  set fields(fields) {
    const ticked = fields.filter(([name]) => name === "sense").map(([, value]) => value);
    for (const box of this.boxes) box.checked = ticked.includes(box.value);
    this.none = new Map(fields).get("none") ?? "";
  }

  get #answer() {
    return JSON.stringify(this.fields);
  }

  get isChanged() {
    return this.saved !== this.#answer;
  }

  // The fields to send, with the time since the last answer.
  take() {
    this.stopClock();
    const seconds = (this.#milliseconds / 1000).toFixed(2);
    this.#milliseconds = 0;
    this.saved = this.#answer;
    return [...this.fields, ["seconds", seconds]];
  }

  startClock() {
    this.#since ??= performance.now();
  }

  stopClock() {
    if (this.#since !== null) this.#milliseconds += performance.now() - this.#since;
    this.#since = null;
  }

  mark(box) {
    box?.focus({ preventScroll: true });
    box?.closest(".sense").scrollIntoView({ block: "nearest" });
  }

  move(step) {
    const boxes = this.boxes.filter((box) => box.checkVisibility());
    const at = boxes.indexOf(document.activeElement);
    this.mark(at < 0 ? boxes.at(step > 0 ? 0 : -1) : boxes[at + step]);
  }

  toggle(number) {
    const box = this.boxes[number - 1];
    this.mark(box);
    box?.click();
  }
}
