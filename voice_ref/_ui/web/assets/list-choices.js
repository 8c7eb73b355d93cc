// What each control of a list's table adds to the choices so far. The game applies them all to the list as it was sent.

/** @typedef {(choices: Game.Choices, page: Game.ListPage) => Game.Choices} Change */

/** @type {Game.Choices} */
export const NO_CHOICES = { kind: null, roles: [], sections: [], dropped: [], restored: [], edits: [] };

const REPEATABLE = ["ignored", "alternatives", "word"];

/** @type {(kind: Game.ListPage["kind"]) => Change} */
export const asKind = (kind) => (choices, page) => {
  if (kind === page.kind) return choices;
  // A class list is read in another way, so its rows are not a deck's.
  if (kind === "class" || page.kind === "class") return { ...NO_CHOICES, kind };
  return { ...withRoles([])(choices, page), kind };
};

/** @type {(roles: Game.Choices["roles"]) => Change} */
export const withRoles = (roles) => (choices, page) => {
  const keepsSections = roles.indexOf("section") === page.roles.indexOf("section");
  return { ...choices, kind: page.kind, roles, sections: keepsSections ? choices.sections : [] };
};

/**
 * A column that had this role takes the other's in exchange.
 * @type {(column: number, role: Game.ListPage["roles"][number]) => Change}
 */
export const withRole = (column, role) => (choices, page) => {
  const roles = page.roles.map((each) => (each === role && !REPEATABLE.includes(role) ? page.roles[column] : each));
  roles[column] = role;
  return withRoles(roles)(choices, page);
};

/** @param {Game.ListPage} page */
export function swappable({ roles }) {
  const pairs = /** @type {Game.ListPage["roles"][]} */ ([
    ["answer", "clue"],
    ["name", "surname"],
  ]);
  return pairs.find((pair) => pair.every((role) => roles.includes(role)));
}

/** @type {Change} */
export function swapped(choices, page) {
  const pair = swappable(page);
  return pair ? withRole(page.roles.indexOf(pair[0]), pair[1])(choices, page) : choices;
}

/** @type {(sections: string[]) => Change} */
export const withSections = (sections) => (choices) => ({ ...choices, sections });

/** @type {(row: number, isPlayed: boolean) => Change} */
export const withRow = (row, isPlayed) => (choices) => {
  const others = (rows) => rows.filter((each) => each !== row);
  return {
    ...choices,
    dropped: isPlayed ? others(choices.dropped) : [...others(choices.dropped), row],
    restored: isPlayed ? [...others(choices.restored), row] : others(choices.restored),
  };
};

/** @type {(edit: Game.Edit) => Change} */
export const withEdit = (edit) => (choices) => ({
  ...choices,
  edits: [...choices.edits.filter(({ row, column }) => row !== edit.row || column !== edit.column), edit],
});
