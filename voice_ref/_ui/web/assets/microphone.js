// "Use this phone as my microphone". Nothing is captured until that is tapped, and one tap stops it.

import { showRemark } from "./controls.js";
import { button, byId, link, onPhone, show, stayAwake, tag } from "./dom.js";
import { recall, token } from "./line.js";
import { openSheet } from "./sheets.js";

const RAW = { echoCancellation: false, autoGainControl: false, noiseSuppression: false, channelCount: 1 };
// Sound that has waited for this many pieces is too late to be of use.
const MOST_WAITING = 12;
const PATIENCE_MS = 3000;
// A phone that has lost the game for this long may have been forgotten, and must be asked again.
const LOST_MS = 8000;

/** One request at a time, each with all that has gathered. Plain requests, since iOS refuses `wss:` here. */
function sender(rate, onRefusal) {
  let waiting = [];
  let count = 0;
  let busy = false;
  const length = (pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0);

  async function flush() {
    for (busy = true; waiting.length; ) {
      const [pieces, first] = [waiting, count - length(waiting)];
      waiting = [];
      const stop = new AbortController();
      const timer = setTimeout(() => stop.abort(), PATIENCE_MS);
      try {
        const body = new Int16Array(length(pieces));
        let at = 0;
        for (const piece of pieces) {
          body.set(piece, at);
          at += piece.length;
        }
        const headers = { "X-Secret": recall("secret"), "X-Token": token() };
        const response = await fetch(`/sound?rate=${rate}&count=${first}`, {
          method: "POST",
          body,
          headers,
          signal: stop.signal,
        });
        onRefusal(response.ok ? "" : await response.text());
      } catch {
        onRefusal("The laptop cannot be reached.");
      }
      clearTimeout(timer);
    }
    busy = false;
  }

  return (piece, wanted) => {
    count += piece.length;
    waiting = wanted ? [...waiting.slice(1 - MOST_WAITING), piece] : [];
    if (!busy) flush();
  };
}

async function capture(onPiece, onEnded, onInterrupted) {
  // Safari lets sound start only during the tap itself.
  const context = new AudioContext();
  let stream;
  function stop() {
    context.onstatechange = null;
    for (const track of stream?.getTracks() ?? []) track.stop();
    context.close();
  }
  // After a call or a lock, iOS may leave the sound interrupted until a tap resumes it.
  context.onstatechange = () => {
    onInterrupted(context.state !== "running");
    if (context.state !== "running") context.resume();
  };
  try {
    stream = await navigator.mediaDevices.getUserMedia({ audio: RAW });
    await context.audioWorklet.addModule("capture.js");
    const worklet = new AudioWorkletNode(context, "capture", { channelCount: 1, channelCountMode: "explicit" });
    worklet.port.onmessage = ({ data }) => onPiece(data, context.sampleRate);
    context.createMediaStreamSource(stream).connect(worklet).connect(context.destination);
    stream.getTracks()[0].addEventListener("ended", onEnded);
    context.resume();
    return { stop, resume: () => context.resume() };
  } catch (error) {
    stop();
    throw error;
  }
}

/** A sketch of a browser's warning, with what to tap picked out. */
const sketch = (browser, heading, ...taps) =>
  tag(
    "figure.sketch",
    tag("figcaption", browser),
    tag(
      "div",
      tag("b", `⚠ ${heading}`),
      tag("i"),
      tag("i"),
      tag(
        "ol",
        taps.map((words) => tag("li", words)),
      ),
    ),
  );

function walkThrough(port) {
  return [
    tag("h3", "The first time, your browser will warn you"),
    tag(
      "p",
      "It does not know your laptop, and will talk of attackers. On your own Wi-Fi, and for this address only, tap as in the pictures. There is nothing to install.",
    ),
    tag(
      "div.sketches",
      sketch("Android", "Your connection is not private", "Advanced", `Proceed to ${location.hostname} (unsafe)`),
      sketch("iPhone", "This Connection Is Not Private", "Show Details", "visit this website", "Visit Website"),
    ),
    tag(
      "p",
      "Then tap “Use this phone as my microphone” again, allow it, and lay the phone in front of you. Its sound goes only to the laptop, and is not kept.",
    ),
    link(".button.yes", `https://${location.hostname}:${port}/phone#${recall("secret")}.${token()}`, "Go on"),
  ];
}

const OFFER = "Use this phone as my microphone";

export function microphone() {
  let now = { port: 0, offered: false, inTheLobby: false, running: false, used: false };
  let capturing, send, lostTimer;
  let refusal = "";
  let starting = false;
  let interrupted = false;
  let lost = false;

  function stop() {
    capturing?.stop();
    capturing = send = null;
    interrupted = false;
    draw();
  }

  function onRefusal(words) {
    if (words === refusal) return;
    refusal = words;
    draw();
  }

  function onInterrupted(isInterrupted) {
    interrupted = isInterrupted;
    draw();
  }

  function onPiece(piece, rate) {
    send ??= sender(rate, onRefusal);
    send(piece, Boolean(capturing) && now.running && !lost);
  }

  async function start() {
    if (location.protocol !== "https:") {
      show("walk-through", walkThrough(now.port));
      return openSheet("microphone");
    }
    if (starting) return;
    starting = true;
    try {
      capturing = await capture(onPiece, stop, onInterrupted);
    } catch (error) {
      const denied = error instanceof DOMException && error.name === "NotAllowedError";
      const cure = "Tap the symbol beside the address, allow the microphone, and try again.";
      showRemark(denied ? cure : "This phone’s microphone cannot be used. The laptop still hears you.");
    }
    starting = false;
    if (now.offered) draw();
    else stop();
  }

  function doing() {
    if (interrupted) return button("", () => capturing.resume(), "Listen again");
    if (!now.running || lost) return tag("p", "Microphone on. Nothing is sent until play goes on.");
    if (refusal) return tag("p", refusal);
    return tag(
      "p",
      now.used ? "This phone is listening." : "Microphone on. Say something that the laptop can hear too.",
    );
  }

  function draw() {
    const offered = now.offered && !capturing;
    show("listening", capturing && [doing(), button("", stop, "Stop listening")]);
    document.body.classList.toggle("listening", Boolean(capturing));
    // Back from the browser's warning, the player must find the offer again at once.
    const inPlainView = now.inTheLobby || location.protocol === "https:";
    show("microphone-offer", offered && inPlainView && button(".quiet", start, OFFER));
    byId("use-microphone").hidden = !offered;
  }

  byId("use-microphone").addEventListener("click", start);
  document.addEventListener("visibilitychange", () => capturing?.resume());
  if (location.protocol === "https:") stayAwake();
  return {
    paint: onPhone(
      ({ me, securePort, scene, running, listening }) => ({
        port: securePort ?? 0,
        offered: Boolean(me && securePort),
        inTheLobby: scene === "lobby",
        running,
        used: listening.includes(me ?? ""),
      }),
      (next) => {
        now = next;
        if (now.offered) draw();
        else stop();
      },
    ),
    /** @param {boolean} isLost */
    noteLine(isLost) {
      if (isLost === lost) return;
      lost = isLost;
      clearTimeout(lostTimer);
      if (lost) lostTimer = setTimeout(stop, LOST_MS);
      draw();
    },
  };
}
