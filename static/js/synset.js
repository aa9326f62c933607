// A synset's page: its keys, and keeping the focus and whatever is typed when an edit redraws it.

import { listenToKeys } from "./keys.js";

listenToKeys({ boxes: () => [] });
addEventListener("keydown", ({ key, target }) => key === "Escape" && target.blur());

const isDraft = (field) => field.value !== (field.dataset.saved ?? "");
const versionOf = (field) => field.form.elements["shown-version"];

function markUnsaved() {
  const definition = document.getElementById("definition");
  if (definition) document.getElementById("unsaved").hidden = !isDraft(definition);
}
document.addEventListener("input", markUnsaved);

let before;

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "main" || !detail.shouldSwap) return;
  const form = detail.requestConfig.elt;
  const fields = [...document.querySelectorAll("input[data-key]")];
  before = {
    // The server fills in the form that was sent.
    drafts: fields
      .filter((field) => field.form !== form && isDraft(field))
      .map((field) => ({ id: field.id, value: field.value, version: versionOf(field)?.value })),
    relation: document.getElementById("relation").value,
    field: form.querySelector("input[data-key]")?.id,
    isWord: Boolean(form.closest(".words")),
    isConstraint: Boolean(form.elements.relation),
    isTarget: Boolean(form.closest("#targets")),
  };
});

function restore({ drafts, relation, field, isWord, isConstraint, isTarget }) {
  const isRefused = Boolean(document.querySelector(".messages .error"));
  document.getElementById("relation").value = relation;
  for (const { id, value, version } of drafts) {
    if (id === "new-target" && isTarget && !isRefused) continue; // that search has done its job
    const input = document.getElementById(id);
    input.value = value;
    // A draft replaces only the text that its author saw, and not one that came with the redraw.
    if (version) versionOf(input).value = version;
    if (id === "new-target") htmx.trigger(input.form, "input");
  }
  markUnsaved();
  const next = isWord ? ".words .unchecked button, #new-word" : isConstraint ? "#new-target" : `#${field ?? "none"}`;
  document.querySelector(next)?.focus({ preventScroll: true });
  // A message or a new word pushes the field down, perhaps out of view.
  if (field === "definition") document.getElementById("unsaved").scrollIntoView({ block: "nearest" });
  if (field) document.getElementById(field).scrollIntoView({ block: "nearest" });
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (!before || target.id !== "main") return;
  restore(before);
  before = undefined;
});
