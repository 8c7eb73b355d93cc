// The list of sides beside the stage, with each one's score, and in a class its marks.

import { listener, mask, pawn, pencil, phone, tick } from "./art.js";
import { replyButton } from "./controls.js";
import { byId, fill, fit, listed, namesOf, onTable, pop, roomIn, styled, tag, together } from "./dom.js";

/** @param {import("./controls.js").Actions} actions */
export function players(actions) {
  // Fitting names is slow, so a move changes only the numbers, which keep room for the longest.
  const rows = onTable(
    ({ sides, track, roles, tokens, seated, awaited, out, listening, replies }) => {
      const marks = replies.filter((reply) => reply.team);
      const digits = String(track?.colours.length ?? 99).length;
      return { sides, digits, roles, tokens, seated, awaited, out, listening, marks, room: roomIn("players") };
    },
    ({ sides, digits, roles, tokens, seated, awaited, out, listening, marks }) => {
      function signOf(players) {
        const among = (names) => players.some((name) => names.includes(name));
        if (among(out)) return tag("em", "out");
        if (among(awaited)) return pencil();
        if (awaited.length && !roles[players[0]]) return tick();
        if (among(tokens)) return mask();
        return among(listening) ? listener() : among(seated) && phone();
      }
      const items = sides.map((side) => {
        const names = namesOf(side);
        const role = typeof roles[side.players[0]] === "string" && tag("small", roles[side.players[0]]);
        const name = tag(
          "div.name",
          tag("p", names.length > 2 ? listed(names) : names.map((each) => tag("span", each)), role),
        );
        const score = styled(tag(`b.space.${side.colour}`), { "min-width": `${digits}ch` });
        const own = marks.filter(({ team }) => team === side.colour).map((reply) => replyButton(reply, actions));
        return tag(
          `li.${side.colour}`,
          pawn(side.colour),
          name,
          signOf(side.players),
          score,
          own.length > 0 && tag("div.marks", own),
        );
      });
      for (const name of fill(byId("players"), items).querySelectorAll(".name")) fit(name);
    },
  );

  /** @param {Game.Table} state */
  function standing({ sides, answering, awaited, track, scores }) {
    for (const { colour, players } of sides) {
      const row = byId("players").querySelector(`li.${colour}`);
      const number = row?.querySelector(".space");
      if (!row || !number) continue;
      const may = players.some((name) => answering.includes(name));
      row.classList.toggle("answering", may);
      row.classList.toggle("waiting", answering.length > 0 && !may && !awaited.length);
      const score = String(track ? track.spaces[colour] : players.map((name) => scores[name]).filter(Number.isFinite));
      if (number.textContent === score) continue;
      if (number.textContent) pop(number);
      number.textContent = score;
    }
  }

  return together([rows, standing]);
}
