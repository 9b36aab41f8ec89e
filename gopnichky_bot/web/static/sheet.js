// Overlays for any screen: a sheet and a toast.
import { chart, fetchRecord, findings } from "./chances.js";
import { $, addressOf, element, label, write } from "./dom.js";

/** @type {Element | null} */
let opener = null;
let toastTimer = 0;
let persistent = "";

/** @param {string} title @param {...Node} body */
export function openSheet(title, ...body) {
  if ($("shade").hidden) opener = document.activeElement;
  write($("sheet-title"), title);
  $("sheet-body").replaceChildren(...body);
  $("sure").hidden = true;
  $("shade").hidden = false;
  $("sheet-title").focus();
}

/** Returns whether a sheet was open. */
export function closeSheet() {
  if ($("shade").hidden) return false;
  $("shade").hidden = true;
  if (opener instanceof HTMLElement) opener.focus();
  return true;
}

/** @param {string} question @param {string} warning @param {string} yes @param {() => void} act */
export function askFirst(question, warning, yes, act) {
  openSheet(label(question), element("p", "", warning));
  offer(yes, act);
}

/** Gives the open sheet its main button. @param {string} yes @param {() => void} act */
function offer(yes, act) {
  write($("sure"), label(yes));
  $("sure").hidden = false;
  $("sure").onclick = () => closeSheet() && act();
}

/** Fires `ending`, with a replay's token, for someone who wants to try a missed win again. */
export const reviews = new EventTarget();

/** @param {string} replay @param {number | null} seat The viewer's. */
export async function showReview(replay, seat) {
  const waiting = element("p", "", label("reviewing"));
  openSheet(label("chances"), waiting);
  try {
    const record = await fetchRecord(addressOf(`replay/${replay}`));
    const drawn = record.chances.length ? [chart(record, record.chances.length - 1)] : [];
    const again = () => reviews.dispatchEvent(new CustomEvent("ending", { detail: replay }));
    if (waiting.isConnected && record.missed.includes(seat ?? -1)) offer("again", again);
    waiting.replaceWith(...drawn, element("div", "findings", ...findings(record)));
  } catch (error) {
    write(waiting, /** @type {Error} */ (error).message);
  }
}

/** @param {string} words */
export function say(words) {
  write($("toast"), words);
  clearLater(2500 + 40 * words.length);
}

/** Shows the words until called with "". @param {string} words */
export function sayOffline(words) {
  if (words === persistent) return;
  persistent = words;
  clearLater(words ? 1200 : 0); // a brief disconnection shows nothing
}

/** @param {number} milliseconds */
function clearLater(milliseconds) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => write($("toast"), persistent), milliseconds);
}

$("back").onclick = closeSheet;
$("shade").onclick = ({ target }) => target === $("shade") && closeSheet();
addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
addEventListener("focusin", () => {
  if (!($("shade").hidden || $("sheet").contains(document.activeElement))) $("back").focus();
});
