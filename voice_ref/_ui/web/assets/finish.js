// The photo finish: each voice on a time line, and a playhead while the loudspeaker replays it.

import { PAWNS, pawnOf } from "./art.js";
import { button, byId, fill, listed, onTable, styled, tag } from "./dom.js";

const MARGIN_MS = 200;
const SHORTEST_WORD_MS = 120;
const TICK_MS = 100;
const MOST_LANES = 6;

const endOf = (finisher) => Math.max(finisher.end, finisher.start + SHORTEST_WORD_MS);
const spanOf = (finish) => Math.max(...finish.map(endOf)) + 2 * MARGIN_MS;
const along = (ms, finish) => `${(100 * (ms + MARGIN_MS)) / spanOf(finish)}%`;

/** Somebody who says the word twice has one lane. */
function lanesOf(finish) {
  const lanes = new Map();
  for (const finisher of finish) {
    const name = listed(finisher.speakers, "or") || "Somebody";
    lanes.set(name, [...(lanes.get(name) ?? []), finisher]);
  }
  return [...lanes].slice(0, MOST_LANES);
}

function draw(finish, sides, canReplay, send) {
  const lanes = lanesOf(finish);
  const starts = lanes.map(([, [first]]) => first.start);
  const names = lanes.map(([name, [{ speakers }]]) =>
    tag("div.lane", speakers.length === 1 && pawnOf(sides, speakers[0]), tag("span.name", name)),
  );
  const tracks = lanes.map(([, sayings]) => {
    const { speakers } = sayings[0];
    const side = speakers.length === 1 && sides.find((each) => each.players.includes(speakers[0]));
    const bars = sayings.map((saying) =>
      styled(tag("div.voice", `+${saying.start} ms`.replace("+0 ", "0 ")), {
        left: along(saying.start, finish),
        width: along(endOf(saying) - saying.start - MARGIN_MS, finish),
        background: side ? PAWNS[side.colour][0] : "#c9c4ea",
      }),
    );
    return tag("div.lane", bars);
  });
  const gap = starts[1] ?? 0;
  const between = styled(tag("div.gap"), { left: along(0, finish), width: along(gap - MARGIN_MS, finish) });
  const summary = tag(
    "div.summary",
    tag("h2", "Photo finish"),
    tag("p.margin", gap ? [tag("b", gap), " ms apart"] : "Dead heat!"),
    canReplay && button(".yes", () => send({ do: "replay" }), "Hear it again"),
  );
  fill(
    byId("finish"),
    summary,
    tag("div.names", names),
    tag("div.tracks", between, tracks, Object.assign(tag("div.playhead"), { id: "playhead" })),
  );
  styled(byId("finish"), { "--lanes": Math.max(3, lanes.length), "--tick": along(TICK_MS - MARGIN_MS, finish) });
}

/** @param {import("./line.js").Send} send */
export function photoFinish(send) {
  return onTable(
    // A typed game has no microphone, and so no sound to replay.
    ({ finish, sides, microphone, playhead }) => ({
      picture: { finish, sides, canReplay: microphone !== null },
      playhead,
    }),
    ({ picture, playhead }, before) => {
      const { finish, sides, canReplay } = picture;
      if (!finish.length) return;
      if (JSON.stringify(picture) !== JSON.stringify(before?.picture)) draw(finish, sides, canReplay, send);
      byId("playhead").hidden = playhead === null;
      const reached = Math.min(Math.max(playhead ?? 0, -MARGIN_MS), spanOf(finish) - MARGIN_MS);
      byId("playhead").style.left = along(reached, finish);
    },
  );
}
