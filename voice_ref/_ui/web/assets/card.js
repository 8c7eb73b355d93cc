// A Builder's secret card. It lies face down, with no object in the page, until its owner turns it over.

import { cube, PAWNS } from "./art.js";
import { button, byId, fill, onPhone, show, tag } from "./dom.js";
import { closeSheet, isOpen, openSheet } from "./sheets.js";

/** @param {import("./controls.js").Actions} actions */
export function secretCard({ pick }) {
  function hide() {
    fill(byId("objects"));
    fill(byId("card-heading"));
    closeSheet("card-face");
  }

  /** @param {Game.Card} card */
  function turnOver({ objects, built, picked, mayPick }) {
    const choices = objects.map((choice) => {
      const node = button(".object", () => pick(choice) && hide(), choice);
      node.classList.toggle("picked", choice === picked);
      node.classList.toggle("built", choice !== picked && built.includes(choice));
      node.disabled = !mayPick || built.includes(choice);
      return node;
    });
    const invitation = mayPick ? "Pick one to build" : "Your objects";
    fill(byId("card-heading"), picked ? `Yours is: ${picked}` : invitation);
    fill(byId("objects"), choices);
    openSheet("card-face");
  }

  /** @param {Game.Card} card */
  function back(card) {
    if (card.picked) return button(".back", () => turnOver(card), "Peek at your object");
    if (!card.mayPick) return button(".back", () => turnOver(card), "Your secret card");
    const cubes = tag(
      "span.cubes",
      Object.values(PAWNS)
        .slice(0, 4)
        .map(([paint]) => cube(paint)),
    );
    return button(".back.urgent", () => turnOver(card), cubes, tag("b", "Your secret card"), "Tap to turn it over");
  }

  document.addEventListener("visibilitychange", hide);
  byId("card-face").addEventListener("close", () => isOpen("card-face") || hide());
  return onPhone(
    ({ card, cardWithheld }) => ({ card, cardWithheld }),
    ({ card, cardWithheld }, before) => {
      const withheld =
        cardWithheld &&
        tag("p", "Your card was on another phone, so it stays secret. You get a new one before you next build.");
      show("card", card ? back(card) : withheld);
      // Once the picking is over, the phone is put down on the table.
      if (!card || (before?.card?.mayPick && !card.mayPick)) hide();
      else if (isOpen("card-face")) turnOver(card);
    },
  );
}
