// The text box: a blurt, a command, or a Junior answer.

import { sending } from "./controls.js";
import { button, byId, fill, listed, part, tag } from "./dom.js";

const ROWS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const MOST_NAMED = 5;
const ASKING = {
  write: "Spell your answer",
  early: "Listen first. You can start spelling.",
  blurt: "Say it aloud, or type it here",
  command: "Type to the referee",
};

/** Some phones suggest spellings whatever a page asks, so Junior has letter keys of its own. */
function letterKeys(input, useOwnKeyboard) {
  const edit = (change) => () => (input.value = change(input.value).slice(0, input.maxLength));
  let capital = false;
  const typed = (letter) => (text) => text + (capital ? ((capital = false), letter.toUpperCase()) : letter);
  const key = (letter) => button(".key", edit(typed(letter)), letter);
  const rows = ROWS.map((row) => tag("div", [...row].map(key)));
  const last = tag(
    "div.wide",
    button(".key", () => (capital = true), "Capital"),
    button("", useOwnKeyboard, "é ’ -"),
    button(".key", edit((text) => `${text} `), "space"),
    button(".key", edit((text) => text.slice(0, -1)), "rub out"),
  );
  return [...rows, last];
}

export function textBox(actions) {
  const [form, input, keys] = ["answer", "words", "keys"].map(byId);

  function offerKeys(offered) {
    keys.hidden = !offered;
    input.inputMode = offered ? "none" : "text";
  }

  fill(keys, letterKeys(input, () => (offerKeys(false), input.blur(), input.focus())));

  const mode = part(
    ({ me, written, writers, toRead, paused, buttons, winners, dealt, over }) => {
      if (over) return "closed";
      if (writers.includes(me)) return "write";
      if (paused || writers.length || (written && (buttons.length || winners))) return "closed";
      if (toRead || winners || dealt === undefined) return "command";
      return written ? "early" : "blurt";
    },
    (now, before) => {
      form.hidden = now === "closed";
      byId("seat").classList.toggle("writing", now === "write");
      byId("send").disabled = now === "early";
      byId("asking").textContent = ASKING[now] ?? "";
      if (before !== "early" || now !== "write") offerKeys(now === "early" || now === "write");
    },
  );
  // Half a spelling is no use for the next word. Anything else stays until it is sent.
  const forget = part(
    ({ written, dealt }) => (written ? dealt : null),
    (word, before) => typeof word === "number" && before > 0 && (input.value = ""),
  );
  const waiting = part(
    ({ me, writers }) => (writers.includes(me) ? [] : writers),
    (others) => {
      const names = others.length > MOST_NAMED ? `${others.length} more` : listed(others);
      fill(byId("waiting"), `Waiting for ${names}…`).hidden = !others.length;
    },
  );
  const painters = [sending(actions), mode, forget, waiting];
  return (state) => painters.forEach((paint) => paint(state));
}
