// The dialogs that lie over a page. Escape closes one, and so does a tap outside it, unless work would be lost.

import { byId } from "./dom.js";

/** @type {HTMLDialogElement[]} */
let stack = [];

const sheetById = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** Nothing outside an open dialog can be reached, so the notices go wherever the top one is. */
function lodgeAlerts() {
  stack = stack.filter((sheet) => sheet.open);
  (stack[stack.length - 1] ?? document.body).append(byId("alerts"));
}

export const isOpen = (id) => sheetById(id).open;

export function openSheet(id) {
  if (isOpen(id)) return;
  sheetById(id).showModal();
  stack.push(sheetById(id));
  lodgeAlerts();
}

export function closeSheet(id) {
  sheetById(id).close();
  lodgeAlerts();
}

export function closeSheets() {
  for (const sheet of stack) closeSheet(sheet.id);
}

for (const sheet of document.querySelectorAll("dialog")) {
  sheet.addEventListener("close", lodgeAlerts);
  if (!sheet.matches(".holds-work"))
    sheet.addEventListener("mousedown", ({ target }) => target === sheet && closeSheet(sheet.id));
  sheet.querySelector(".close")?.addEventListener("click", () => closeSheet(sheet.id));
}
