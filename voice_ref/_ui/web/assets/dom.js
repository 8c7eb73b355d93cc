// Building pages out of nodes. No string is ever parsed as markup, so everybody's text stays text.

export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const present = (children) => children.flat(2).filter((child) => child || child === 0);

/** @type {<T extends Element>(parent: T, ...children: unknown[]) => T} */
export function fill(parent, ...children) {
  parent.textContent = "";
  parent.append(...present(children));
  return parent;
}

/**
 * `tag("p.big.loud", "Hello")`
 * @param {string} selector
 */
export function tag(selector, ...children) {
  const [name, ...classes] = selector.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes.filter(Boolean));
  return fill(node, ...children);
}

export function svg(name, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  return fill(node, ...children);
}

const DOUBLE_TAP_MS = 700;
const THUMB_PX = 32;
/** @type {{ tap: MouseEvent, tapped: Element | null } | undefined} */
let last;

/**
 * The second half of a double tap would land on whatever the first has put in its place.
 * A `.key` may be tapped twice running, as in "kettle", and so may a button that is fixed in the page.
 * @param {MouseEvent} tap
 */
function dropSecondTap(tap) {
  const tapped = /** @type {Element} */ (tap.target).closest("button");
  if (!tapped || !tap.detail) return;
  const isSecond =
    last &&
    tap.timeStamp - last.tap.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(tap.clientX - last.tap.clientX, tap.clientY - last.tap.clientY) < THUMB_PX;
  if (isSecond && !tapped.matches(".key") && !(tapped.id && tapped === last?.tapped)) {
    tap.stopPropagation();
    tap.preventDefault();
  } else {
    last = { tap, tapped };
  }
}
document.addEventListener("click", dropSecondTap, { capture: true });

export function button(selector, onTap, ...children) {
  const node = tag(`button${selector}`, ...children);
  node.setAttribute("type", "button");
  node.addEventListener("click", () => onTap());
  return /** @type {HTMLButtonElement} */ (node);
}

export function link(selector, address, ...children) {
  const node = tag(`a${selector}`, ...children);
  node.setAttribute("href", address);
  return node;
}

/** @param {Blob} contents */
export function download(name, contents) {
  const address = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  URL.revokeObjectURL(address);
}

export function labelled(node, label) {
  node.setAttribute("aria-label", label);
  return node;
}

export function styled(node, properties) {
  for (const [key, value] of Object.entries(properties)) node.style.setProperty(key, value);
  return node;
}

export function animate(node, keyframes, options) {
  if (!calm()) node.animate(keyframes, options);
}

export function pop(node) {
  animate(node, { transform: ["scale(1)", "scale(1.3)", "scale(1)"] }, { duration: 450, easing: "ease-out" });
}

/** Shrinks a box's text until all of it shows, or it is the smallest share of its size that will do. */
export function fit(box, smallest = 0.3) {
  box.style.fontSize = "";
  const largest = parseFloat(getComputedStyle(box).fontSize);
  const spills = () => box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2;
  for (let size = largest * 0.9; size > largest * smallest && spills(); size *= 0.9) {
    box.style.fontSize = `${size}px`;
  }
}

/** All that `fit` depends on, besides the text. */
export const roomIn = (id) => [byId(id).clientWidth, byId(id).clientHeight, document.fonts.status];

/** A painter that runs only when what `pick` takes from the state has changed. It also gets the last pick. */
function part(pick, paint) {
  let before;
  return (state) => {
    const now = pick(state);
    if (JSON.stringify(now) === JSON.stringify(before)) return;
    const earlier = before;
    before = now;
    paint(now, earlier);
  };
}

/**
 * @template S
 * @typedef {<T>(pick: (state: S) => T, paint: (now: T, before?: T) => unknown) => (state: S) => void} Part
 */
/** @type {Part<Game.Table & Game.Private>} */
export const onTable = part;
/** @type {Part<Game.Phone & Game.Private>} */
export const onPhone = part;
/** @type {Part<(Game.Table | Game.Phone) & Game.Private>} */
export const onEither = part;

/** Fills a box, which is hidden while it has nothing to show. */
export function show(id, ...children) {
  const box = fill(byId(id), ...children);
  box.hidden = !box.hasChildNodes();
  return box;
}

/** @type {<S>(painters: Array<(state: S) => void>) => (state: S) => void} */
export const together = (painters) => (state) => {
  for (const paint of painters) paint(state);
};

/** @param {Game.Side} side */
export const namesOf = (side) => (side.title ? [side.title] : side.players);

/** WebKit gives a wake lock only after a tap, and any browser takes it away from a hidden page. */
export function stayAwake() {
  let lock;
  async function ask() {
    if (document.hidden || (lock && !lock.released)) return;
    lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  }
  document.addEventListener("visibilitychange", ask);
  document.addEventListener("click", ask);
  ask();
}

export function listed(names, last = "and") {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${last} ${names[names.length - 1]}` : names.join("");
}
