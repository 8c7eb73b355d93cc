// "More" in the lobby, and "Set up" during a game: players and teams, every option, and saved games.

import { PAWNS, pawn } from "./art.js";
import { button, byId, fill, labelled, onTable, tag, together } from "./dom.js";
import { nameBox, onEntered, refill, select } from "./forms.js";
import { closeSheets, isOpen, openSheet } from "./sheets.js";

/** @typedef {import("./controls.js").Actions} Actions */

/** @param {Actions} actions */
function roster({ send, order }) {
  onEntered(byId("add-later"), (name) => send({ do: "join", name }));
  return onTable(
    ({ sides, seated, lobby }) => ({ sides, seated, pawns: lobby.games.some((game) => game.chosen && game.hasPawns) }),
    ({ sides, seated, pawns }) => {
      const colours = Object.keys(PAWNS);

      function row(player, side) {
        const teams = colours.map((colour) => {
          const other = sides.find((each) => each.colour === colour);
          return other?.title || (other && other !== side ? `with ${other.players[0]}` : colour);
        });
        return tag(
          "li",
          pawn(side.colour),
          nameBox(`${player}'s name`, player, (name) => order("rename", player, name)),
          pawns &&
            select(`${player}'s pawn or team`, teams, colours.indexOf(side.colour), (place) =>
              order("pawn", player, colours[place]),
            ),
          seated.includes(player) &&
            labelled(
              button(".quiet", () => send({ do: "leave", player }), "Unlink"),
              `Unlink ${player}'s phone`,
            ),
          labelled(
            button(".quiet", () => order("leave", player), "Remove"),
            `Remove ${player}`,
          ),
        );
      }

      refill(
        byId("roster"),
        sides.map((side) => side.players.map((player) => row(player, side))),
      );
    },
  );
}

/** @param {Actions} actions */
function choices({ send, order }) {
  const games = onTable(
    ({ lobby, underWay }) => ({ games: lobby.games, underWay }),
    ({ games, underWay }) => {
      const buttons = games.map(({ name, title, chosen }) => {
        const node = button("", () => order("again", "", name), title);
        if (!underWay) node.setAttribute("aria-pressed", String(chosen));
        return node;
      });
      fill(byId("games"), buttons);
      fill(byId("games-heading"), underWay ? "Start a new game" : "The game");
    },
  );
  const options = onTable(
    (state) => state.lobby.settings,
    (settings) => {
      const fields = settings.map(({ option, name, labels, place }) =>
        tag(
          "label",
          tag("span", name),
          select(name, labels, place, (place) => send({ do: "choose", option, place })),
        ),
      );
      refill(byId("options"), fields);
    },
  );
  const saved = onTable(
    (state) => state.lobby.saved,
    (saved) => {
      byId("saved").hidden = !saved.length;
      fill(
        byId("saved-games"),
        saved.map(([number, words]) => button("", () => send({ do: "resume", number }), words.replaceAll("  ", " · "))),
      );
    },
  );
  return together([games, options, saved]);
}

/** @param {Actions} actions */
export function more(actions) {
  let running = false;
  let pausedHere = false;

  // No clock may run behind the form.
  function open() {
    pausedHere = running;
    if (running) actions.order("pause");
    openSheet("more");
  }

  byId("open-more").addEventListener("click", open);
  byId("set-up").addEventListener("click", open);
  byId("more").addEventListener("close", () => {
    if (pausedHere && !isOpen("more")) actions.order("resume");
    pausedHere = false;
  });
  const play = onTable(
    ({ underWay, paused }) => underWay && !paused,
    (isRunning) => {
      running = isRunning;
      if (!running) return;
      // Somebody has started a game, or carried on, from another screen or by voice.
      pausedHere = false;
      closeSheets();
    },
  );
  return together([play, roster(actions), choices(actions)]);
}
