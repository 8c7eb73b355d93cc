// The teacher's sheet: her pupils and their teams, the week's words, and the results.

import { button, byId, fill, labelled, onTable, tag, together } from "./dom.js";
import { nameBox, onEntered, refill, select } from "./forms.js";
import { gradebook } from "./gradebook.js";
import { openLists } from "./lists.js";
import { closeSheet, openSheet } from "./sheets.js";

/** @typedef {import("./controls.js").Actions} Actions */

const TABS = ["pupils", "weeks", "results", "progress"];

/** @param {Actions} actions */
function showTab({ send }, wanted) {
  for (const name of TABS) {
    byId(name).hidden = name !== wanted;
    byId(`to-${name}`).setAttribute("aria-pressed", String(name === wanted));
  }
  if (wanted === "results" || wanted === "progress") send({ do: "classroom", action: "results" });
}

/** @param {Actions} actions */
export function openClass(actions, tab) {
  actions.send({ do: "classroom", action: "seat" });
  showTab(actions, tab);
  openSheet("class");
}

/** @param {Actions} actions */
function pupils({ send }) {
  /** @param {Game.ClassroomRequest["action"]} action */
  const ask = (action, subject, title = "") => send({ do: "classroom", action, subject, title });
  let smallest = "";
  onEntered(byId("add-pupil"), (name) => ask("place", name, smallest));

  return onTable(
    ({ school, sides }) => ({ teams: school?.teams ?? [], here: sides.flatMap((side) => side.players) }),
    ({ teams, here }) => {
      const titles = teams.map(({ title }) => title);
      smallest = [...teams].sort((a, b) => a.pupils.length - b.pupils.length)[0]?.title ?? "";

      function row(pupil, title) {
        const present = Object.assign(document.createElement("input"), {
          type: "checkbox",
          checked: here.includes(pupil),
        });
        present.addEventListener("click", (tap) => {
          tap.preventDefault();
          ask(here.includes(pupil) ? "absent" : "present", pupil);
        });
        const move = (place) => (place > titles.length ? ask("remove", pupil) : ask("place", pupil, titles[place]));
        const team = select(
          `${pupil}'s team`,
          [...titles, "A new team", "Leaves the class"],
          titles.indexOf(title),
          move,
        );
        return tag(
          here.includes(pupil) ? "li" : "li.absent",
          tag("label", labelled(present, `${pupil} is here`), pupil),
          team,
        );
      }

      const cards = teams.map(({ title, pupils }) =>
        tag(
          "div.team",
          nameBox(`Title of ${title}`, title, (next) => ask("retitle", title, next)),
          tag(
            "ul",
            pupils.map((pupil) => row(pupil, title)),
          ),
        ),
      );
      refill(byId("teams"), cards);
      fill(
        byId("about-pupils"),
        teams.length
          ? "Untick anybody who is away today."
          : "Send your class list once, and it is remembered on this laptop.",
      );
      byId("dismiss").hidden = !teams.length;
    },
  );
}

/** @param {Actions} actions */
function weeks({ send }) {
  return onTable(
    ({ school, lobby }) => ({ weeks: school?.weeks ?? [], deck: lobby.deck }),
    ({ weeks, deck }) => {
      const buttons = weeks.map((week) => {
        const node = button("", () => send({ do: "classroom", action: "week", subject: week }), week);
        node.setAttribute("aria-pressed", String(week === deck));
        return node;
      });
      fill(byId("week-list"), buttons);
      fill(byId("lesson"), deck ? `Words: ${deck}` : "Words: the referee’s own");
    },
  );
}

/** @param {Actions} actions */
export function classroom(actions) {
  for (const name of TABS) byId(`to-${name}`).addEventListener("click", () => showTab(actions, name));
  byId("send-class").addEventListener("click", () => openLists("class"));
  byId("send-week").addEventListener("click", () => openLists("week"));
  byId("start-lesson").addEventListener("click", () => actions.order("begin"));
  byId("dismiss").addEventListener("click", () => {
    actions.send({ do: "classroom", action: "dismiss" });
    closeSheet("class");
  });
  const footer = onTable(
    ({ scene, supervised }) => scene === "lobby" && supervised,
    (ready) => {
      byId("start-lesson").hidden = !ready;
    },
  );
  return together([pupils(actions), weeks(actions), footer, gradebook(actions, () => showTab(actions, "pupils"))]);
}
