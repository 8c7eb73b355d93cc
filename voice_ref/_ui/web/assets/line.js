// The line to the game. It keeps the state whole, and comes back by itself after a sleep.

import { plainRequests, webSocket } from "./transport.js";

const FIRST_WORD_MS = 5000;
const RETRY_MS = 1000;
// The server says something every four seconds.
const SILENCE_MS = 10000;

/** @typedef {(request: Game.Request) => boolean} Send Says whether the request went. */
/** @typedef {"up" | "down" | "refused"} Line */

/** Storage that a private window may refuse; then it lasts as long as the page. */
const held = Object.create(null);
export function remember(key, value) {
  held[key] = value;
  try {
    localStorage.setItem(key, value);
  } catch {}
}

export function recall(key) {
  try {
    return held[key] ?? localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

/** What this phone's seat is known by, in this game and in any that is carried on. */
export function token() {
  if (!recall("token"))
    remember(
      "token",
      [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(16).padStart(8, "0")).join(""),
    );
  return recall("token");
}

/**
 * `paint` gets the whole state after each change, once there is one.
 * @param {Game.HelloRequest["role"]} role
 * @param {(state: Game.State | undefined, line: Line) => void} paint
 * @returns {Send}
 */
export function connect(role, paint) {
  // On iOS, a secure socket to an address that was only clicked through never opens.
  const transports = window.WebSocket && location.protocol === "http:" ? [webSocket, plainRequests] : [plainRequests];
  let line, timer, state;
  let fresh = false;
  /** @type {Line} */
  let condition = "down";

  /** @param {Line} next */
  function update(next) {
    condition = next;
    paint(state, condition);
  }

  function openAfter(ms) {
    clearTimeout(timer);
    timer = setTimeout(open, ms);
  }

  function onMessage(changes) {
    if (typeof changes.secret === "string") remember("secret", changes.secret);
    state = fresh ? changes : { ...state, ...changes };
    fresh = false;
    openAfter(SILENCE_MS);
    update("up");
  }

  function onClose(refused) {
    fresh &&= !refused;
    update(refused ? "refused" : "down");
    openAfter(refused ? SILENCE_MS : RETRY_MS);
  }

  function open() {
    line?.close();
    if (condition === "up") update("down");
    // The last try brought nothing, so the other way has its turn.
    if (fresh) transports.reverse();
    fresh = true;
    openAfter(FIRST_WORD_MS);
    line = transports[0]({ do: "hello", role, secret: recall("secret"), token: token() }, onMessage, onClose);
  }

  // The encrypted address has storage of its own, so a phone brings its token there.
  const [secret, brought] = location.hash.slice(1, 200).split(".");
  if (secret) remember("secret", secret);
  if (brought) {
    remember("token", brought);
    history.replaceState(null, "", `#${secret}`);
  }
  addEventListener("hashchange", () => location.reload());
  // A phone that wakes may hold a line that is dead without knowing it.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  addEventListener("resize", () => update(condition));
  document.fonts.addEventListener("loadingdone", () => update(condition));
  open();
  return (request) => line.send(request);
}
