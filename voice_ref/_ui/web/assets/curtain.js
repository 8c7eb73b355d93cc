// What covers a page that has no game to show.

import { byId, show, tag } from "./dom.js";
import { closeSheets } from "./sheets.js";

const LOOKING = ["Looking for the game…", "If voice-ref has stopped, start it again. This page will find it."];
// A line that is back within this long was never missed.
const PATIENCE_MS = 1500;

/**
 * @param {Game.State | undefined} state
 * @param {import("./line.js").Line} line
 * @param {string[]} refusal
 */
function wordsFor(state, line, refusal) {
  if (line === "refused" || state?.scene === "turnedAway") return refusal;
  if (state?.scene === "closed")
    return ["Thanks for playing!", "voice-ref has closed. To play again, start it on the laptop."];
  if (line === "down" || !state) return LOOKING;
  if (state.scene === "starting") return ["Getting ready…", "The referee will be with you in a moment."];
  if (state.scene === "knocking") return [state.number, "To use this screen, let this number in on the laptop."];
  return undefined;
}

let shown, timer;

function draw(words) {
  show("curtain", words && [tag(/^\d+$/.test(words[0]) ? "h1.number" : "h1", words[0]), tag("p", words[1])]);
  document.body.classList.toggle("curtained", Boolean(words));
  if (words && words !== LOOKING) closeSheets();
}

/**
 * Returns whether there is a game to paint.
 * @param {Game.State | undefined} state
 * @param {import("./line.js").Line} line
 * @param {string[]} refusal What a page that is not let in says.
 */
export function curtain(state, line, refusal) {
  const words = wordsFor(state, line, refusal);
  byId("page").inert = Boolean(words);
  if (String(words) !== String(shown)) {
    shown = words;
    clearTimeout(timer);
    if (words === LOOKING) timer = setTimeout(draw, PATIENCE_MS, words);
    else draw(words);
  }
  return !words;
}

document.documentElement.dataset.running = "";
