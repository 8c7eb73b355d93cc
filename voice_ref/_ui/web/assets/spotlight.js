// The moments that take over the stage: a ruling, a duel, a challenge card, a steal, and the podium.

import { crown, cube, mask, PAWNS, pawn } from "./art.js";
import { animate, byId, fill, fit, labelled, onTable, roomIn, styled, tag } from "./dom.js";
import { confetti } from "./toys.js";

const ARRIVAL = { duration: 450, easing: "cubic-bezier(.2, 1.6, .4, 1)", fill: "backwards" };
const LETTER_MS = 110;
const LETTERS_A_LINE = 11;
const PLACES = ["1st", "2nd", "3rd", "4th", "5th", "6th"];
// More awards than this stand in two columns.
const FEW_AWARDS = 6;
const paints = Object.values(PAWNS).map(([paint]) => paint);

/** @param {Game.Billing} billing */
const star = ({ name, colour, note, tone }) =>
  tag(`div.star.${tone}`, tag("div.figure", pawn(colour), note && tag("b", note)), tag("p", name));

function tiles(word) {
  const letters = [...word].map((letter) => tag(letter === " " ? "i.space" : "i", letter));
  const row = labelled(tag("p.tiles", letters), word);
  row.setAttribute("role", "img");
  return styled(row, { "--shrink": Math.min(1, LETTERS_A_LINE / letters.length) });
}

/** @param {Game.Spotlight} spotlight */
function centrepiece({ kind, word }) {
  const cubes = tag("p.cubes", paints.slice(0, 4).map(cube));
  if (kind === "spelling") return tiles(word);
  if (kind === "steal") return tag("p.emblem", mask());
  if (kind === "challenge" || kind === "reveal") return word && tag("div.word", cubes, tag("p", word));
  return word && tag("div.word", tag("p", word));
}

/** @param {Game.Spotlight} spotlight */
function castOf({ kind, cast }) {
  const versus = (n) => kind === "duel" && n > 0 && tag("b.versus", "vs");
  return (
    cast.length > 0 &&
    tag(
      cast.length > 3 ? "div.cast.many" : "div.cast",
      cast.map((each, n) => [versus(n), star(each)]),
    )
  );
}

export const spotlight = onTable(
  ({ scene, spotlight }) => ({ moment: scene === "spotlight" ? spotlight : null, room: roomIn("spotlight") }),
  ({ moment }, before) => {
    if (!moment) return;
    const { kind, heading, detail, cast } = moment;
    const parts = [tag("h2", heading), centrepiece(moment), castOf(moment), detail && tag("p.detail", detail)];
    const box = tag("div.fitted", tag("div", parts));
    fill(byId("spotlight"), box).dataset.kind = kind;
    fit(box);
    if (JSON.stringify(moment) === JSON.stringify(before?.moment)) return;
    for (const [n, part] of [...box.querySelectorAll("h2, .word, .emblem, .star, .versus")].entries()) {
      animate(part, { transform: ["scale(0)", "scale(1)"] }, { ...ARRIVAL, delay: n * LETTER_MS });
    }
    for (const [n, letter] of [...box.querySelectorAll(".tiles i")].entries()) {
      animate(letter, { transform: ["rotateX(90deg)", "none"] }, { ...ARRIVAL, delay: n * LETTER_MS });
    }
    if (kind !== "close" && kind !== "spelling" && cast.some(({ tone }) => tone === "good")) confetti(24);
  },
);

/** @param {Game.Placing} placing */
function step({ rank, name, colour, score }, place, crowned) {
  const who = tag("div.who", rank === 1 && crowned && crown(), pawn(colour), tag("p", name));
  const node = tag(
    "li",
    who,
    tag("div.plinth", tag("b", crowned ? PLACES[rank - 1] : "★"), score && tag("span", score)),
  );
  // The winner stands in the middle, and the others to either side.
  return styled(node, { "--rank": rank, "--paint": PAWNS[colour][0], "--order": place % 2 ? -place : place });
}

export const podium = onTable(
  ({ scene, podium }) => ({ ending: scene === "podium" ? podium : null, room: roomIn("podium") }),
  ({ ending }, before) => {
    if (!ending) return;
    const { heading, places, awards, won } = ending;
    const steps = tag(
      "div.fitted.steps",
      tag(
        "div",
        tag("h2", heading),
        tag(
          "ol",
          places.map((each, n) => step(each, n, won)),
        ),
      ),
    );
    const kindWords = awards.map(({ name, colour, words }) =>
      tag("li", pawn(colour), tag("p", tag("b", name), ` ${words}`)),
    );
    const list =
      awards.length > 0 &&
      tag(awards.length > FEW_AWARDS ? "div.fitted.awards.many" : "div.fitted.awards", tag("ul", kindWords));
    fill(byId("podium"), steps, list);
    fit(steps);
    if (list) fit(list);
    if (before?.ending) return;
    for (const [n, each] of [...steps.querySelectorAll("li")].reverse().entries()) {
      animate(
        each,
        { transform: ["translateY(100%)", "none"], opacity: [0, 1] },
        { ...ARRIVAL, delay: 3 * n * LETTER_MS },
      );
    }
    if (won) confetti(140);
  },
);
