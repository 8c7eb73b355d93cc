// The table screen.

import { PAWNS, crown, pawn, pawnOf, listener, pencil, phone } from "./art.js";
import { ladder, scores } from "./blocks.js";
import { board } from "./board.js";
import { actions, menu, remarks, replies, sending } from "./controls.js";
import { animate, byId, fill, fit, listed, part, pop, stayAwake, styled, tag, text, victory } from "./dom.js";
import { photoFinish } from "./finish.js";
import { connect } from "./line.js";
import { setup } from "./setup.js";
import { captions, knocks, lineTrouble } from "./talk.js";
import { clock, confetti, die } from "./toys.js";

// A list with names longer than this in all needs a wider column.
const CROWDED_LETTERS = 70;

function sceneOf(state) {
  if (state.board) return "board";
  if (state.levels) return "ladder";
  return Object.keys(state.scores).length ? "scores" : "lobby";
}

const namesOf = (side) => (side.title ? [side.title] : side.players);

function arrange(state) {
  const scene = sceneOf(state);
  document.body.dataset.scene = scene;
  document.body.classList.toggle("let-in", state.games.length > 0);
  document.body.classList.toggle("crowded", scene === "board" && state.sides.flatMap(namesOf).join("").length > CROWDED_LETTERS);
  for (const id of ["board", "scores", "ladder"]) byId(id).hidden = id !== scene;
  document.body.classList.toggle("close-call", state.finish.length > 0);
  byId("finish").hidden = !state.finish.length;
  byId("clue").hidden = scene !== "board" || state.finish.length > 0;
}

const title = part(
  (state) => state.title,
  (words) => {
    const paints = Object.values(PAWNS).map(([paint]) => paint);
    const letters = [...words].map((letter, n) => styled(tag("span", letter), { color: paints[n % paints.length] }));
    fill(byId("title"), letters).setAttribute("aria-label", words);
    document.title = words;
  },
);

const headline = part(
  (state) => [state.shownCard || state.banner, state.status, byId("headline").clientWidth],
  ([banner, status]) => fit(fill(byId("headline"), tag("div", banner && tag("p.banner", banner), tag("p", status)))),
);

const sizeOf = (id) => [byId(id).clientWidth, byId(id).clientHeight];

// Fitting names is slow, so a move changes only the numbers, which keep room for the longest.
const players = part(
  ({ sides, board, roles, seated, writers, out, listening }) => ({ sides, last: board?.length, roles, seated, writers, out, listening, size: sizeOf("players") }),
  ({ sides, last, roles, seated, writers, out, listening }) => {
    const rows = sides.map((side) => {
      const { colour, players } = side;
      const among = (names) => players.some((name) => names.includes(name));
      const space = last && styled(tag(`b.space.${colour}`), { width: `${String(last).length}ch` });
      const role = typeof roles[players[0]] === "string" && tag("small", roles[players[0]]);
      const names = namesOf(side);
      const name = tag("div.name", tag("p", names.length > 2 ? listed(names) : names.map((each) => tag("span", each)), role));
      const sign = among(out) ? tag("em", "out") : among(writers) ? pencil() : among(listening) ? listener() : among(seated) && phone();
      return tag(`li.${colour}`, pawn(colour), name, sign, space);
    });
    fill(byId("players"), rows).querySelectorAll(".name").forEach((name) => fit(name));
  },
);

function turns({ sides, answering }) {
  for (const { colour, players } of sides) {
    const may = players.some((name) => answering.includes(name));
    const row = document.querySelector(`#players .${colour}`);
    row.classList.toggle("answering", may);
    row.classList.toggle("waiting", answering.length > 0 && !may);
  }
}

function places({ spaces = {} }) {
  for (const [colour, space] of Object.entries(spaces)) {
    const number = document.querySelector(`.space.${colour}`);
    if (!number || number.textContent === String(space)) continue;
    if (number.textContent) pop(number);
    number.textContent = space;
  }
}

const joining = part(
  (state) => state.code ?? "",
  (code) => {
    for (const figure of document.querySelectorAll(".join")) {
      figure.hidden = !code;
      if (code) figure.querySelector("img").src = code;
    }
  },
);

