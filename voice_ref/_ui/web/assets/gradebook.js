// A lesson's grid of pupils and words, and each child's progress over the weeks.

import { button, byId, download, fill, onTable, styled, tag } from "./dom.js";
import { refill, select } from "./forms.js";

const MARKS = {
  correct: ["good", "right"],
  misspelled: ["near", "misspelled"],
  wrong: ["bad", "another word"],
  "no answer": ["plain", "no answer"],
  "": ["plain", "away"],
};

function heading(scope, ...words) {
  const node = tag("th", words);
  node.setAttribute("scope", scope);
  return node;
}

function grid(label, columns, rows) {
  const head = tag(
    "thead",
    tag(
      "tr",
      heading("col", "Pupil"),
      columns.map((words) => heading("col", words)),
    ),
  );
  const body = tag(
    "tbody",
    rows.map(([pupil, cells]) => tag("tr", heading("row", pupil), cells)),
  );
  const box = tag("div.grid", tag("table", head, body));
  Object.assign(box, { tabIndex: 0, role: "region", ariaLabel: label });
  return box;
}

/** @param {Game.Cell} cell */
function markCell({ mark, written }) {
  const [tone, name] = MARKS[mark];
  return tag(`td.${tone}`, name, written && mark !== "correct" && tag("small", written));
}

/** @param {Game.Score | null} score */
function scoreCell(score) {
  if (!score) return tag("td.plain", "away");
  return styled(tag("td.score", `${score.right} of ${score.asked}`), {
    "--share": `${(100 * score.right) / score.asked}%`,
  });
}

/** @param {import("./controls.js").Actions} actions */
export function gradebook({ send }, onRetest) {
  return onTable(
    (state) => state.school?.gradebook ?? null,
    (book) => {
      if (!book?.lessons.length) {
        for (const id of ["results", "progress"])
          fill(byId(id), book && tag("p", "There are no results yet. They appear here after a lesson."));
        return;
      }
      const { lessons, opened, words, records, spreadsheet, missed } = book;
      const { number, title, date } = lessons[opened];
      const open = (place) => send({ do: "classroom", action: "results", subject: String(lessons[place].number) });

      function retest() {
        send({ do: "classroom", action: "retest", subject: String(number) });
        onRetest();
      }

      const tools = tag(
        "div.tools",
        select(
          "Lesson",
          lessons.map((each) => `${each.title}, ${each.date}`),
          opened,
          open,
        ),
        button("", () => download(`${title} ${date}.csv`, new Blob([spreadsheet], { type: "text/csv" })), "Download"),
        missed > 0 && button(".yes", retest, `Retest ${missed} missed word${missed > 1 ? "s" : ""}`),
      );
      const marks = records.map(({ pupil, cells, scores }) => [
        pupil,
        [scoreCell(scores[opened]), cells.map(markCell)],
      ]);
      refill(byId("results"), tools, grid("Marks", ["Score", ...words], marks));
      const columns = lessons.map((each) => [each.title, tag("small", each.date)]);
      fill(
        byId("progress"),
        grid(
          "Scores",
          columns,
          records.map(({ pupil, scores }) => [pupil, scores.map(scoreCell)]),
        ),
      );
    },
  );
}
