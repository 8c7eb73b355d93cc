// The table screen. At /teacher it is the teacher's own, which also has the word to read out.

import { PAWNS, pawnOf } from "./art.js";
import { ladder, scores } from "./blocks.js";
import { board } from "./board.js";
import { classroom, openClass } from "./classroom.js";
import { actions, knocks, menu, notices, remarks, replyButton, sending } from "./controls.js";
import { curtain } from "./curtain.js";
import {
  animate,
  button,
  byId,
  fill,
  fit,
  link,
  listed,
  namesOf,
  onTable,
  roomIn,
  show,
  stayAwake,
  styled,
  tag,
  together,
} from "./dom.js";
import { photoFinish } from "./finish.js";
import { connect } from "./line.js";
import { lists } from "./lists.js";
import { lobby } from "./lobby.js";
import { more } from "./more.js";
import { players } from "./players.js";
import { podium, spotlight } from "./spotlight.js";
import { clock, die } from "./toys.js";

/** @type {Game.Table["scene"][]} */
const SCENES = ["lobby", "board", "scores", "ladder", "spotlight", "question", "paused", "podium"];
// A list with names longer than this in all needs a wider column.
const CROWDED_LETTERS = 70;
const role = location.pathname === "/teacher" ? "teacher" : "table";

const send = connect(role, (state, line) => {
  const isOn = curtain(state, line, ["Not let in", "Reload this page to ask again."]);
  if (isOn) paint(/** @type {Game.Table & Game.Private} */ (state));
});
const acts = actions(send);

/** @param {Game.Table} state */
function arrange({ scene, slot, sides, replies, underWay, track }) {
  document.body.dataset.scene = scene;
  document.body.classList.toggle("crowded", sides.flatMap(namesOf).join("").length > CROWDED_LETTERS);
  document.body.classList.toggle(
    "marking",
    replies.some((reply) => reply.team),
  );
  document.body.classList.toggle("on-a-track", track !== null);
  for (const id of SCENES) byId(id).hidden = id !== scene;
  for (const id of ["clue", "finish"]) byId(id).hidden = id !== slot;
  byId("set-up").hidden = !underWay;
}

const title = onTable(
  (state) => state.title,
  (words) => {
    const paints = Object.values(PAWNS).map(([paint]) => paint);
    const letters = [...words].map((letter, n) => styled(tag("span", letter), { color: paints[n % paints.length] }));
    fill(byId("title"), letters).setAttribute("aria-label", words);
    document.title = role === "teacher" ? `Teacher: ${words}` : words;
  },
);

const headline = onTable(
  ({ banner, status, waitingFor }) => ({ banner, status: waitingFor || status, room: roomIn("headline") }),
  ({ banner, status }) => fit(fill(byId("headline"), tag("div", banner && tag("p.banner", banner), tag("p", status)))),
);

/** @param {Game.Table} state */
const offeredBelow = ({ replies }) => replies.filter(({ team }) => !team);

const replies = onTable(
  (state) => {
    const { scene, objectors, mayMoveOn, school, supervised, needsAReader } = state;
    const hasResults = scene === "podium" && supervised && school !== null;
    const needsTheTeacher = needsAReader && school !== null && role === "table" && scene === "board";
    return { scene, offered: offeredBelow(state), objectors, mayMoveOn, hasResults, needsTheTeacher };
  },
  ({ scene, offered, objectors, mayMoveOn, hasResults, needsTheTeacher }) => {
    const teachers = link(".button", "/teacher", "Read the word on the teacher’s screen");
    teachers.setAttribute("target", "teacher");
    byId(scene === "question" ? "choices" : "asking").prepend(byId("replies"));
    fill(
      byId("replies"),
      offered.map((reply) => replyButton(reply, acts)),
      objectors.map((name) => button(".object-to", () => acts.order("award", name), `No, it was ${name}`)),
      scene === "paused" && button(".yes", () => acts.order("resume"), "Carry on"),
      scene === "podium" && button("", () => send({ do: "way" }), "Another game"),
      hasResults && button("", () => openClass(acts, "results"), "Results"),
      mayMoveOn && button(".quiet.next", () => send({ do: "next" }), "Next"),
      needsTheTeacher && teachers,
    );
  },
);

