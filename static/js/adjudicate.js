// The adjudicator's page: the judge's keys, on a plain form.

import { listenToKeys } from "./keys.js";

const boxes = () => [...document.querySelectorAll("#ticks [name=sense]")];
listenToKeys({ boxes });

// A sense ticked in one search must outlive the next.
document.addEventListener("change", ({ target }) => {
  const label = target.closest("#found label");
  if (label) document.querySelector("#kept").append(label);
  if (label) target.focus();
});
