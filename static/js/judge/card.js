// One synset with its senses: the answer as it stands, and how long it was in view.

const LONGEST_PAUSE = 120_000; // without a key, a click or a scroll; more than this is not work

export function fromTemplate(id) {
  return document.importNode(document.getElementById(id).content, true);
}

export function fromHtml(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return document.importNode(holder.content, true);
}

export class Card {
  static allowsRelations = false;
  #milliseconds = 0;
  #since = null;

  constructor(form) {
    const { item, version = "0", state, none = "", flagged, comment = "" } = form.dataset;
    Object.assign(this, { form, item, url: form.getAttribute("action"), isSkipped: state === "skipped" });
    this.part(".concept").append(fromTemplate("notes-template"));
    this.part(".senses").prepend(fromTemplate("finder-template"));
    this.part(".senses").append(fromTemplate("found-template"));
    this.#setNotes(none, flagged !== undefined, comment);
    for (const box of this.boxes) this.showRelation(box, box.dataset.relation);
    // The answer as the server has it, or will once the outbox is empty.
    Object.assign(this, state ? this.asSaved(this.isSkipped) : { saved: null, savedDraft: null });
    this.known = [version]; // the judge's answers to this synset that the page knows of
  }

  // The card's state once the answer on it is saved.
  asSaved(isSkipped) {
    return { saved: this.answer, savedDraft: this.draft, isSkipped };
  }

  // The synset and the ticked senses as plain text, for a page that has no card.
  get summary() {
    const named = (box) => `${box.closest(".word").querySelector("b").textContent} (${box.parentElement.lastElementChild.textContent.slice(0, 60)})`;
    return { synset: this.part("h1").textContent, senses: this.ticked.map(named).join(", ") };
  }

  static from(html) {
    return new Card(fromHtml(html).firstElementChild);
  }

  part(selector) {
    return this.form.querySelector(selector);
  }

  get boxes() {
    return [...this.form.querySelectorAll(".sense input")];
  }

  get ticked() {
    return this.boxes.filter((box) => box.checked);
  }

  get exactTicks() {
    return this.ticked.filter((box) => (this.#relationOf(box)?.value ?? "exact") === "exact");
  }

  get none() {
    return this.form.elements.none.value;
  }

  set none(reason) {
    this.form.elements.none.value = reason;
    for (const box of reason ? this.exactTicks : []) {
      box.checked = false;
      this.showRelation(box);
    }
  }

  get fields() {
    return [...new FormData(this.form)].filter(([name, value]) => value && !(name.startsWith("relation") && value === "exact"));
  }

  get answer() {
    return JSON.stringify(this.fields.sort());
  }

  get isOpen() {
    return this.saved === null;
  }

  get isAnswered() {
    return this.saved !== null && !this.isSkipped;
  }

  get isChanged() {
    return this.saved !== this.answer;
  }

  // Enough to rebuild the answer after a reload, senses from the search included.
  get draft() {
    const found = [...this.form.querySelectorAll(".added .word, .found .word:has(:checked)")];
    return { fields: this.fields, added: found.map((word) => word.outerHTML).join("") };
  }

  set draft({ fields, added }) {
    const values = new URLSearchParams(fields);
    this.part(".added").replaceChildren(fromHtml(added));
    this.part(".found").replaceChildren();
    for (const box of this.boxes) {
      box.checked = values.getAll(box.name).includes(box.value);
      this.showRelation(box, values.get(`relation-${box.value}`));
    }
    this.#setNotes(values.get("none") ?? "", values.has("flagged"), values.get("comment") ?? "");
    if (this.part(".folded :checked")) this.unfold();
    this.renumber();
  }

  #setNotes(none, flagged, comment) {
    const { elements } = this.form;
    elements.none.value = none;
    elements.flagged.checked = flagged;
    elements.comment.value = comment;
    this.part(".comment").hidden = !comment;
  }

  #relationOf(box) {
    const next = box.parentElement.nextElementSibling;
    return next?.matches("select") ? next : null;
  }

  // A ticked sense has a choice of relation beneath it, if the study allows any.
  showRelation(box, relation) {
    this.#relationOf(box)?.remove();
    relation ||= "exact";
    if (!box.checked || box.name !== "sense" || (relation === "exact" && !Card.allowsRelations)) return;
    const select = fromTemplate("relation-template").firstElementChild;
    Object.assign(select, { name: `relation-${box.value}`, value: relation });
    box.parentElement.after(select);
  }

  nextRelation(box) {
    if (!box.checked) box.click();
    const select = this.#relationOf(box);
    if (!select) return;
    select.selectedIndex = (select.selectedIndex + 1) % select.length;
    select.dispatchEvent(new Event("change", { bubbles: true }));
  }

  unfold() {
    this.part(".unfold")?.remove();
    this.part(".folded")?.removeAttribute("hidden");
  }

  // Suggestions that stayed folded away, and so were not shown.
  get unseen() {
    return [...this.form.querySelectorAll(".folded[hidden] input")].map((box) => ["unseen", box.value]);
  }

  // Suggestions keep the server's numbers, which are the same on every page. Other senses follow.
  renumber() {
    this.boxes.forEach((box, at) => {
      if (!box.closest(".offered, .folded")) box.nextElementSibling.textContent = at + 1;
    });
  }

  get awaitsFeedback() {
    return Boolean(this.part(".feedback[hidden]"));
  }

  showFeedback() {
    const feedback = this.part(".feedback");
    const expected = JSON.parse(feedback.dataset.expected).map(String);
    const exact = this.exactTicks.map((box) => box.value);
    const right = exact.length === expected.length && exact.every((id) => expected.includes(id));
    for (const box of this.boxes) {
      box.parentElement.classList.toggle("expected", expected.includes(box.value));
      box.parentElement.classList.toggle("wrong", exact.includes(box.value) && !expected.includes(box.value));
    }
    feedback.querySelector(right ? ".success" : ".warning").hidden = false;
    feedback.hidden = false;
    feedback.scrollIntoView({ block: "nearest" });
  }

  // The seconds in view since this was last asked.
  takeSeconds() {
    this.runClock(this.#since !== null);
    const seconds = (this.#milliseconds / 1000).toFixed(2);
    this.#milliseconds = 0;
    return seconds;
  }

  runClock(running) {
    const now = performance.now();
    if (this.#since !== null) this.#milliseconds += Math.min(now - this.#since, LONGEST_PAUSE);
    this.#since = running ? now : null;
  }
}
