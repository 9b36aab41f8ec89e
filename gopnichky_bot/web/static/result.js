// What lies over the table: the result, its review, and everyone's cards.
/** @import { Frame, Result } from "./frames.js" */
import { ranks } from "./cards.js";
import { chart, fetchRecord, findings } from "./chances.js";
import { $, element, label, move, write } from "./dom.js";
import { openOutside } from "./telegram.js";

const sheet = /** @type {HTMLDialogElement} */ ($("sheet"));

/** @param {Frame} frame @param {Result} result @param {(words: string) => void} complain */
export function showResult({ felt, seat: own, can }, result, complain) {
  const rows = result.rows.map(({ seat, place, score, chips, won }) =>
    element(
      "li",
      `${won ? "won" : ""} ${seat === own ? "own" : ""}`,
      element("span", "place", String(place)),
      element("bdi", "", felt.seats[seat].name),
      element("span", "points", score),
      element("b", "", chips),
    ),
  );
  $("places").replaceChildren(...rows);
  write($("headline"), result.title);
  write($("note"), result.note);
  write($("price"), result.price);
  $("rematch").hidden = !can.includes("rematch");
  $("onward").hidden = !result.interim;
  $("review").hidden = $("replay").hidden = !result.replay;
  $("replay").setAttribute("href", `replay/${result.replay}`);
  $("review").onclick = () =>
    fetchRecord(`replay/${result.replay}`).then(
      (record) => {
        const drawn = record.chances.length ? [chart(record, record.chances.length - 1)] : [];
        open(label("chances"), ...drawn, element("div", "findings", ...findings(record)));
      },
      (error) => complain(error.message),
    );
  if ($("result").hidden) {
    $("result").hidden = false;
    $("headline").focus({ preventScroll: true });
    move($("result"), [{ translate: "0 100%" }, { translate: "0 0" }], 350);
  }
}

/** @param {Frame} frame */
export function showHands({ felt, commitment }) {
  /** @param {string} name @param {number[]} held */
  const row = (name, held) => element("div", "held", element("bdi", "", name), ranks(held));
  open(
    label("hands"),
    row(label("prizes_left"), felt.left),
    ...felt.seats.map((x) => row(x.name, x.hand)),
    element("p", "promise", label("promise"), element("code", "", commitment)),
  );
}

export const closeSheet = () => sheet.close();

/** @param {string} title @param {...Node} body */
function open(title, ...body) {
  write($("sheet-title"), title);
  $("sheet-body").replaceChildren(...body);
  if (!sheet.open) sheet.showModal();
}

$("back").onclick = closeSheet;
sheet.onclick = ({ target }) => target === sheet && closeSheet();
$("replay").onclick = openOutside;
