// The one place where a deck, a list of words or a class list is pasted or sent.

import { byId, fill, inputById, onTable, show } from "./dom.js";
import { sendList } from "./list-requests.js";
import { openPreview } from "./preview.js";
import { closeSheet, isOpen, openSheet } from "./sheets.js";

const PURPOSES = {
  any: {
    heading: "Your own clues or words",
    name: "My list",
    example: "kettle, It whistles on the stove\nor one word to a line",
  },
  week: { heading: "This week’s words", name: "Spelling words", example: "island\nknight\nbecause" },
  class: { heading: "Your class list", name: "", example: "Name, Team\nAnn, Foxes\nBo, Owls" },
};

/** @type {keyof typeof PURPOSES} */
let purpose = "any";
let weeks = 0;
let hasAClass = false;
let isSending = false;

/** @param {keyof typeof PURPOSES} wanted */
export function openLists(wanted) {
  purpose = wanted;
  const { heading, name, example } = PURPOSES[purpose];
  fill(byId("lists-heading"), heading);
  Object.assign(byId("pasted"), { placeholder: example, value: "" });
  inputById("list-name").value = purpose === "week" ? `Week ${weeks + 1}` : name;
  byId("list-naming").hidden = !name;
  byId("lists").dataset.purpose = purpose;
  say(purpose === "class" && hasAClass ? "A new list replaces the class that you have, and its teams." : "");
  openSheet("lists");
}

function say(words, { isRefusal = false } = {}) {
  show("list-status", words).classList.toggle("refusal", isRefusal);
}

function onUsed() {
  inputById("pasted").value = "";
  closeSheet("lists");
}

/** @param {Blob} contents */
async function upload(name, contents) {
  if (isSending) return;
  isSending = true;
  say(`Reading ${name}…`);
  try {
    const list = await sendList(name, contents, purpose);
    // A game may have begun meanwhile, and the table would show its answers.
    if (isOpen("lists")) await openPreview(list, onUsed);
    else list.forget();
    say("");
  } catch (error) {
    say(/** @type {Error} */ (error).message, { isRefusal: true });
  }
  isSending = false;
}

/** @param {import("./controls.js").Actions} actions */
export function lists({ send }) {
  const file = inputById("list-file");
  file.addEventListener("change", () => {
    const chosen = file.files?.[0];
    if (chosen) upload(chosen.name, chosen);
    file.value = "";
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = inputById("list-name").value.trim() || "The pasted list";
    upload(`${name}.txt`, new Blob([inputById("pasted").value]));
  });
  byId("put-away").addEventListener("click", () => send({ do: "box" }));

  return onTable(
    ({ lobby, school }) => ({ deck: lobby.deck, count: school?.weeks.length ?? 0, teams: school?.teams.length }),
    ({ deck, count, teams }) => {
      weeks = count;
      hasAClass = Boolean(teams);
      byId("put-away").hidden = !deck;
      fill(byId("put-away"), `Put away ${deck}`);
    },
  );
}
