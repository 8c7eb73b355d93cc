// The text box: a blurt, a guess, or a Junior answer.

import { sending } from "./controls.js";
import { button, byId, fill, inputById, onPhone, tag, together } from "./dom.js";
import { recall, remember } from "./line.js";

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];

/** Some phones suggest spellings whatever a page asks, so Junior has letter keys of its own. */
function letterKeys(input, useOwnKeyboard) {
  let capital = false;

  function write(text) {
    input.value = text.slice(0, input.maxLength);
    input.dispatchEvent(new Event("input"));
    capital = false;
  }

  function shift() {
    capital = true;
  }

  const key = (letter) => button(".key", () => write(input.value + (capital ? letter.toUpperCase() : letter)), letter);
  const last = tag(
    "div.wide",
    button(".key", shift, "Capital"),
    button("", useOwnKeyboard, "é ’ -"),
    button(".key", () => write(`${input.value} `), "space"),
    button(".key", () => write(input.value.slice(0, -1)), "rub out"),
  );
  return [...ROWS.map((row) => tag("div", [...row].map(key))), last];
}

/** @param {import("./controls.js").Actions} actions */
export function textBox(actions) {
  const input = inputById("words");
  let draft = "";

  function offerKeys(offered) {
    byId("keys").hidden = !offered;
    input.inputMode = offered ? "none" : "text";
  }

  function useOwnKeyboard() {
    offerKeys(false);
    input.blur();
    input.focus();
  }

  fill(byId("keys"), letterKeys(input, useOwnKeyboard));
  input.addEventListener("input", () => remember("draft", JSON.stringify([draft, input.value])));

  const kind = onPhone(
    (state) => state.entry,
    (entry) => {
      byId("answer").hidden = entry === "none";
      input.placeholder = entry === "text" ? "Say it, or type it" : "";
      offerKeys(entry === "letters");
    },
  );
  const mayBeSent = onPhone(
    (state) => state.scene === "listen",
    (early) => byId("send").toggleAttribute("disabled", early),
  );
  // Unsent letters outlast a question and a reload, but are no use for the next word, or the next pupil.
  const letters = onPhone(
    (state) => `${state.me} ${state.draft}`,
    (word) => {
      draft = word;
      const [keptFor, kept] = JSON.parse(recall("draft") || "[]");
      input.value = keptFor === word ? kept : "";
      if (keptFor !== word) remember("draft", "");
    },
  );
  return together([sending(actions), kind, mayBeSent, letters]);
}
