// The die, the clock and the confetti.

import { PAWNS } from "./art.js";
import { animate, byId, calm, fill, onEither, onTable, pop, styled, tag } from "./dom.js";

// Each face's pips on a three-by-three grid, and the turn about X and Y that puts the face on the cube.
/** @type {Record<number, [number[], number, number]>} */
const FACES = {
  1: [[4], 0, 0],
  2: [[2, 6], 0, 90],
  3: [[2, 4, 6], 90, 0],
  4: [[0, 2, 6, 8], -90, 0],
  5: [[0, 2, 4, 6, 8], 0, -90],
  6: [[0, 2, 3, 5, 6, 8], 0, 180],
};
const HURRY_SECONDS = 5;

export function die() {
  const box = byId("die");
  const faces = Object.values(FACES).map(([pips, x, y]) =>
    styled(
      tag(
        "div.face",
        [...Array(9).keys()].map((at) => tag(pips.includes(at) ? "i.pip" : "i")),
      ),
      {
        transform: `rotateX(${x}deg) rotateY(${y}deg) translateZ(calc(var(--side) / 2))`,
      },
    ),
  );
  const cube = tag("div.solid", faces);
  fill(box, cube);
  return onTable(
    (state) => state.die ?? 0,
    (roll) => {
      box.hidden = !roll;
      if (!roll) return;
      const [, x, y] = FACES[roll];
      const turned = (lift, spin) =>
        `translateY(${lift}%) rotateX(-14deg) rotateY(-16deg) rotateY(${spin - y}deg) rotateX(${2 * spin - x}deg)`;
      box.setAttribute("aria-label", `The die shows ${roll}`);
      cube.style.transform = turned(0, 0);
      const tumble = [turned(-90, 400), turned(0, 170), turned(-30, 60), turned(0, 0)];
      animate(cube, { transform: tumble }, { duration: 900, easing: "ease-out" });
    },
  );
}

export function clock() {
  const box = byId("clock");
  return onEither(
    (state) => state.clock,
    (clock) => {
      box.hidden = !clock;
      if (!clock) return;
      const { left, allowed } = clock;
      fill(byId("seconds"), left);
      box.classList.toggle("long", left > 99);
      box.classList.toggle("hurry", left <= HURRY_SECONDS);
      styled(box, { "--spent": allowed ? 1 - left / allowed : 1 });
      if (left <= HURRY_SECONDS) pop(byId("seconds"));
    },
  );
}

export function confetti(pieces) {
  if (calm()) return;
  const paints = Object.values(PAWNS).map(([paint]) => paint);
  const between = (low, high) => low + Math.random() * (high - low);
  for (let n = 0; n < pieces; n++) {
    const piece = styled(tag("i.confetti"), { left: `${between(0, 100)}%`, background: paints[n % paints.length] });
    document.body.append(piece);
    const fallen = `translate(${between(-12, 12)}vw, 110vh) rotate3d(1, ${between(-1, 1)}, 1, ${between(400, 1400)}deg)`;
    const timing = { duration: between(2000, 4000), delay: between(0, 18 * pieces), easing: "ease-in" };
    piece.animate({ transform: ["translate(0, 0) rotate3d(1, 0, 1, 0deg)", fallen] }, timing).onfinish = () =>
      piece.remove();
  }
}
