// A table's result, and the sheets of everyone's cards and of a tournament's standings.
/** @import { Frame, Result } from "./frames.js" */
import { ranks } from "./cards.js";
import { $, addressOf, element, label, move, write } from "./dom.js";
import { openSheet, showReview } from "./sheet.js";
import { settle } from "./taps.js";
import { initData, openOutside } from "./telegram.js";

const STILL_LAYING = 700;
const LEAST_FELT = [200, 290]; // in pixels: without and with rivals at the sides

/** @param {Frame} frame @param {Result} result @param {boolean} justPlayed */
export function showResult({ felt, seat: own, can }, result, justPlayed) {
  const { replay, solo, interim } = result;
  const rows = result.rows.map(({ seat, place, score, rating, chips, won }) =>
    element(
      "li",
      `${won ? "won" : ""} ${seat === own ? "own" : ""}`,
      element("span", "place", String(place)),
      element("bdi", "", felt.seats[seat].name),
      element("span", "points", score, element("small", "", rating)),
      element("b", "", chips),
    ),
  );
  $("places").replaceChildren(...rows);
  write($("headline"), result.title);
  write($("note"), result.note);
  write($("price"), result.price);
  write($("solo"), solo?.words ?? "");
  $("solo").hidden = !solo;
  write($("series-price"), result.price);
  for (const id of ["rematch", "series", "withdraw", "again", "another"])
    $(id).hidden = !can.includes(id);
  $("rematch").classList.toggle("primary", !solo);
  $("share").hidden = !result.share;
  $("share").setAttribute("href", result.share ?? "./");
  $("another").classList.toggle("primary", !can.includes("again"));
  $("onward").hidden = !interim;
  $("homeward").hidden = !initData;
  $("review").hidden = $("replay").hidden = !replay;
  $("replay").setAttribute("href", addressOf(`replay/${replay}`));
  $("review").onclick = () => replay && showReview(replay, own);
  const fresh = $("result").hidden;
  $("result").hidden = false;
  $("table").classList.remove("covered");
  const least = LEAST_FELT[Number(felt.seats.length > 3)];
  $("table").classList.toggle("covered", $("felt").clientHeight < least);
  if (fresh) {
    if (justPlayed) settle($("result"), STILL_LAYING);
    $("headline").focus({ preventScroll: true });
    move($("result"), [{ transform: "translateY(100%)" }, { transform: "none" }], 350);
  }
}

/** @param {Frame} frame */
export function showHands({ felt, commitment }) {
  /** @param {string} name @param {number[]} held */
  const row = (name, held) => element("div", "held", element("bdi", "", name), ranks(held));
  openSheet(
    label("hands"),
    row(label("prizes_left"), felt.left),
    ...felt.seats.map((x) => row(x.name, x.hand)),
    element("p", "promise", label("promise"), element("code", "", commitment)),
  );
}

/** @param {Frame} frame */
export function showStandings({ standings }) {
  const lines = standings.map((line) => element("p", "", line));
  openSheet(label("standings"), element("div", "findings", ...lines));
}

$("replay").onclick = $("share").onclick = openOutside;
