// Controls that show the game's own values. Each goes back to that value until the game has taken a new one.

import { fill, labelled, tag } from "./dom.js";

const LONGEST_NAME = 24;

export function select(label, choices, place, onChoice) {
  const node = fill(
    document.createElement("select"),
    choices.map((choice) => tag("option", choice)),
  );
  node.selectedIndex = place;
  node.addEventListener("change", () => {
    onChoice(node.selectedIndex);
    node.selectedIndex = place;
  });
  return labelled(node, label);
}

export function nameBox(label, name, onChange) {
  const node = Object.assign(document.createElement("input"), { defaultValue: name, maxLength: LONGEST_NAME });
  node.addEventListener("change", () => {
    if (node.isConnected && node.value !== name) onChange(node.value);
    node.value = name;
  });
  return labelled(node, label);
}

/** The form’s box is cleared once `onText` has sent what was in it. */
export function onEntered(form, onText) {
  const input = form.querySelector("input");
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && onText(input.value)) input.value = "";
  });
}

/** Somebody may be using a control that is drawn again. */
export function refill(box, ...children) {
  const active = box.contains(document.activeElement) ? document.activeElement : null;
  fill(box, ...children);
  const label = active?.getAttribute("aria-label");
  const again = [...box.querySelectorAll("[aria-label]")].find((node) => node.getAttribute("aria-label") === label);
  if (again && active instanceof HTMLInputElement && active.value !== active.defaultValue) again.value = active.value;
  again?.focus();
}
