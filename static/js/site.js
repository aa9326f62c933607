// Small behaviours that pages ask for with data attributes.

import "./forms.js";

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  button.previousElementSibling.select();
  if (!navigator.clipboard) return; // without HTTPS, the selection is all that can be offered
  await navigator.clipboard.writeText(button.previousElementSibling.value);
  button.textContent = button.dataset.done;
});

document.querySelector('.tabs [aria-current]:not([aria-current="false"])')?.scrollIntoView({ block: "nearest", inline: "center" });

function showLocalTimes() {
  // The day comes first, as in the dates that the server writes: 4 Jan 2027.
  const language = document.documentElement.lang === "en" ? "en-GB" : document.documentElement.lang;
  const style = { day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit" };
  for (const time of document.querySelectorAll("time")) {
    time.textContent = new Date(time.dateTime).toLocaleString(language, style);
  }
}
showLocalTimes();
document.addEventListener("htmx:afterSwap", showLocalTimes);

// A branch of a tree. htmx fetches its children at the first click.
document.addEventListener("click", (event) => {
  const opener = event.target.closest(".opener");
  opener?.setAttribute("aria-expanded", opener.getAttribute("aria-expanded") === "false");
});
