// The lobby: who is here, a few ways to play, and Start.

import { bulb, crown, cube, heart, listener, PAWNS, pawn, pencil, phone } from "./art.js";
import { openClass } from "./classroom.js";
import { button, byId, fill, fit, onTable, roomIn, show, styled, tag, together } from "./dom.js";
import { onEntered } from "./forms.js";
import { openLists } from "./lists.js";

const PICTURES = {
  quick: () => bulb(),
  little: () => heart(true),
  full: () => crown(),
  spelling: () => pencil(),
  blocks: () => cube(PAWNS.blue[0]),
};

function wayButton(picture, title, about, chosen, onTap) {
  picture.setAttribute("aria-hidden", "true");
  const node = button(".way", onTap, picture, tag("b", title), tag("span", about));
  node.setAttribute("aria-pressed", String(chosen));
  return node;
}

/** @param {import("./controls.js").Actions} actions */
export function lobby(actions) {
  const { send, order } = actions;
  onEntered(byId("add"), (name) => send({ do: "join", name }));
  byId("start").addEventListener("click", () => order("begin"));
  byId("invite").addEventListener("click", () => send({ do: "invite" }));
  byId("own-list").addEventListener("click", () => openLists("any"));

  const company = onTable(
    ({ scene, sides, seated, listening }) => ({ scene, sides, seated, listening, room: roomIn("company") }),
    ({ scene, sides, seated, listening }) => {
      if (scene !== "lobby") return;
      const chip = (colour, ...words) => styled(tag("li", pawn(colour), words), { "--paint": PAWNS[colour][0] });
      const sign = (name) => (listening.includes(name) ? listener() : seated.includes(name) && phone());
      const chips = sides.map(({ colour, title, players }) =>
        title
          ? chip(colour, tag("span", title), tag("small", `${players.length} here`))
          : players.map((name) => chip(colour, tag("span", name), sign(name))),
      );
      fit(fill(byId("company"), chips.length ? tag("ul", chips) : tag("p", "Add a name, or scan the code.")), 0.4);
    },
  );

  const ways = onTable(
    ({ lobby, supervised, school }) => ({ ways: lobby.ways, supervised, isHost: school !== null }),
    ({ ways, supervised, isHost }) => {
      const games = ways.map(({ name, title, about, chosen }) =>
        wayButton(PICTURES[name]?.() ?? pawn("orange"), title, about, chosen, () => send({ do: "way", name })),
      );
      const about = "Pupils, spelling lists and results";
      fill(
        byId("ways"),
        games,
        isHost && wayButton(pawn("green"), "A class", about, supervised, () => openClass(actions, "pupils")),
      );
    },
  );

  const readiness = onTable(
    ({ lobby, sides, phones, replies }) => ({
      deck: lobby.deck,
      saved: lobby.saved[0],
      objection: lobby.objection,
      empty: !sides.length,
      phones,
      asked: replies.length > 0,
    }),
    ({ deck, saved, objection, empty, phones, asked }) => {
      show("readiness", objection || (deck && `With your list: ${deck}`));
      show(
        "latest",
        saved && !asked && button(".quiet", () => send({ do: "resume", number: saved[0] }), "The saved game"),
      );
      byId("start").toggleAttribute("disabled", empty || Boolean(objection));
      byId("start").hidden = asked;
      byId("invite").hidden = phones;
    },
  );

  return together([ways, readiness, company]);
}
