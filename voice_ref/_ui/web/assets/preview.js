// Shows what was understood of a list, to be mended before it is used.

import { showRemark } from "./controls.js";
import { button, byId, download, fill, show, tag } from "./dom.js";
import { refill, select } from "./forms.js";
import { asKind, NO_CHOICES, swappable, swapped, withRoles, withSections } from "./list-choices.js";
import { listTable } from "./list-table.js";
import { closeSheet, isOpen, openSheet } from "./sheets.js";

/** @type {Game.ListPage["kind"][]} */
const KINDS = ["deck", "words", "class"];
const table = listTable(choose);

/**
 * @typedef {object} Shown
 * @property {import("./list-requests.js").SentList} list
 * @property {Game.ListQuery} query
 * @property {Game.ListPage} page
 * @property {Game.Choices[]} earlier What "Undo" goes back through.
 * @property {() => void} onUsed
 */
/** @type {Shown | undefined} */
let shown;
let queue = Promise.resolve();
let waiting = 0;

/**
 * Each step waits for the one before, so "Use it" takes an edit that is still on its way.
 * @param {(shown: Shown) => Promise<void>} step
 */
function inTurn(step) {
  const mine = shown;
  waiting += 1;
  byId("preview").setAttribute("aria-busy", "true");
  queue = queue.then(async () => {
    try {
      if (mine && mine === shown) await step(mine);
    } catch (error) {
      showRemark(/** @type {Error} */ (error).message);
    }
    if (shown) paint(shown);
    waiting -= 1;
    byId("preview").setAttribute("aria-busy", String(waiting > 0));
  });
}

/**
 * @param {Shown} now
 * @param {Partial<Game.ListQuery>} changes
 */
async function ask(now, changes) {
  const query = { ...now.query, ...changes };
  now.page = await now.list.page(query);
  now.query = { ...query, page: now.page.page, onlyNoted: query.onlyNoted && now.page.noted > 0 };
}

/** @param {import("./list-choices.js").Change} change */
function choose(change) {
  inTurn(async (now) => {
    const before = now.query.choices;
    const choices = change(before, now.page);
    if (choices === before) return;
    await ask(now, { choices });
    now.earlier.push(before);
  });
}

/** @param {Game.Doubt} doubt */
function question({ question, readings }) {
  const answers = readings.map(({ label, roles }) => button(".yes", () => choose(withRoles(roles)), label));
  return [tag("p", question), answers];
}

/** @param {Shown} now */
function sectionChooser({ page: { sections }, query }) {
  const onChoice = (place) => choose(withSections(place ? [sections[place - 1]] : []));
  const place = sections.indexOf(query.choices.sections[0]) + 1;
  return select("Section", [`All ${sections.length} sections`, ...sections], place, onChoice);
}

/** @param {Shown} now */
function paint(now) {
  const { page, query } = now;
  const hadFocus = byId("preview").contains(document.activeElement);
  fill(byId("preview-heading"), page.name);
  for (const kind of KINDS) byId(`as-${kind}`).setAttribute("aria-pressed", String(kind === page.kind));
  refill(byId("sections"), page.sections.length > 1 && sectionChooser(now));
  byId("swap").hidden = !swappable(page);
  fill(byId("only-noted"), `${page.noted} to look at`).hidden = !page.noted;
  byId("only-noted").setAttribute("aria-pressed", String(query.onlyNoted));
  show("doubt", page.doubt && question(page.doubt));
  show("refusal", !page.doubt && page.refusal);
  show(
    "list-notes",
    page.notes.map((note) => tag("p", note)),
  );
  table.paint(page);
  fill(byId("list-summary"), page.summary);
  byId("paging").hidden = page.pages < 2;
  fill(byId("page-number"), `${page.page + 1} of ${page.pages}`);
  byId("undo-choice").hidden = !now.earlier.length;
  for (const id of ["use-list", "download-list"])
    byId(id).toggleAttribute("disabled", Boolean(page.doubt || page.refusal));
  const active = /** @type {HTMLElement} */ (document.activeElement);
  if (hadFocus && (active === document.body || active.matches("[hidden], :disabled"))) focusOnTheNextStep();
}

function focusOnTheNextStep() {
  const next = byId("preview").querySelector("#doubt button, #use-list:enabled") ?? byId("list-rows");
  /** @type {HTMLElement} */ (next).focus();
}

/** @param {import("./list-requests.js").SentList} list */
export async function openPreview(list, onUsed) {
  const query = { choices: NO_CHOICES, page: 0, onlyNoted: false };
  const page = await list.page(query);
  clear();
  shown = { list, query, page, earlier: [], onUsed };
  paint(shown);
  openSheet("preview");
  focusOnTheNextStep();
}

/** The whiteboard may be this page, so no answer or name is left in it. */
function clear() {
  shown?.list.forget();
  shown = undefined;
  table.clear();
  for (const id of ["doubt", "refusal", "list-notes"]) show(id);
  for (const id of ["sections", "preview-heading", "list-summary"]) fill(byId(id));
}

const onTap = (id, action) => byId(id).addEventListener("click", action);
const turnBy = (step) => () =>
  inTurn((now) => ask(now, { page: (now.page.page + step + now.page.pages) % now.page.pages }));

byId("preview").addEventListener("close", () => isOpen("preview") || clear());
for (const kind of KINDS) onTap(`as-${kind}`, () => choose(asKind(kind)));
onTap("swap", () => choose(swapped));
onTap("only-noted", () => inTurn((now) => ask(now, { onlyNoted: !now.query.onlyNoted, page: 0 })));
onTap("earlier-rows", turnBy(-1));
onTap("later-rows", turnBy(1));
onTap("undo-choice", () =>
  inTurn(async (now) => {
    if (!now.earlier.length) return;
    await ask(now, { choices: now.earlier[now.earlier.length - 1] });
    now.earlier.pop();
  }),
);
onTap("download-list", () =>
  inTurn(async (now) => download(`${now.page.title}.tsv`, await now.list.download(now.query))),
);
onTap("use-list", () =>
  inTurn(async (now) => {
    await now.list.use(now.query);
    clear();
    closeSheet("preview");
    now.onUsed();
  }),
);
