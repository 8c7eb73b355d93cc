// The list of sides beside the stage, with each one's score, and in a class its marks.
// Rows are changed in place, since a button that is drawn again loses the tap that is on it.

import { listener, mask, pawn, pencil, phone, tick } from "./art.js";
import { replyButton } from "./controls.js";
import { byId, fill, fit, listed, namesOf, onTable, pop, roomIn, styled, tag, together } from "./dom.js";

const partOf = (colour, selector) =>
  /** @type {HTMLElement} */ (byId("players").querySelector(`li.${colour} ${selector}`));

/** @param {Game.Table} state */
function rowsOf({ sides, track, roles, replies }) {
  const marks = replies.filter(({ team }) => team).map((reply) => ({ ...reply, enabled: true, chosen: false }));
  return { sides, roles, marks, digits: String(track?.colours.length ?? 99).length };
}

/** @param {import("./controls.js").Actions} actions */
function rows(actions) {
  return onTable(rowsOf, ({ sides, roles, marks, digits }) => {
    const items = sides.map((side) => {
      const names = namesOf(side);
      const role = typeof roles[side.players[0]] === "string" && tag("small", roles[side.players[0]]);
      const name = tag(
        "div.name",
        tag("p", names.length > 2 ? listed(names) : names.map((each) => tag("span", each)), role),
      );
      const score = styled(tag("b.space"), { "min-width": `${digits}ch` });
      const own = marks.filter(({ team }) => team === side.colour).map((reply) => replyButton(reply, actions));
      return tag(
        `li.${side.colour}`,
        pawn(side.colour),
        name,
        tag("span.sign"),
        score,
        own.length > 0 && tag("div.marks", own),
      );
    });
    fill(byId("players"), items);
  });
}

const signs = onTable(
  (state) => {
    const { sides, awaited, out, tokens, listening, seated, track } = state;
    return { rows: rowsOf(state), sides, awaited, out, tokens, listening, seated, writes: track !== null };
  },
  ({ sides, awaited, out, tokens, listening, seated, writes }) => {
    function signOf(players) {
      const among = (names) => players.some((name) => names.includes(name));
      if (among(out)) return tag("em", "out");
      if (among(awaited)) return pencil();
      if (awaited.length && writes) return tick();
      if (among(tokens)) return mask();
      return among(listening) ? listener() : among(seated) && phone();
    }
    for (const { colour, players } of sides) fill(partOf(colour, ".sign"), signOf(players));
  },
);

/** @param {Game.Table} state */
function standings({ sides, answering, awaited, track, scores, replies }) {
  for (const { colour, players } of sides) {
    const number = partOf(colour, ".space");
    const may = players.some((name) => answering.includes(name));
    number.parentElement?.classList.toggle("answering", may);
    number.parentElement?.classList.toggle("waiting", answering.length > 0 && !may && !awaited.length);
    const score = String(track ? track.spaces[colour] : players.map((name) => scores[name]).filter(Number.isFinite));
    if (number.textContent === score) continue;
    if (number.textContent) pop(number);
    number.textContent = score;
  }
  const buttons = byId("players").querySelectorAll("button");
  for (const [n, { enabled, chosen }] of replies.filter(({ team }) => team).entries()) {
    buttons[n].disabled = !enabled;
    buttons[n].setAttribute("aria-pressed", String(chosen));
  }
}

// Fitting names is slow, so a move changes only the numbers, which keep room for the longest.
const names = onTable(
  (state) => [rowsOf(state), state.out, roomIn("players")],
  () => {
    for (const name of byId("players").querySelectorAll(".name")) fit(name);
  },
);

/** @param {import("./controls.js").Actions} actions */
export const players = (actions) => together([rows(actions), signs, standings, names]);
