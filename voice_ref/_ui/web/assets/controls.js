// The buttons and the text box that the table screen and the phones both have.

import { button, byId, fill, part } from "./dom.js";

const REMARK_MS = 3500;
const MANY_REPLIES = 6;
const MANY_LETTERS = 55;

/** Everything is sent with the question that was showing, so that a late tap can be refused. */
export function actions(send) {
  let now = {};
  const act = (request) => send({ ...request, prompt: now.prompt ?? 0 });
  const order = (command, more) => act({ do: "order", command, ...more });
  return { act, order, follow: (state) => (now = state) };
}

export function replies({ act, order }) {
  return part(
    ({ buttons, paused, dealt, sides, me, supervised }) =>
      me && supervised ? { buttons } : { buttons, paused, mayBegin: dealt === undefined && sides.length > 0 },
    ({ buttons, paused, mayBegin }) => {
      const offered = buttons.map((text) => button(".yes", () => act({ do: "tap", text }), text));
      const otherwise = paused ? button(".yes", () => order("resume"), "Carry on") : mayBegin && button(".yes", () => order("begin"), "Start");
      const many = buttons.length > MANY_REPLIES || buttons.join("").length > MANY_LETTERS;
      fill(byId("replies"), offered.length ? offered : otherwise);
      document.body.classList.toggle("many-replies", many);
    },
  );
}

export function menu({ order }, ...more) {
  const command = (name) => () => {
    order(name);
    byId("more").open = false;
  };
  return part(
    (state) => Object.entries(state.menu),
    (commands) => fill(byId("commands"), commands.map(([name, label]) => button("", command(name), label)), more),
  );
}

let remarkTimer;
export function showRemark(words, kind = "") {
  const box = fill(byId("remark"), words);
  [box.hidden, box.className] = [!words, kind];
  clearTimeout(remarkTimer);
  remarkTimer = setTimeout(() => (box.hidden = true), REMARK_MS);
}

export const remarks = () => part((state) => state.remark, (said) => said && showRemark(said[1]));

/** A line leaves the box only when the referee has taken it. */
export function sending({ act }) {
  const input = byId("words");
  let sent = null;
  let seen;
  byId("answer").addEventListener("submit", (event) => {
    event.preventDefault();
    if (input.value.trim() && act({ do: "type", text: input.value })) sent = input.value;
  });
  return part(
    (state) => state.receipt ?? [],
    ([number, taken, remark]) => {
      // One that was there when the page opened is old.
      const unasked = seen !== undefined && number !== seen && remark;
      seen = number;
      if (!number || (sent === null && !unasked)) return;
      if (sent !== null && taken && input.value.startsWith(sent)) input.value = input.value.slice(sent.length);
      sent = null;
      showRemark(remark, taken ? "taken" : "");
    },
  );
}
