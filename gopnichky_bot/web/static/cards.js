/** @import { Suit } from "./frames.js" */
import { element, label, move, shape } from "./dom.js";

export const RANKS = label("ranks").split(" ");
const JACK = 11;

/** @param {string} name @param {string} className */
const sign = (name, className) =>
  shape("svg", { class: className, "aria-hidden": "true" }, shape("use", { href: `#${name}` }));

/** @param {HTMLElement} node @param {string} name What a screen reader says in its place. */
function named(node, name) {
  if (node.localName !== "button") node.setAttribute("role", "img");
  node.setAttribute("aria-label", name);
  return node;
}

/** @param {number} rank @param {Suit} suit @param {"div" | "button"} [tag] */
export function card(rank, suit, tag = "div") {
  const picture = sign(rank >= JACK ? `court-${rank}` : suit, "picture");
  const node = element(
    tag,
    `card ${suit}`,
    element("b", "", RANKS[rank]),
    sign(suit, "pip"),
    picture,
  );
  return named(node, `${RANKS[rank]} ${label(suit)}`);
}

export const back = () => named(element("div", "card back"), label("face_down"));

/** @param {Element} down @param {Element} up @param {number} milliseconds */
export async function turnOver(down, up, milliseconds) {
  const [flat, edge] = [{ transform: "scale(1, 1)" }, { transform: "scale(0, 1.12)" }];
  await move(down, [flat, edge], milliseconds / 2, { easing: "ease-in", fill: "forwards" });
  down.replaceWith(up);
  await move(up, [edge, flat], milliseconds / 2);
}

/** All thirteen ranks in their places, with gaps for those that are gone. @param {number[]} held */
export function ranks(held) {
  const cells = RANKS.slice(1).map((name, index) =>
    held.includes(index + 1) ? element("span", "", name) : element("span", "gone"),
  );
  const cards = held.map((rank) => RANKS[rank]).join(", ");
  return named(element("div", "ranks", ...cells), label("holds", { cards }));
}
