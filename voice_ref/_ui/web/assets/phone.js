// A player's phone.

import { mask, pawn } from "./art.js";
import { supplies } from "./blocks.js";
import { secretCard } from "./card.js";
import { actions, menu, remarks, replies } from "./controls.js";
import { button, byId, fill, part, tag, text, victory } from "./dom.js";
import { door } from "./door.js";
import { connect } from "./line.js";
import { microphone } from "./microphone.js";
import { captions, knocks, lineTrouble } from "./talk.js";
import { clock, confetti } from "./toys.js";
import { textBox } from "./writing.js";

const LONG_NAME = 14;
const SMALLEST_CAPTION = 0.7;

function arrange(state) {
  byId("seat").hidden = !state.me;
  byId("door").hidden = Boolean(state.me);
  byId("seat").inert = state.line !== "up";
}

const me = part(
  ({ me, sides, spaces, scores, roles, tokens }) => me && { me, sides, spaces, scores, roles, tokens },
  (now) => {
    if (!now) return;
    const { colour } = now.sides.find((side) => side.players.includes(now.me));
    const points = now.scores[now.me];
    const facts = [
      now.spaces ? (now.spaces[colour] ? `On space ${now.spaces[colour]}` : "On the start") : now.roles[now.me],
      typeof points === "number" && `${points} point${points === 1 ? "" : "s"}`,
    ];
    const standing = tag("p", facts.filter((fact) => typeof fact === "string").join(" · "), " ", now.tokens.includes(now.me) && mask());
    fill(byId("me"), pawn(colour), tag("div", tag(now.me.length > LONG_NAME ? "h1.long" : "h1", now.me), standing));
  },
);

const standings = part(
  ({ sides, spaces }) => (spaces ? sides.map(({ colour }) => [colour, spaces[colour]]) : []),
  (places) => {
    const leaderFirst = [...places].sort((a, b) => b[1] - a[1]);
    fill(byId("standings"), leaderFirst.map(([colour, space]) => tag("span", pawn(colour), space))).hidden = !places.length;
  },
);

const stock = part(
  (state) => state.levels ?? null,
  (levels) => (fill(byId("supplies"), levels && supplies(levels)).hidden = !levels),
);

const clue = part(
  ({ clue, toRead, winners }) => ({ clue: winners ? "" : clue, toRead }),
  ({ clue, toRead }) => {
    const toBeRead = toRead && [tag("h2", "Read this aloud"), tag("p", toRead[0]), tag("p.answer", `Keep to yourself: ${toRead[1]}`)];
    fill(byId("clue"), toBeRead || tag("p", clue)).hidden = !toRead && !clue;
    byId("clue").classList.toggle("to-read", Boolean(toRead));
  },
);

const status = part(
  ({ me, status, answering, out, winners }) => {
    if (out.includes(me)) return [`You’re out. ${status}`, false];
    return [winners ? "" : status, answering.includes(me)];
  },
  ([words, yours]) => {
    fill(byId("status"), words).hidden = !words;
    byId("status").classList.toggle("yours", yours);
  },
);

const practise = part(
  (state) => [state.toPractise, state.teamToPractise],
  ([own, teams]) => {
    const list = (heading, words) => words.length > 0 && [tag("h2", heading), tag("ul", words.map((word) => tag("li", word)))];
    const lists = [list("Your words to practise", own), list("Your team’s words to practise", teams)].filter(Boolean);
    fill(byId("practise"), lists.flat()).hidden = !lists.length;
  },
);

function outcome({ me, sides, winners, paused }) {
  if (paused) return "Paused";
  if (!winners) return "";
  if (winners.includes(me)) return "You win!";
  return winners.length ? victory(sides, winners) : "Good game!";
}

const cheer = part(
  (state) => Boolean(state.winners?.includes(state.me)),
  (won) => won && confetti(60),
);

const send = connect("phone", (state) => painters.forEach((paint) => paint(state)));
const acts = actions(send);
const painters = [
  acts.follow, arrange, door(send, acts), me, clock(), standings, stock, status, captions(SMALLEST_CAPTION), clue, replies(acts),
  secretCard(acts.act), textBox(acts), practise, microphone(), cheer, remarks(), knocks(send),
  menu(acts, button(".quiet", () => send({ do: "leave" }), "Stop using this phone")),
  text("banner", (state) => state.banner),
  text("result", outcome),
  text("notice", (state) => lineTrouble(state) || state.notice),
];
byId("more").addEventListener("toggle", () => byId("more").scrollIntoView({ block: "nearest" }));
