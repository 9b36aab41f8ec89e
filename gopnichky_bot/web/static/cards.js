/** @import { Suit } from "./frames.js" */
import { element, label, move, shape } from "./dom.js";

export const RANKS = label("ranks").split(" ");
const JACK = 11;

/** @param {string} name @param {string} className */
const sign = (name, className) =>
  shape("svg", { class: className, "aria-hidden": "true" }, shape("use", { href: `#${name}` }));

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
  if (tag === "div") node.setAttribute("role", "img");
  node.setAttribute("aria-label", `${RANKS[rank]} ${label(suit)}`);
  return node;
}

export function back() {
  const node = element("div", "card back");
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", label("face_down"));
  return node;
}

/** @param {Element} down @param {Element} up @param {number} milliseconds */
export async function turnOver(down, up, milliseconds) {
  const [flat, edge] = [{ scale: "1 1" }, { scale: "0 1.12" }];
  await move(down, [flat, edge], milliseconds / 2, { easing: "ease-in", fill: "forwards" });
  down.replaceWith(up);
  await move(up, [edge, flat], milliseconds / 2);
}

/** All thirteen ranks in their places, with gaps for those that are gone. @param {number[]} held */
export function ranks(held) {
  const cells = RANKS.slice(1).map((name, index) =>
    held.includes(index + 1) ? element("span", "", name) : element("span", "gone"),
  );
  const node = element("div", "ranks", ...cells);
  node.setAttribute("role", "img");
  node.setAttribute("aria-label", label("holds", { cards: held.map((x) => RANKS[x]).join(", ") }));
  return node;
}
