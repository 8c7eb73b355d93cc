// The track, winding to fill its box, and the pawns that hop along it.

import { figure, PAWNS, paintOf } from "./art.js";
import { animate, byId, fill, onTable, svg } from "./dom.js";

const CELL = 100;
const ROW = 112;
const HOP_MS = 240;
const MOST_HOPS = 12;
// On a long track a space is too small to hold a number or a pawn. As shares of the box's height:
const SMALLEST_NUMBERED = 0.11;
const SMALLEST_PAWN = 0.16;

function layOut(count, width, height) {
  let best = { scale: 0, rows: 1, columns: count };
  for (let rows = 1; rows <= count; rows++) {
    const columns = Math.ceil(count / rows);
    const scale = Math.min(width / (columns * CELL), height / (rows * ROW));
    if (scale > best.scale) best = { rows, columns, scale };
  }
  const { rows, columns } = best;
  const share = (CELL * best.scale) / Math.min(height, width / 2);
  const pawnSize = Math.max(1.02, SMALLEST_PAWN / share);
  const margin = 66 * pawnSize;
  const across = Math.max(CELL, Math.min(1.2 * CELL, width / best.scale / columns));
  return {
    pawnSize,
    roomy: share >= SMALLEST_NUMBERED,
    box: [-margin, -margin, (columns - 1) * across + 2 * margin, (rows - 1) * ROW + 2 * margin],
    centre(space) {
      const row = Math.floor(space / columns);
      return [across * (row % 2 ? columns - 1 - (space % columns) : space % columns), ROW * row];
    },
  };
}

function tile(space, colours, layout) {
  const colour = colours[space - 1];
  const square = (paint, y) => svg("rect", { x: -44, y, width: 88, height: 84, rx: 20, fill: paint });
  const label = (words, kind, y) => svg("text", { class: kind, y }, words);
  const paint = space ? paintOf(colour) : "#fff8e7";
  const parts = [square(paint, -38), square("#0006", -38), square(paint, -46)];
  if (space === 0) {
    parts.push(label("GO", "go", 10));
  } else if (space === colours.length) {
    parts.push(square("url(#chequers)", -46));
  } else if (layout.roomy) {
    parts.push(label(space, "", 22));
    if (PAWNS[colour]) parts.push(svg("path", { d: PAWNS[colour][1], transform: "translate(0 -26) scale(.26)" }));
  } else if (space % 10 === 0) {
    parts.push(square("#fff8e7", -46), label(space, "milestone", 12));
  }
  const kind = space && layout.roomy && !PAWNS[colour] ? "tile foreign" : "tile";
  return svg("g", { class: kind, transform: `translate(${layout.centre(space)})` }, parts);
}

function drawTrack(colours, layout) {
  const spaces = [...Array(colours.length + 1).keys()];
  const chequers = svg(
    "pattern",
    { id: "chequers", x: -44, y: -46, width: 44, height: 42, patternUnits: "userSpaceOnUse" },
    svg("path", { d: "M0 0H44V42H0Z", fill: "#fff" }),
    svg("path", { d: "M0 0H22V42H44V21H0Z", fill: "#1c1642" }),
  );
  const road = svg("polyline", { class: "road", points: spaces.map(layout.centre).join(" ") });
  return [chequers, road, ...spaces.map((space) => tile(space, colours, layout))];
}

/** Pawns that share a space huddle round its centre. */
function standing(colour, spaces, layout) {
  const together = Object.keys(spaces).filter((other) => spaces[other] === spaces[colour]);
  const [x, y] = layout.centre(spaces[colour]);
  if (together.length === 1) return [x, y - 6, layout.pawnSize];
  const angle = Math.PI + (2 * Math.PI * together.indexOf(colour)) / together.length;
  const reach = (20 + 4 * together.length) * layout.pawnSize;
  const size = layout.pawnSize * (0.82 - 0.06 * together.length);
  return [x + reach * Math.cos(angle), y - 6 + reach * Math.sin(angle), size];
}

/** @param {number[]} place */
const placed = ([x, y, size]) => `translate(${x}px, ${y}px) scale(${size})`;

function hop(node, from, to, start, end, layout) {
  const steps = Math.abs(to - from);
  const between = steps > MOST_HOPS ? [] : [...Array(steps).keys()].slice(1);
  const stops = [
    start,
    ...between.map((n) => [...layout.centre(from + n * Math.sign(to - from)), layout.pawnSize]),
    end,
  ];
  const frames = stops.flatMap((stop, n) => {
    const next = stops[n + 1];
    const landed = { transform: placed(stop), easing: "ease-out" };
    if (!next) return [landed];
    const top = [(stop[0] + next[0]) / 2, (stop[1] + next[1]) / 2 - 55 * layout.pawnSize, 1.2 * layout.pawnSize];
    return [landed, { transform: placed(top), easing: "ease-in" }];
  });
  animate(node, frames, { duration: Math.max(2, stops.length - 1) * HOP_MS });
}

export function board() {
  const box = byId("board");
  let layout, picture, pawns;

  function movePawns(spaces, earlier) {
    const occupied = new Set(Object.values(spaces));
    for (const [space, node] of picture.querySelectorAll(".tile").entries())
      node.classList.toggle("occupied", occupied.has(space));
    for (const [colour, node] of Object.entries(pawns)) {
      const end = standing(colour, spaces, layout);
      node.style.transform = placed(end);
      node.dataset.space = spaces[colour];
      if (earlier && earlier[colour] !== spaces[colour]) {
        picture.append(node);
        hop(node, earlier[colour], spaces[colour], standing(colour, earlier, layout), end, layout);
      }
    }
  }

  /** @type {{track: Game.Track, width: number, height: number} | undefined} */
  let seen;
  return onTable(
    // Behind the spotlight it stays as it was, so that the pawns hop when it is back.
    ({ scene, track, underWay }) => {
      if (scene === "board" && track) seen = { track, width: box.clientWidth, height: box.clientHeight };
      return underWay ? seen : undefined;
    },
    (now, before) => {
      if (!now) return;
      const { colours, spaces } = now.track;
      const sides = Object.keys(spaces);
      const sameTrack =
        before && String([colours, sides]) === String([before.track.colours, Object.keys(before.track.spaces)]);
      const earlier = sameTrack ? before.track.spaces : undefined;
      if (sameTrack && now.width === before.width && now.height === before.height) return movePawns(spaces, earlier);
      layout = layOut(colours.length + 1, Math.max(1, now.width), Math.max(1, now.height));
      pawns = Object.fromEntries(sides.map((side) => [side, svg("g", { id: `pawn-${side}` }, figure(side))]));
      const label = { role: "img", "aria-label": `A track of ${colours.length} spaces` };
      picture = svg(
        "svg",
        { viewBox: layout.box.join(" "), ...label },
        drawTrack(colours, layout),
        Object.values(pawns),
      );
      fill(box, picture);
      movePawns(spaces, earlier);
    },
  );
}
