// The adjudicator's page: the judge's keys, on a plain form.

import { listenToKeys, mark } from "./keys.js";

const boxes = () => [...document.querySelectorAll("#ticks [name=sense]")];
listenToKeys({ boxes });

// A sense ticked in one search must outlive the next. One that is already on the page is ticked
// there, since with two boxes it would stay linked after one was unticked.
document.addEventListener("change", ({ target }) => {
  const label = target.closest("#found label");
  if (!label) return;
  const present = document.querySelector(`:is(#ticks, #kept) [name=sense][value="${target.value}"]`);
  if (present) label.remove();
  else document.querySelector("#kept").append(label);
  const box = present ?? target;
  box.checked = true;
  mark(box);
});
