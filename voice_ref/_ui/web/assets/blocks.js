// Block Party on the table screen: a pile of cubes for each score, or the ladder of levels.

import { bulb, cube, heart, listener, mask, PAWNS, pawn } from "./art.js";
import { animate, byId, fill, fit, onTable, pop, roomIn, styled, tag } from "./dom.js";
import { confetti } from "./toys.js";

const HEART_SPACES = 10;

function pile(score, earlier, paint) {
  const cubes = [...Array(score).keys()].map((n) => {
    const block = cube(paint);
    if (n >= earlier) animate(block, { transform: ["translateY(-300%)", "none"], opacity: [0, 1] }, 500);
    return block;
  });
  return tag("div.pile", cubes);
}

export function scores() {
  return onTable(
    ({ scene, sides, scores, roles, tokens, listening }) =>
      scene === "scores" ? { sides, scores, roles, tokens, listening, room: roomIn("scores") } : null,
    (now, before) => {
      if (!now) return;
      const { sides, scores, roles, tokens, listening } = now;
      const players = sides.flatMap(({ colour, players }) => players.map((name) => [name, colour]));
      const stands = players
        .filter(([name]) => name in scores)
        .map(([name, colour]) => {
          const earlier = before?.scores[name] ?? scores[name];
          const points = tag("b.points", scores[name]);
          if (scores[name] > earlier) pop(points);
          const stand = tag(
            `div.stand.${roles[name] === "Guesser" ? "guesser" : ""}`,
            tag("p.role", roles[name], tokens.includes(name) && mask()),
            pawn(colour),
            tag("div.name", tag("p", name, listening.includes(name) && listener())),
            points,
            pile(scores[name], earlier, PAWNS[colour][0]),
          );
          return styled(stand, { "--paint": PAWNS[colour][0] });
        });
      styled(fill(byId("scores"), stands), {
        "--most": Math.max(1, ...Object.values(scores)),
        "--stands": stands.length,
      });
      for (const name of byId("scores").querySelectorAll(".name")) fit(name);
    },
  );
}

function supplies({ hearts, hints }) {
  return [
    tag(
      "span.hearts",
      [...Array(HEART_SPACES).keys()].map((n) => heart(n < hearts)),
    ),
    hints > 0 && tag("span.hints", bulb(), `${hints} hint${hints > 1 ? "s" : ""}`),
  ];
}

export function ladder() {
  /** @type {{levels: Game.Levels, sides: Game.Side[]} | undefined} */
  let seen;
  return onTable(
    // Behind the spotlight it stays as it was, so that the climb is seen.
    ({ scene, levels, sides }) => {
      if (scene === "ladder" && levels) seen = { levels, sides };
      return seen;
    },
    (now, before) => {
      if (!now) return;
      const { level, hearts, limits } = now.levels;
      const climbers = tag(
        "div.climbers",
        now.sides.map((side) => pawn(side.colour)),
      );
      const steps = limits.map(([seconds, blocks], n) => {
        const place = n + 1 < level ? "cleared" : n + 1 === level ? "current" : "";
        const block = tag(
          "div.block",
          tag("b", n + 1),
          tag("span", `${seconds} s`),
          tag("span", cube("#45a9ff"), blocks ?? "any"),
        );
        return styled(tag(`div.step.${place}`, place === "current" && climbers, block), {
          "--rise": n / (limits.length - 1),
        });
      });
      const stock = tag("div.supplies", supplies(now.levels));
      fill(byId("ladder"), stock, steps);
      if (before && level > before.levels.level) {
        const leap = ["translate(-100%, 40%)", "translate(-50%, -70%)", "none"];
        animate(climbers, { transform: leap }, { duration: 700, easing: "ease-in-out" });
        confetti(30);
      }
      if (before && hearts !== before.levels.hearts) pop(stock);
    },
  );
}
