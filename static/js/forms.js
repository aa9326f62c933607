// What every form does: it asks before a deletion, is sent once, and shows its errors in view.

import { showFailure, showUnsent } from "./failures.js";

// The second click of a double click may land on the next page, and would send that page's form.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.type === "submit" && button.form?.getAttribute("method") === "post") {
    event.preventDefault();
  }
});

// In the capture phase, so that a refusal also stops htmx.
document.addEventListener(
  "submit",
  (event) => {
    if (mayBeSent(event.target, event.submitter)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

function mayBeSent(form, button) {
  const { confirm: question, busy, limit, tooLarge } = button?.dataset ?? {};
  if (!navigator.onLine && form !== reachable && form.matches("[method=post]:not([hx-post])")) {
    sendIfReachable(form, button);
    return false;
  }
  if (question && !confirm(question)) return false;
  if (!busy) return true;
  const files = [...form.querySelectorAll("[type=file]")].flatMap((input) => [...input.files]);
  if (files.reduce((sum, file) => sum + file.size, 0) > Number(limit)) {
    showFailure(tooLarge);
    return false;
  }
  const label = button.textContent;
  Object.assign(button, { textContent: busy, disabled: true });
  addEventListener("pagehide", () => Object.assign(button, { textContent: label, disabled: false }));
  return true;
}

// A form that is sent offline would be replaced by the browser's error page. But a server on the
// same machine needs no network, so it is asked first.
let reachable;
async function sendIfReachable(form, button) {
  try {
    await fetch(document.querySelector("link[rel=icon]").href, { method: "HEAD", cache: "no-store" });
  } catch {
    return showUnsent();
  }
  reachable = form;
  form.requestSubmit(button);
  reachable = undefined;
}

// A form shows only the fields that its chosen option reads. The others are disabled too, so that
// they are neither checked nor sent.
for (const form of document.querySelectorAll("[data-chooser]")) {
  const controls = form.querySelectorAll("[data-shown-for] :is(input, select, textarea):enabled");
  const update = () => {
    const chooser = form.elements[form.dataset.chooser];
    const chosen = chooser.checked ? chooser.name : chooser.value;
    for (const field of form.querySelectorAll("[data-shown-for]")) {
      field.hidden = !field.dataset.shownFor.split(" ").includes(chosen);
    }
    for (const control of controls) control.disabled = Boolean(control.closest("[data-shown-for][hidden]"));
  };
  form.addEventListener("change", update);
  update();
}

function unfold(element) {
  for (let box = element.closest("details"); box; box = box.parentElement.closest("details")) box.open = true;
}

// A browser cannot point at a wrong value inside a closed section, and would refuse silently.
document.addEventListener("invalid", ({ target }) => unfold(target), true);

function showFirstError(part) {
  const error = part.querySelector("form[method=post] :is(.errorlist, .notice.error):not([hidden])");
  if (!error) return;
  unfold(error);
  error.scrollIntoView({ block: "center" });
}
showFirstError(document);
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (detail.requestConfig?.triggeringEvent?.type === "submit") showFirstError(target);
});
