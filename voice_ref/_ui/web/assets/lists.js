// The one place where a deck, a list of words or a class list is pasted or sent, and its report is read.

import { showRemark } from "./controls.js";
import { byId, fill, inputById, onTable, show, tag, together } from "./dom.js";
import { recall, token } from "./line.js";
import { openSheet } from "./sheets.js";

const LARGEST_LIST = 5e6;
const KINDS = {
  any: {
    heading: "Your own clues or words",
    name: "My list",
    example: "kettle, It whistles on the stove\nor one word to a line",
  },
  week: { heading: "This week’s words", name: "Spelling words", example: "island\nknight\nbecause" },
  class: { heading: "Your class list", name: "", example: "Name, Team\nAnn, Foxes\nBo, Owls" },
};

/** @type {keyof typeof KINDS} */
let kind = "any";
let weeks = 0;

/** @param {keyof typeof KINDS} wanted */
export function openLists(wanted) {
  kind = wanted;
  const { heading, name, example } = KINDS[kind];
  fill(byId("lists-heading"), heading);
  Object.assign(byId("pasted"), { placeholder: example, value: "" });
  inputById("list-name").value = kind === "week" ? `Week ${weeks + 1}` : name;
  byId("list-naming").hidden = !name;
  byId("lists").dataset.kind = kind;
  show("report");
  openSheet("lists");
}

/** @param {Blob} contents */
async function upload(name, contents) {
  if (contents.size > LARGEST_LIST)
    return showRemark("A list that is sent this way can be 5 MB. Use --deck for a larger one.");
  try {
    const sending = { method: "POST", body: contents, headers: { "X-Secret": recall("secret"), "X-Token": token() } };
    const response = await fetch(`/deck?${new URLSearchParams({ name, kind })}`, sending);
    if (!response.ok) showRemark(await response.text());
  } catch {
    showRemark("The list did not reach the game. Try again.");
  }
}

/** @param {import("./controls.js").Actions} actions */
export function lists({ send }) {
  const file = inputById("list-file");
  file.addEventListener("change", async () => {
    for (const chosen of file.files ?? []) await upload(chosen.name, chosen);
    file.value = "";
  });
  byId("paste").addEventListener("submit", (event) => {
    event.preventDefault();
    const name = inputById("list-name").value.trim() || "The pasted list";
    upload(`${name}.txt`, new Blob([inputById("pasted").value]));
  });
  byId("put-away").addEventListener("click", () => send({ do: "box" }));

  const report = onTable(
    (state) => state.lobby.report,
    ({ refused, lines }) => {
      // The whiteboard may be showing this, so words that have been taken are cleared away.
      if (!refused) inputById("pasted").value = "";
      show(
        "report",
        lines.map((line) => tag("p", line)),
      ).classList.toggle("refused", refused);
    },
  );
  const deck = onTable(
    ({ lobby, school }) => ({ deck: lobby.deck, count: school?.weeks.length ?? 0 }),
    ({ deck, count }) => {
      weeks = count;
      byId("put-away").hidden = !deck;
      fill(byId("put-away"), `Put away ${deck}`);
    },
  );
  return together([report, deck]);
}
