// A phone with no seat yet: pick your name, or give it.

import { pawn } from "./art.js";
import { button, byId, fill, labelled, part, tag } from "./dom.js";
import { recall } from "./line.js";

export function door(send, { act }) {
  const box = byId("door");
  const name = labelled(Object.assign(tag("input"), { maxLength: 24, placeholder: "Your name" }), "Your name");
  const joining = Object.assign(tag("form", name, tag("button.yes", "Join")), { id: "joining" });
  joining.addEventListener("submit", (event) => {
    event.preventDefault();
    if (name.value.trim()) send({ do: "join", name: name.value });
  });

  function askFirst(player, back) {
    fill(
      box,
      tag("h1", `Are you ${player}?`),
      tag("p", "That seat is on another phone. You can move it here: everyone is told, and any secret card is swapped for a new one."),
      button(".yes", () => send({ do: "sit", player }), "Yes, move my seat here"),
      button("", back, "No, go back"),
    );
  }

  function offer(now) {
    const { sides, seated, seatLost, refused, question, me, supervised } = now;
    if (me) name.value = "";
    if (question) {
      const [words, ...labels] = question;
      return fill(box, tag("h1", "Welcome back"), tag("p", words), labels.map((text) => button(".yes", () => act({ do: "tap", text }), text)));
    }
    if (refused) {
      return fill(box, tag("h1", "Scan the code"), tag("p", "This code is from another evening. Scan the one on the laptop or the table screen."));
    }
    const names = sides.flatMap(({ colour, players }) =>
      players.map((player) => {
        const taken = seated.includes(player);
        const sit = () => (taken && !supervised ? askFirst(player, () => offer(now)) : send({ do: "sit", player }));
        return button(taken ? ".person.taken" : ".person", sit, pawn(colour), tag("span", player), taken && tag("small", "has a phone"));
      }),
    );
    const asTable = tag("a.button.quiet", "Make this the table screen");
    asTable.href = `/#${recall("secret")}`;
    const typing = document.activeElement === name;
    fill(
      box,
      tag("h1", "Who are you?"),
      seatLost && tag("p", "This phone no longer has a seat. Pick your name to take it back."),
      names,
      supervised ? tag("p", "Not here? Ask your teacher to add your name.") : joining,
      !supervised && asTable,
    );
    if (typing) name.focus();
  }

  return part(({ sides, seated, seatLost, line, me, buttons, captions, supervised }) => {
    const question = !me && buttons.length > 0 && [captions[captions.length - 1]?.[1], ...buttons];
    return { sides, seated, seatLost, me, question, supervised, refused: line === "refused" };
  }, offer);
}
