// One page of a list's rows, with a role above each column. Any cell can be typed over.

import { byId, fill, labelled, tag } from "./dom.js";
import { refill, select } from "./forms.js";
import { withEdit, withRole, withRow } from "./list-choices.js";

/** @typedef {(change: import("./list-choices.js").Change) => void} Choose */

const ROLE_NAMES = {
  answer: "Answer",
  clue: "Clue",
  alternatives: "Also right",
  word: "Word",
  name: "Name",
  surname: "Surname",
  preferred: "Known as",
  team: "Team",
  section: "Section",
  ignored: "Not used",
};
const STATE_NAMES = { title: "A title", "left out": "Left out", faulty: "Left out" };

/** @param {Game.ShownRow} row */
function noteOn({ state, note }) {
  return [STATE_NAMES[state], note].filter(Boolean).join(": ");
}

/** @param {(text: string) => void} onEdit */
function cell(label, onEdit) {
  const box = Object.assign(document.createElement("textarea"), { rows: 1, spellcheck: false });
  // The style sheet lays a copy of the text under the box, which gives it its size.
  const sizer = tag("div.cell", labelled(box, label));
  let shown = "";

  function commit() {
    if (box.value === shown) return;
    shown = box.value;
    onEdit(shown);
  }

  function put(text) {
    shown = text;
    box.value = text;
    sizer.dataset.text = text;
  }

  box.addEventListener("input", () => {
    sizer.dataset.text = box.value;
  });
  box.addEventListener("blur", commit);
  box.addEventListener("keydown", (key) => {
    if (key.key === "Enter" && !key.isComposing) {
      key.preventDefault();
      commit();
    } else if (key.key === "Escape" && box.value !== shown) {
      key.preventDefault();
      put(shown);
    }
  });
  const node = tag("td", sizer);
  return {
    node,
    paint(text, isUsed) {
      // What is being typed stays.
      if (box.value === shown && text !== shown) put(text);
      node.classList.toggle("unused", !isUsed);
    },
  };
}

/**
 * @param {Game.ShownRow} row
 * @param {number[]} order
 * @param {Choose} choose
 */
function line({ index, number }, order, choose) {
  const tick = Object.assign(document.createElement("input"), { type: "checkbox" });
  tick.addEventListener("change", () => choose(withRow(index, tick.checked)));
  const cells = order.map((column) =>
    cell(`Row ${number}, column ${column + 1}`, (text) => choose(withEdit({ row: index, column, text }))),
  );
  const heading = Object.assign(tag("th", tag("label", labelled(tick, `Use row ${number}`), number)), { scope: "row" });
  const note = tag("p");
  const notes = tag("tr.note", tag("td"), Object.assign(tag("td", note), { colSpan: Math.max(1, order.length) }));
  const contents = cells.map((each) => each.node);
  const node = tag("tbody", tag("tr", heading, contents), notes);
  return {
    node,
    /** @param {Game.ShownRow} row */
    paint(row, roles) {
      tick.checked = row.state === "played" || row.state === "faulty";
      node.dataset.state = row.state === "played" && row.note ? "odd" : row.state;
      for (const [place, column] of order.entries())
        cells[place].paint(row.cells[column] ?? "", roles[column] !== "ignored");
      notes.hidden = !fill(note, noteOn(row)).hasChildNodes();
    },
  };
}

/**
 * @param {Game.ListPage} page
 * @param {Choose} choose
 */
function headings({ order, roles, rolesOnOffer, headings }, choose) {
  const names = rolesOnOffer.map((role) => ROLE_NAMES[role]);
  const columns = order.map((column) => {
    const onChoice = (place) => choose(withRole(column, rolesOnOffer[place]));
    const role = select(`Column ${column + 1} holds`, names, rolesOnOffer.indexOf(roles[column]), onChoice);
    const heading = tag("small", headings[column] ? `${column + 1}. ${headings[column]}` : `Column ${column + 1}`);
    return Object.assign(tag(roles[column] === "ignored" ? "th.ignored" : "th", heading, role), { scope: "col" });
  });
  return tag("tr", Object.assign(tag("th", "Row"), { scope: "col" }), columns);
}

/** @param {Choose} choose */
export function listTable(choose) {
  const head = tag("thead");
  let lines = [];
  let laidOut = "";
  return {
    /** @param {Game.ListPage} page */
    paint(page) {
      // Rows are made again only when they are other rows, so that a tap on one is never lost.
      const layout = JSON.stringify([page.order, page.rows.map(({ index, number }) => [index, number])]);
      if (layout !== laidOut) {
        laidOut = layout;
        lines = page.rows.map((row) => line(row, page.order, choose));
        const bodies = lines.map((each) => each.node);
        refill(byId("list-rows"), tag("table", head, bodies));
        byId("list-rows").scrollTop = 0;
      }
      refill(head, headings(page, choose));
      for (const [place, row] of page.rows.entries()) lines[place].paint(row, page.roles);
    },
    clear() {
      laidOut = "";
      lines = [];
      fill(byId("list-rows"));
    },
  };
}
