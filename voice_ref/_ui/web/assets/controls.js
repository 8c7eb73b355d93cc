// The buttons, notices and text box that the table screen and the phones both have.

import { button, byId, fill, inputById, labelled, onEither, show, tag } from "./dom.js";
import { closeSheet, openSheet } from "./sheets.js";

const REMARK_MS = 3500;
// Until the referee has answered, or for this long, the same line is not sent again.
const RESEND_MS = 2000;
const LONGEST_NUMBER = 2;

/**
 * Everything is sent with the question that was showing, so that a late tap can be refused.
 * @param {import("./line.js").Send} send
 */
export function actions(send) {
  let prompt = 0;
  return {
    send,
    /** @param {Game.Table | Game.Phone} state */
    follow(state) {
      prompt = state.prompt;
    },
    tap: (text) => send({ do: "tap", text, prompt }),
    type: (text) => send({ do: "type", text, prompt }),
    pick: (choice) => send({ do: "pick", choice, prompt }),
    order: (command, player = "", value = "") => send({ do: "order", command, player, value, prompt }),
  };
}
/** @typedef {ReturnType<typeof actions>} Actions */

/**
 * @param {Game.Reply} reply
 * @param {Actions} actions
 */
export function replyButton({ label, face, team, enabled }, { tap }) {
  const isANumber = face.length <= LONGEST_NUMBER && Number(face) > 0;
  const node = button(team ? ".mark" : `.yes${isANumber ? ".numeral" : ""}`, () => tap(label), face);
  node.disabled = !enabled;
  return face === label ? node : labelled(node, label);
}

/** @param {Actions} actions */
export function menu({ order }) {
  byId("open-menu").addEventListener("click", () => openSheet("menu"));
  byId("menu").addEventListener("click", ({ target }) => {
    if (target instanceof HTMLButtonElement && target.closest(".commands") && !target.form) closeSheet("menu");
  });
  return onEither(
    (state) => state.menu,
    (commands) =>
      fill(
        byId("commands"),
        commands.map(([name, label]) => button("", () => order(name), label)),
      ),
  );
}

let remarkTimer;
export function showRemark(words, kind = "") {
  show("remark", words).className = kind;
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(show, REMARK_MS, "remark");
}

export const remarks = onEither(
  (state) => state.remark,
  (said) => said && showRemark(said[1]),
);
export const notices = onEither(
  (state) => state.notice,
  (words) => show("notice", words),
);

/** @param {Actions} actions */
export function knocks({ send }) {
  return onEither(
    (state) => state.knocking.slice(0, 1),
    ([knock]) => {
      if (!knock) return show("knock");
      const answer = (welcome) => () => send({ do: "admit", number: knock.number, welcome });
      const screen = knock.asTeacher ? "the teacher’s own screen" : "your television";
      return show(
        "knock",
        tag("p", `Does ${screen} show `, tag("b", knock.number), "?"),
        button(".yes", answer(true), "Let it in"),
        button("", answer(false), "No"),
      );
    },
  );
}

/**
 * A line leaves the box only when the referee has taken it.
 * @param {Actions} actions
 */
export function sending({ type }) {
  const input = inputById("words");
  let sent = "";
  let sentAt = 0;
  byId("answer").addEventListener("submit", (event) => {
    event.preventDefault();
    const isOnItsWay = sent === input.value && event.timeStamp - sentAt < RESEND_MS;
    if (isOnItsWay || !input.value.trim() || !type(input.value)) return;
    sent = input.value;
    sentAt = event.timeStamp;
  });
  return onEither(
    (state) => state.receipt,
    ({ number, taken, remark }, before) => {
      // One that was there when the page opened is old.
      if (!number || !before) return;
      if (sent && taken && input.value.startsWith(sent)) {
        input.value = input.value.slice(sent.length);
        input.dispatchEvent(new Event("input"));
      }
      sent = "";
      showRemark(remark, taken ? "taken" : "");
    },
  );
}
