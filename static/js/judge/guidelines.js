// The study's guidelines, which open by themselves when there is a version that the judge has
// not seen. An answer names the last version that they have.

import { fromHtml } from "./card.js";

export class Guidelines {
  constructor(dialog, store) {
    Object.assign(this, { dialog, store, holder: dialog.querySelector("#guideline") });
    this.read = store.get("read") ?? 0;
    dialog.addEventListener("close", () => store.set("read", (this.read = this.held)));
  }

  get held() {
    return Number(this.holder.firstElementChild?.dataset.version ?? 0);
  }

  replace(html) {
    this.holder.replaceChildren(fromHtml(html));
    this.showIfNew();
  }

  showIfNew() {
    if (this.held > this.read) this.show();
  }

  show() {
    if (!this.dialog.open) this.dialog.showModal();
  }
}
