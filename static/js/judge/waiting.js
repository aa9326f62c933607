// On every page: sends the answers that wait in this browser, lists those that cannot be sent,
// and warns of them before a log-out.

import { Outbox, outboxEvents } from "./outbox.js";
import { Server, Trouble } from "./server.js";

const RETRY_AFTER = 5000;
const panel = document.querySelector("#waiting");
const { store: judgePrefix, logout, logoutWarning } = panel.dataset;
const server = new Server(panel.dataset);
// The judge's page sends its own study's answers, and counts them itself.
const judgedPrefix = document.querySelector("#desk")?.dataset.store;
let isSending = false;
let listed = "";

function entryElement(outbox, entry) {
  const refusal = outbox.refusalOf(entry);
  const fields = new Map(entry.fields);
  const element = document.importNode(panel.querySelector("template").content, true);
  const part = (name) => element.querySelector(`[data-part=${name}]`);
  part("synset").href = entry.url.replace(/answer\/$/, "");
  if (entry.summary) part("synset").textContent = entry.summary.synset;
  part("undone").hidden = !fields.has("undo");
  if (!fields.has("undo")) {
    part("senses").textContent = entry.summary?.senses ?? "";
    part("skipped").hidden = !fields.get("skip");
    part("none").hidden = !fields.has("none");
    part("flagged").hidden = !fields.has("flagged");
    part("comment").textContent = fields.get("comment") ?? "";
  }
  part("reason").hidden = !refusal;
  if (refusal?.error) part("reason").textContent = refusal.error;
  part("stands").hidden = !refusal?.stands;
  part("stands").lastElementChild.innerHTML = refusal?.stands ?? ""; // rendered and escaped by the server
  part("keep").hidden = !refusal?.stands;
  part("discard").hidden = Boolean(refusal?.stands);
  part("resend").hidden = !refusal?.stands || fields.has("undo") || fields.get("skip");
  part("keep").addEventListener("click", () => outbox.discard(entry));
  part("resend").addEventListener("click", () => outbox.resend(entry));
  part("discard").addEventListener("click", ({ target }) => confirm(target.dataset.question) && outbox.discard(entry));
  return element;
}

function show() {
  const rows = Outbox.allOf(judgePrefix).flatMap((outbox) =>
    outbox.entries
      .map((entry) => ({ outbox, entry, isRefused: Boolean(outbox.refusalOf(entry)) }))
      .filter(({ isRefused }) => isRefused || outbox.prefix !== judgedPrefix),
  );
  // Rebuilding an unchanged list would take the focus from its buttons.
  const listing = rows.map(({ entry, isRefused }) => entry.token + isRefused).join();
  if (listing === listed) return;
  listed = listing;
  for (const section of panel.querySelectorAll("[data-list]")) {
    const own = rows.filter(({ isRefused }) => isRefused === (section.dataset.list === "refused"));
    section.querySelector("ul").replaceChildren(...own.map(({ outbox, entry }) => entryElement(outbox, entry)));
    section.querySelector("summary b")?.replaceChildren(own.length);
    section.hidden = !own.length;
  }
  panel.hidden = !rows.length;
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  let isAnyDelivered = false;
  for (const outbox of Outbox.allOf(judgePrefix).filter(({ prefix }) => prefix !== judgedPrefix)) {
    try {
      while (outbox.unsent.length) if (await outbox.send(server, outbox.unsent[0])) isAnyDelivered = true;
    } catch (trouble) {
      if (!(trouble instanceof Trouble)) throw trouble;
    }
  }
  isSending = false;
  show();
  if (isAnyDelivered && document.querySelector("[data-lists-answers]")) location.reload();
}

document.querySelector(`form[action="${logout}"]`)?.addEventListener("submit", (event) => {
  const count = Outbox.allOf(judgePrefix).flatMap((outbox) => outbox.entries).length;
  if (count && !confirm(logoutWarning.replace("{count}", count))) event.preventDefault();
});
panel.querySelector("details").open = Boolean(document.querySelector("[data-lists-answers]"));
for (const type of ["change", "resend", "discard"]) outboxEvents.addEventListener(type, show);
outboxEvents.addEventListener("resend", sendAll);
addEventListener("online", sendAll);
setInterval(sendAll, RETRY_AFTER);
show();
sendAll();
