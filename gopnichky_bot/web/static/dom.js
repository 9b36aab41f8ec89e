// Whatever the server sends reaches a page as text nodes, never as HTML.

/** @param {string} id */
export const $ = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Record<string, string>} */
const LABELS = JSON.parse($("labels").textContent);
const STILL = matchMedia("(prefers-reduced-motion: reduce)");

/** Relative to the scripts, as the page may have been opened with no final slash. @param {string} path */
export const addressOf = (path) => new URL(`../${path}`, import.meta.url).href;

/** The same test as in room.css, which tells a browser that it is too old. */
export const supported = CSS.supports("aspect-ratio", "1");

/** @param {string} name @param {Record<string, string | number>} [parts] */
export const label = (name, parts = {}) =>
  LABELS[name].replace(/\{(\w+)\}/g, (_, part) => String(parts[part]));

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/** @param {string} className @param {() => void} onclick @param {...(Node | string)} children */
export const button = (className, onclick, ...children) =>
  Object.assign(element("button", className, ...children), { onclick });

/** @param {string} tag @param {Record<string, string | number>} attributes @param {...(Node | string)} children */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** Writes only changed words, or a screen reader would read them again. @param {Element} node @param {string} words */
export function write(node, words) {
  if (node.textContent !== words) node.textContent = words;
}

/** @param {number} milliseconds @returns {Promise<void>} */
export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** @param {Element} node @param {Keyframe[]} steps @param {number} duration @param {KeyframeAnimationOptions} [more] */
export async function move(node, steps, duration, { delay = 0, ...more } = {}) {
  if (STILL.matches) return;
  node.animate(steps, { duration, delay, easing: "cubic-bezier(.3, .7, .3, 1)", ...more });
  await pause(duration + delay); // `finished` never comes in a window out of sight
}

/** The transform that puts one node's centre on another's. @param {Element} node @param {Element} goal */
export function towards(node, goal) {
  const [from, to] = [node.getBoundingClientRect(), goal.getBoundingClientRect()];
  const x = to.left + to.width / 2 - from.left - from.width / 2;
  return `translate(${x}px, ${to.top + to.height / 2 - from.top - from.height / 2}px)`;
}

/** @param {boolean} dark */
export const setTheme = (dark) => document.documentElement.classList.toggle("dark", dark);

/** A phone's text size enlarges letters but not cards, so styles need to know by how much. */
function measureText() {
  const probe = document.body.appendChild(element("i", "probe", "0"));
  probe.setAttribute("aria-hidden", "true");
  const note = () => String(Math.max(1, probe.offsetHeight / 20));
  new ResizeObserver(() => document.documentElement.style.setProperty("--zoom", note())).observe(
    probe,
  );
}

if (supported) measureText();
document.documentElement.classList.toggle("old", !supported);
setTheme(matchMedia("(prefers-color-scheme: dark)").matches);
