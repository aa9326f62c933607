// Telling the user that a request failed. htmx itself leaves the page as it was, and says nothing.

const RETRY_MS = 3000;
const notice = document.querySelector("#failure");
let wasSaving = false;

export function showFailure(text) {
  notice.querySelector("span").textContent = text;
  notice.hidden = false;
}

export const showUnsent = () => showFailure(`${notice.dataset.notSaved} ${notice.dataset.offline}`);

function causeOf(xhr) {
  const { status } = xhr;
  const { offline, loggedOut, forbidden, gone, refused, failed } = notice.dataset;
  if (status >= 500) return failed;
  // A view may give its reason as plain text.
  if (status === 400 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  return { 0: offline, 401: loggedOut, 403: forbidden, 404: gone }[status] ?? refused;
}

function onFailure({ detail: { elt, xhr, requestConfig } }) {
  // A part that loads by itself, such as a job's progress, keeps trying.
  const loadsItself = /^(load|every)/.test(elt.getAttribute("hx-trigger") ?? "");
  const mayPass = xhr.status === 0 || xhr.status >= 500;
  if (mayPass && elt.matches("[hx-trigger^=load]")) {
    const { verb, path } = requestConfig;
    setTimeout(() => elt.isConnected && htmx.ajax(verb, path, { source: elt }), RETRY_MS);
  }
  const isSaving = requestConfig.verb !== "get" && !loadsItself;
  if (wasSaving && !isSaving && !notice.hidden) return;
  wasSaving = isSaving;
  showFailure(`${isSaving ? notice.dataset.notSaved : notice.dataset.notLoaded} ${causeOf(xhr)}`);
}

for (const name of ["responseError", "sendError", "timeout"]) document.addEventListener(`htmx:${name}`, onFailure);

// Only a save that succeeds takes back the notice of a failed one. A search in between does not.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.isError && (!wasSaving || detail.requestConfig.verb !== "get")) notice.hidden = true;
});

document.addEventListener("click", ({ target }) => {
  if (target.matches(".dismiss")) target.closest(".notice").hidden = true;
});
