// Every picture is drawn here, so that none depends on a font.

import { svg } from "./dom.js";

const INK = "#1c1642";
const STAR = "M0-46 14-18 45-13 23 9 28 40 0 26-28 40-23 9-45-13-14-18Z";
const HEART = "M0 42C-14 30-44 10-44-14-44-42-10-47 0-23 10-47 44-42 44-14 44 10 14 30 0 42Z";

// A colour's paint, its shape, and how far down the shape its face sits.
/** @type {Record<string, [string, string, number]>} */
export const PAWNS = {
  green: ["#2fc56f", "M0-43 45 38H-45Z", 13],
  orange: ["#ff9a2e", "M0-41A41 41 0 1 0 0 41 41 41 0 1 0 0-41Z", 0],
  purple: ["#b07cff", "M0-47 41 0 0 47-41 0Z", -1],
  red: ["#ff5a62", "M-37-37H37V37H-37Z", 0],
  blue: ["#45a9ff", STAR, 1],
  yellow: ["#ffd93b", HEART, -3],
};

/** A configured board may have colours that no pawn has. */
export function paintOf(colour) {
  const named = colour.replace(/[^a-z]/gi, "");
  return PAWNS[colour]?.[0] ?? (CSS.supports("color", named) ? named : "#8d88b5");
}

const outlined = (d, paint, width) =>
  svg("path", { d, fill: paint, stroke: paint, "stroke-width": width, "stroke-linejoin": "round" });
const stroked = (d, stroke, width) =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-linecap": "round" });

/** 100 units across, about the origin. */
export function figure(colour) {
  const [paint, shape, down] = PAWNS[colour];
  const eye = (x) => [
    svg("circle", { cx: x, cy: -5, r: 8, fill: "#fff" }),
    svg("circle", { cx: x + 1.5, cy: -4, r: 4.5, fill: INK }),
  ];
  const face = svg("g", { transform: `translate(0 ${down})` }, eye(-9), eye(9), stroked("M-8 10Q0 18 8 10", INK, 4));
  return svg("g", {}, outlined(shape, INK, 24), outlined(shape, "#fff", 16), outlined(shape, paint, 6), face);
}

const icon = (kind, label, ...children) =>
  svg("svg", { class: `icon ${kind}`, viewBox: "-60 -60 120 120", role: "img", "aria-label": label }, ...children);

export const pawn = (colour) => icon("pawn", `${colour} pawn`, figure(colour));

export function pawnOf(sides, player) {
  const side = sides.find((each) => each.players.includes(player));
  return side && pawn(side.colour);
}

export function heart(full) {
  return full
    ? icon("heart full", "heart", outlined(HEART, "#ff5a7a", 10), stroked("M-31-14Q-31-27-19-27", "#fffc", 7))
    : icon("heart", "no heart", stroked(HEART, "#ffffff40", 6));
}

export const bulb = () =>
  icon(
    "bulb",
    "hint",
    outlined("M-13 20C-13 6-30 2-30-18A30 30 0 0 1 30-18C30 2 13 6 13 20Z", "#ffd93b", 6),
    stroked("M-12 35H12M-7 47H7", "#fff", 8),
  );

export const mask = () =>
  icon(
    "mask",
    "steal token",
    svg("circle", { r: 54, fill: "#ffd93b" }),
    svg("path", {
      fill: INK,
      "fill-rule": "evenodd",
      d: "M0-14C20-26 46-24 46-2 46 26 14 26 0 10-14 26-46 26-46-2-46-24-20-26 0-14ZM-34-2Q-22 14-10 1-20-13-34-2ZM34-2Q22 14 10 1 20-13 34-2Z",
    }),
  );

export const crown = () =>
  icon("crown", "winner", outlined("M-42 32-50-26-22-2 0-38 22-2 50-26 42 32Z", "#ffc21a", 10));

export const phone = () =>
  icon(
    "on-phone",
    "on a phone",
    stroked("M-16-42H16Q26-42 26-32V32Q26 42 16 42H-16Q-26 42-26 32V-32Q-26-42-16-42ZM-5 26H5", "currentColor", 9),
  );

export const listener = () =>
  icon(
    "listener",
    "phone listening",
    stroked("M0-34V2", "#2fc56f", 34),
    stroked("M-32-2A32 36 0 0 0 32-2M0 34V50", "#fff", 9),
  );

export const pencil = () =>
  icon(
    "pencil",
    "writing",
    outlined("M-40 40-32 12 20-40 40-20-12 32Z", "#ffd93b", 6),
    outlined("M-40 40-36 26-26 36Z", "#fff", 6),
  );

export const tick = () => icon("tick", "done", stroked("M-38 4-12 30 40-28", "#2fc56f", 18));

export function cube(paint) {
  const side = (d, shade) => [svg("path", { d, fill: paint }), svg("path", { d, fill: shade })];
  return icon(
    "cube",
    "cube",
    side("M0-58 54-31 0-4-54-31Z", "#fff6"),
    side("M-54-31 0-4V58L-54 31Z", "#0000"),
    side("M54-31 0-4V58L54 31Z", "#0004"),
  );
}
