// Tells a slipped finger from a deliberate tap, for every button of the page.

const DOUBLE_TAP = 400;
const STILL_TAPPING = 500;
const SAME_SPOT = 16; // pixels

/** The last deliberate tap, and until when another at its place is a slip. */
let last = { name: "", box: new DOMRect(), x: 0, y: 0, sameUntil: 0, otherUntil: 0 };
let slipped = false;

/** @param {DOMRect} box @param {number} x @param {number} y */
const holds = ({ left, right, top, bottom }, x, y) =>
  left <= x && x <= right && top <= y && y <= bottom;

/** @param {PointerEvent} touch */
function judge({ clientX: x, clientY: y, target }) {
  const now = performance.now();
  const live = /** @type {Element} */ (target).closest("button, a");
  const disabled = [...document.querySelectorAll("button:disabled")];
  const button = live ?? disabled.find((node) => holds(node.getBoundingClientRect(), x, y));
  // By name, since each round has new buttons.
  const name = button ? button.id || button.textContent || "" : "";
  const samePlace = holds(last.box, x, y) || Math.hypot(x - last.x, y - last.y) < SAME_SPOT;
  slipped = samePlace && now < (name === last.name ? last.sameUntil : last.otherUntil);
  if (!slipped) {
    const box = button?.getBoundingClientRect() ?? new DOMRect();
    last = { name, box, x, y, sameUntil: live ? now + DOUBLE_TAP : 0, otherUntil: 0 };
  }
  last.otherUntil = now + STILL_TAPPING;
}

/** Buttons that have just appeared by themselves take no tap yet. @param {Element} node */
export function settle(node, milliseconds = DOUBLE_TAP) {
  node.classList.add("settling");
  setTimeout(() => node.classList.remove("settling"), milliseconds);
}

addEventListener("pointerdown", judge, true);
addEventListener("pointercancel", () => {
  last.sameUntil = last.otherUntil = 0; // it was a scroll
});
addEventListener(
  "click",
  (click) => {
    if (!(slipped && click.detail)) return; // a key or a screen reader gives no detail
    click.preventDefault();
    click.stopPropagation();
  },
  true,
);
