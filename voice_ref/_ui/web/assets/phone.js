// A player's phone: one instruction, with its control under the thumb.

import { pawn } from "./art.js";
import { secretCard } from "./card.js";
import { actions, knocks, menu, notices, remarks, replyButton } from "./controls.js";
import { curtain } from "./curtain.js";
import { button, byId, fill, fit, onPhone, roomIn, show, tag, together } from "./dom.js";
import { door } from "./door.js";
import { onEntered } from "./forms.js";
import { connect } from "./line.js";
import { microphone } from "./microphone.js";
import { closeSheet } from "./sheets.js";
import { clock, confetti } from "./toys.js";
import { textBox } from "./writing.js";

const OLD_CODE = [
  "Scan the code",
  "This code is from another evening. Scan the one on the laptop or the table screen.",
];
// With more buttons than this, each is smaller.
const FEW_REPLIES = 3;
const SMALLEST_TEXT = 0.5;

const listener = microphone();
const send = connect("phone", (state, line) => {
  const isOn = curtain(state, line, OLD_CODE);
  listener.noteLine(!isOn);
  if (isOn) paint(/** @type {Game.Phone & Game.Private} */ (state));
});
const acts = actions(send);

/** @param {Game.Phone} state */
function arrange({ scene, instruction }) {
  document.body.dataset.scene = scene;
  document.body.dataset.tone = instruction.tone;
  byId("seat").hidden = scene === "door";
  byId("door").hidden = scene !== "door";
}

/** @param {Game.Phone} state */
const colourOf = ({ me, sides }) => sides.find((side) => side.players.includes(me ?? ""))?.colour;

const me = onPhone(
  (state) => ({ name: state.me, colour: colourOf(state), standing: state.standing, room: roomIn("me") }),
  ({ name, colour, standing }) => {
    if (!colour) return;
    const words = tag("div.fitted", tag("div", tag("h1", name), tag("p", standing)));
    fill(byId("me"), pawn(colour), words);
    fit(words, SMALLEST_TEXT);
  },
);

const controls = onPhone(
  ({ scene, replies, action, objectors }) => ({ replies: scene === "door" ? [] : replies, action, objectors }),
  ({ replies, action, objectors }) => {
    show(
      "replies",
      objectors.map((name) => button(".yes", () => acts.order("award", name), "No, me!")),
      action && button(".yes", () => acts.order(action[0]), action[1]),
      replies.map((reply) => replyButton(reply, acts)),
    ).classList.toggle("many", replies.length > FEW_REPLIES);
  },
);

const practice = (heading, words) =>
  words.length > 0 &&
  tag(
    "section.paper.practise",
    tag("h3", heading),
    tag(
      "ul",
      words.map((word) => tag("li", word)),
    ),
  );

const instruction = onPhone(
  (state) => {
    const { scene, instruction, clue, aside, toRead, toPractise, teamToPractise } = state;
    return {
      scene,
      ...instruction,
      clue,
      aside,
      toRead,
      toPractise,
      teamToPractise,
      colour: colourOf(state),
      room: roomIn("instruction"),
    };
  },
  ({ scene, heading, detail, tone, clue, aside, toRead, toPractise, teamToPractise, colour }, before) => {
    const hasRoom = ["lobby", "result", "over"].includes(scene) && !toPractise.length && !teamToPractise.length;
    const parts = [
      hasRoom && colour && tag("p.mascot", pawn(colour)),
      tag("h2", heading),
      detail && tag("p.detail", detail),
      clue && tag("p.paper.clue", clue),
      toRead && tag("div.paper", tag("p.clue", toRead[0]), tag("p.secret", `Keep to yourself: ${toRead[1]}`)),
      aside && tag("p.aside", aside),
      practice("Your words to practise", toPractise),
      practice("Your team’s words to practise", teamToPractise),
    ];
    fit(fill(byId("instruction"), tag("div", parts)), SMALLEST_TEXT);
    if (scene === "over" && tone === "good" && before?.scene !== "over") confetti(60);
  },
);

byId("leave").addEventListener("click", () => send({ do: "leave" }));
onEntered(byId("tell"), (words) => {
  closeSheet("menu");
  return acts.type(`referee, ${words}`);
});

// Whatever takes room from the instruction is painted before that is fitted.
const paint = together([
  acts.follow,
  arrange,
  door(acts),
  clock(),
  controls,
  secretCard(acts),
  textBox(acts),
  listener.paint,
  menu(acts),
  remarks,
  notices,
  knocks(acts),
  me,
  instruction,
]);