const question = onTable(
  (state) => ({
    words: state.question || state.caption,
    offered: offeredBelow(state),
    isOver: state.scene === "podium",
  }),
  ({ words, offered, isOver }) => {
    fill(byId("asked-on-stage"), words);
    // An open dialog would hide the question that one of its buttons has raised.
    show("asked", offered.length > 0 && !isOver && [tag("p", words), offered.map((reply) => replyButton(reply, acts))]);
  },
);

const staged = onTable(
  ({ scene, replies, question, caption }) => scene === "question" && [replies, question, caption, roomIn("question")],
  (isStaged) => isStaged && fit(byId("question")),
);

const dictation = onTable(
  (state) => state.dictation,
  (words) => show("dictation", words && [tag("small", "Read this out"), tag("p", words)]),
);

const joining = onTable(
  (state) => state.code,
  (code) => {
    for (const picture of document.querySelectorAll(".join img")) {
      picture.parentElement?.toggleAttribute("hidden", !code);
      if (code) picture.setAttribute("src", code);
    }
  },
);

const entry = onTable(
  ({ entry, entryIsSecret }) => ({ entry, entryIsSecret }),
  ({ entry, entryIsSecret }) => {
    byId("answer").hidden = !entry;
    Object.assign(byId("words"), { type: entryIsSecret ? "password" : "text", placeholder: entry });
  },
);

const clue = onTable(
  ({ clue, readers }) => ({ words: clue.split(/\s+/).filter(Boolean), readers, room: roomIn("clue") }),
  ({ words, readers }, before) => {
    const spans = words.map((word) => tag("span", `${word} `));
    for (const span of spans.slice(before?.words.length)) animate(span, { opacity: [0, 1] }, 150);
    const reading = readers.length > 0 && `${listed(readers)} ${readers.length > 1 ? "read" : "reads"} this one aloud`;
    const waiting = !reading && !words.length && tag("p.dots", tag("i"), tag("i"), tag("i"));
    const box = fill(byId("clue"), waiting || tag("div", tag("p", reading || spans)));
    box.classList.toggle("idle", Boolean(waiting));
    fit(box);
  },
);

const caption = onTable(
  ({ caption, question, scene }) => ({
    words: scene === "question" && question ? caption.replace(question, "") : caption,
    room: roomIn("caption"),
  }),
  ({ words }) => {
    byId("caption").parentElement?.classList.toggle("silent", !words);
    fit(fill(byId("caption"), tag("p", words)));
  },
);

const heard = onTable(
  ({ heard, sides }) => ({ heard, sides, room: roomIn("heard") }),
  ({ heard, sides }) => {
    const lines = heard.map(({ speakers, text }) =>
      tag(
        "p",
        speakers.length === 1 && pawnOf(sides, speakers[0]),
        tag("b", listed(speakers, "or") || "Somebody"),
        " ",
        tag("q", text),
      ),
    );
    const box = fill(byId("heard"), tag("div", lines));
    box.style.fontSize = "";
    if (lines[1] && box.scrollHeight > box.clientHeight) lines[0].remove();
    fit(box, 0.7);
  },
);

const microphone = onTable(
  (state) => state.microphone,
  (level) => {
    byId("microphone").hidden = level === null;
    for (const [n, bar] of [...byId("microphone").children].entries()) bar.classList.toggle("lit", n < (level ?? 0));
  },
);

// Whatever takes room from the stage is painted before anything is fitted to it.
const paint = together([
  acts.follow,
  arrange,
  title,
  dictation,
  replies,
  question,
  entry,
  joining,
  die(),
  clock(),
  microphone,
  sending(acts),
  menu(acts),
  remarks,
  notices,
  knocks(acts),
  more(acts),
  lists(acts),
  classroom(acts),
  headline,
  lobby(acts),
  players(acts),
  board(),
  scores(),
  ladder(),
  spotlight,
  podium,
  staged,
  clue,
  photoFinish(send),
  caption,
  heard,
]);
// No browser keeps a screen awake for a page that is neither encrypted nor on its own machine.
byId("auto-lock").hidden = "wakeLock" in navigator;
stayAwake();