// With a microphone, the table needs a text box only for a child who types in secret.
const textBox = part(
  ({ microphone, typist, dealt }) => ({ wanted: Boolean(typist) || (microphone === undefined && dealt !== undefined), typist }),
  ({ wanted, typist }) => {
    byId("answer").hidden = !wanted;
    Object.assign(byId("words"), { type: typist ? "password" : "text", placeholder: typist ? `${typist}’s answer` : "Name: answer" });
  },
);

const clue = part(
  ({ clue, readers }) => ({ words: clue.split(/\s+/).filter(Boolean), readers, width: byId("clue").clientWidth }),
  ({ words, readers }, before) => {
    const spans = words.map((word) => tag("span", `${word} `));
    for (const span of spans.slice(before?.words.length)) animate(span, { opacity: [0, 1] }, 150);
    const reading = readers.length > 0 && `${listed(readers)} ${readers.length > 1 ? "read" : "reads"} this one aloud`;
    const waiting = !reading && !words.length && tag("p.dots", tag("i"), tag("i"), tag("i"));
    const card = tag("div", reading && tag(words.length ? "p.reader" : "p", reading), tag("p", spans));
    const box = fill(byId("clue"), waiting || card);
    box.classList.toggle("idle", Boolean(waiting));
    fit(box);
    box.scrollTop = box.scrollHeight;
  },
);

const heard = part(
  ({ heard, sides }) => ({ heard, sides }),
  ({ heard, sides }) => {
    const remarks = heard.map(({ speakers, text }) =>
      tag("p", speakers.length === 1 && pawnOf(sides, speakers[0]), tag("b", listed(speakers, "or") || "Somebody"), " ", tag("q", text)),
    );
    const box = fill(byId("heard"), tag("div", remarks));
    box.style.fontSize = "";
    if (remarks[1] && box.scrollHeight > box.clientHeight) remarks[0].remove();
    fit(box, 0.7);
  },
);

const microphone = part(
  (state) => state.microphone ?? null,
  (level) => {
    byId("microphone").hidden = level === null;
    [...byId("microphone").children].forEach((bar, n) => bar.classList.toggle("lit", n < level));
  },
);

function announcement({ number, turnedAway, line, paused, winners, sides, levels }) {
  if (turnedAway || line === "refused") return [tag("h2", "Not let in"), tag("p", "Reload this page to ask again.")];
  if (number) {
    return [tag("p", "To make this the table screen, use the laptop’s screen or a phone to let in number"), tag("h2.number", number)];
  }
  if (paused) return [tag("h2", "Paused"), tag("p", "Say “referee, carry on”, or press the button.")];
  if (!winners) return null;
  if (!winners.length) return [tag("h2", "Good game!"), levels && tag("p", `You reached level ${levels.level}`)];
  const won = sides.filter((side) => side.players.some((name) => winners.includes(name)));
  return [
    tag("div.podium", won.map((side) => tag("span", crown(), pawn(side.colour)))),
    tag("h2", victory(sides, winners)),
  ];
}

const overlay = part(
  ({ number, turnedAway, line, paused, winners, sides, levels }) => ({ number, turnedAway, line, paused, winners, sides, levels }),
  (now, before) => {
    const contents = announcement(now);
    byId("overlay").hidden = !contents;
    byId("overlay").classList.toggle("won", Boolean(now.winners));
    if (contents) fit(fill(byId("announcement"), contents));
    if (now.winners?.length && !before?.winners) confetti(140);
  },
);

const send = connect("table", (state) => painters.forEach((paint) => paint(state)));
const acts = actions(send);
const painters = [
  acts.follow, arrange, replies(acts), textBox, sending(acts), menu(acts), remarks(), setup(send, acts),
  title, headline, joining, die(), clock(), players, turns, places, board(), scores(), ladder(), clue,
  photoFinish(send), captions(), heard, microphone, overlay, knocks(send),
  text("notice", (state) => lineTrouble(state) || state.notice),
];
stayAwake();
