// A phone with no seat yet: pick your name, or give it. A class's pupils stand in their teams.

import { pawn } from "./art.js";
import { replyButton } from "./controls.js";
import { button, byId, fill, link, onPhone, show, tag } from "./dom.js";
import { recall } from "./line.js";

/** @param {import("./controls.js").Actions} actions */
export function door(actions) {
  const { send } = actions;
  const name = /** @type {HTMLInputElement} */ (byId("my-name"));
  byId("joining").addEventListener("submit", (event) => {
    event.preventDefault();
    if (name.value.trim()) send({ do: "join", name: name.value });
  });

  function ask(heading, words, buttons) {
    fill(byId("door-heading"), heading);
    show("door-words", words);
    fill(byId("people"), buttons);
    byId("joining").hidden = byId("other-roles").hidden = true;
  }

  function askFirst(player, back) {
    const words =
      "That seat is on another phone. You can move it here: everyone is told, and any secret card is swapped for a new one.";
    ask(`Are you ${player}?`, words, [
      button(".yes", () => send({ do: "sit", player }), "Yes, move my seat here"),
      button("", back, "No, go back"),
    ]);
  }

  /** @param {Pick<Game.Phone, "sides" | "seated" | "seatLost" | "supervised" | "noRoom" | "replies" | "instruction">} now */
  function offer(now) {
    const { sides, seated, seatLost, supervised, noRoom, replies, instruction } = now;
    if (replies.length)
      return ask(
        "Welcome back",
        instruction.heading,
        replies.map((reply) => replyButton(reply, actions)),
      );

    function person(player, colour) {
      const taken = seated.includes(player);
      const sit = () => (taken && !supervised ? askFirst(player, () => offer(now)) : send({ do: "sit", player }));
      const node = button(taken ? ".person.taken" : ".person", sit, !supervised && pawn(colour), tag("span", player));
      node.append(taken ? tag("small", supervised ? "has a tablet" : "has a phone") : "");
      return node;
    }

    const teams = sides.map(({ colour, title, players }) => {
      const people = players.map((player) => person(player, colour));
      return title ? tag("section.team", tag("h2", pawn(colour), title), people) : people;
    });
    const lost = seatLost && "This phone no longer has a seat. Pick your name to take it back.";
    ask("Who are you?", lost || (supervised ? "Not here? Ask your teacher to add your name." : noRoom), teams);
    byId("joining").hidden = supervised || Boolean(noRoom);
    const other = supervised
      ? link(".button.quiet", `/teacher#${recall("secret")}`, "I’m the teacher")
      : link(".button.quiet", `/#${recall("secret")}`, "Make this the table screen");
    return show("other-roles", other);
  }

  return onPhone(
    ({ scene, sides, seated, seatLost, supervised, noRoom, replies, instruction }) =>
      scene === "door" && {
        sides,
        seated,
        seatLost,
        supervised,
        noRoom,
        replies,
        instruction,
      },
    (now) => {
      if (now) offer(now);
      else name.value = "";
    },
  );
}
