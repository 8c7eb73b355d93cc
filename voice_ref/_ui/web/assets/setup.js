// The table screen's lobby: players and teams, the game and its options, the deck, and saved games.

import { PAWNS, listener, pawn } from "./art.js";
import { showRemark } from "./controls.js";
import { button, byId, fill, labelled, part, tag } from "./dom.js";
import { recall, token } from "./line.js";

const LONGEST_NAME = 24;
const LARGEST_DECK = 5e6;

/** It shows the game's choice, and so goes back to that until the game has taken the new one. */
function select(labels, place, onChoice) {
  const node = tag("select", labels.map((label) => tag("option", label)));
  node.selectedIndex = place;
  node.addEventListener("change", () => {
    onChoice(node.selectedIndex);
    node.selectedIndex = place;
  });
  return node;
}

/** Somebody may be typing in the box that is drawn again. */
function refill(box, ...children) {
  const active = box.contains(document.activeElement) && document.activeElement;
  fill(box, ...children);
  const name = (node) => node.getAttribute("aria-label");
  const again = active && [...box.querySelectorAll("[aria-label]")].find((node) => name(node) === name(active));
  if (again && active.matches("input")) again.value = active.value;
  if (again) again.focus();
}

function roster(send, { order }) {
  byId("add").addEventListener("submit", (event) => {
    event.preventDefault();
    if (byId("newcomer").value.trim() && send({ do: "join", name: byId("newcomer").value })) byId("newcomer").value = "";
  });

  function row(player, side, { sides, seated, pawns, listening }) {
    const name = labelled(Object.assign(tag("input"), { value: player, maxLength: LONGEST_NAME }), `${player}'s name`);
    name.addEventListener("change", () => name.isConnected && name.value !== player && order("rename", { player, value: name.value }));
    const colours = Object.keys(PAWNS);
    const teams = colours.map((colour) => {
      const other = sides.find((each) => each.colour === colour);
      return other?.title || (other && other !== side ? `with ${other.players[0]}` : colour);
    });
    const team = select(teams, colours.indexOf(side.colour), (place) => order("pawn", { player, value: colours[place] }));
    return tag(
      "li", pawn(side.colour), name, listening.includes(player) && listener(), pawns && labelled(team, `${player}'s pawn or team`),
      seated.includes(player) && labelled(button(".quiet", () => send({ do: "leave", player }), "Unlink"), `Unlink ${player}'s phone`),
      labelled(button(".quiet", () => order("leave", { player }), "Remove"), `Remove ${player}`),
    );
  }

  return part(
    ({ sides, seated, listening, games, chosen }) => ({ sides, seated, listening, pawns: games.find((game) => game.name === chosen)?.pawns }),
    (now) => refill(byId("roster"), now.sides.flatMap((side) => side.players.map((player) => row(player, side, now)))),
  );
}

function games({ order }, close) {
  return part(
    ({ games, chosen, dealt }) => ({ games, chosen, started: dealt !== undefined }),
    ({ games, chosen, started }) => {
      const choices = games.map(({ name, title }) => {
        const node = button(name === chosen && !started ? ".yes" : "", () => (close(), order("again", { value: name })), title);
        if (!started) node.setAttribute("aria-pressed", name === chosen);
        return node;
      });
      fill(byId("games"), choices);
      byId("games-heading").textContent = started ? "Start a new game" : "The game";
    },
  );
}

function options(send) {
  return part(
    (state) => state.settings,
    (settings) => {
      const fields = settings.map(({ option, name, labels, place }) =>
        tag("label", tag("span", name), labelled(select(labels, place, (place) => send({ do: "choose", option, place })), name)),
      );
      refill(byId("options"), fields);
    },
  );
}

async function upload(file) {
  if (file.size > LARGEST_DECK) return showRemark("A deck that is sent this way can be 5 MB. Use --deck for a larger one.");
  try {
    const sending = { method: "POST", body: file, headers: { "X-Secret": recall("secret"), "X-Token": token() } };
    const response = await fetch(`/deck?name=${encodeURIComponent(file.name)}`, sending);
    if (!response.ok) showRemark(await response.text());
  } catch {
    showRemark("The deck did not reach the game. Try again.");
  }
}

function shelf(send, close) {
  byId("deck-file").addEventListener("change", async ({ target }) => {
    if (target.files[0]) await upload(target.files[0]);
    target.value = "";
  });
  return part(
    ({ shelf, dealt, winners }) => ({ ...shelf, playing: dealt !== undefined && !winners }),
    ({ games, deck, report, playing }, before) => {
      fill(byId("deck"), tag("p", deck || "The referee’s own clues"), deck && !playing && button(".quiet", () => send({ do: "box" }), "Put away"));
      byId("deck-sender").hidden = playing;
      fill(byId("report"), report.map((line) => tag("p", line))).hidden = !report.length;
      if (before && String(report) !== String(before.report)) byId("report").scrollIntoView({ block: "nearest" });
      byId("saved").hidden = !games.length;
      fill(byId("saved-games"), games.map(([number, words]) => button("", () => (close(), send({ do: "resume", number })), words.replaceAll("  ", " · "))));
    },
  );
}

export function setup(send, actions) {
  let running = false;
  let pausedHere = false;
  // No clock may run behind the form.
  const show = (open) => {
    if (open ? running : pausedHere) actions.order(open ? "pause" : "resume");
    pausedHere = open && running;
    document.body.classList.toggle("setting-up", open);
    byId("toggle").textContent = open ? "Back to the game" : "Set up";
  };
  const close = () => show(false);
  byId("toggle").addEventListener("click", () => show(!document.body.classList.contains("setting-up")));
  byId("invite").addEventListener("click", () => send({ do: "invite" }));
  const invitation = part((state) => state.phones, (phones) => (byId("invite").hidden = phones !== false));
  const painters = [roster(send, actions), games(actions, close), options(send), shelf(send, close), invitation];
  return (state) => {
    const stopped = !running;
    running = state.dealt !== undefined && !state.winners && !state.paused;
    if (stopped && running && pausedHere) ((pausedHere = false), close());
    painters.forEach((paint) => paint(state));
  };
}
