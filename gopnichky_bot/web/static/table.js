// The table's page. It knows no rules: it shows each frame, and acts out the step between two.
/** @import { Frame } from "./frames.js" */
import { $, label, pause, write } from "./dom.js";
import { Table } from "./felt.js";
import { holdHand, showHand } from "./hand.js";
import { Line } from "./line.js";
import { closeSheet, showHands, showResult } from "./result.js";
import { buzz, firstToken } from "./telegram.js";

const LAST_WORD = 3;
const URGENT = 5;
const STANDINGS = 6000;

const table = new Table($("felt"));
/** @type {Frame[]} */
const queue = [];
/** @type {Frame | null} */
let shown = null;
/** @type {Frame | null} */
let newest = null;
let spokeFor = 0;
let toastTimer = 0;
let offline = false;

const line = firstToken ? new Line(firstToken, { onFrame, onWords, onLine, onRefused }) : null;
if (!line) onRefused(label("no_link"));

/** @param {object} move */
function send(move) {
  buzz("light");
  line?.send(move);
}

/** @param {Frame} frame */
async function onFrame(frame) {
  // So that a reload finds the table that a rematch has led to.
  if (newest?.token !== frame.token)
    history.replaceState(null, "", `?table=${frame.token}${location.hash}`);
  newest = frame;
  if (queue.push(frame) > 1) return;
  for (; queue.length; queue.shift()) await step(queue[0]).catch(reportError);
}

/** @param {Frame} frame */
async function step(frame) {
  const { felt, result } = frame;
  const same = shown?.tag === frame.tag;
  if (!same && shown?.result?.interim) {
    await Promise.race([
      pause(STANDINGS),
      new Promise((tapped) => $("onward").addEventListener("click", tapped, { once: true })),
    ]);
  }
  if (shown && (!same || shown.felt.played !== felt.played)) closeSheet();
  if (same && felt.last && shown?.felt.played === felt.played - 1) {
    const { last } = felt;
    const behind = newest?.tag === frame.tag && newest.felt.played > felt.played;
    holdHand();
    write($("prompt"), "");
    await table.reveal(felt, last, behind ? 0.4 : 1, () => {
      write($("story"), last.words);
      buzz(last.taker === null ? "warning" : last.taker === frame.seat ? "success" : "medium");
    });
    const winners = result && !result.interim ? result.rows.filter(({ won }) => won) : [];
    if (winners.length) {
      table.showTurn(frame);
      if (winners.some(({ seat }) => seat === frame.seat)) buzz("success");
      await table.celebrate(
        winners.map(({ seat }) => seat),
        !!winners[0].chips,
      );
    }
  }
  shown = frame;
  if (newest) draw(frame); // unless it has been turned away meanwhile
}

/** @param {Frame} frame */
function draw(frame) {
  const { can, result, seat } = frame;
  write($("title"), frame.title);
  write($("subtitle"), frame.subtitle);
  write($("story"), frame.felt.last?.words ?? "");
  write($("prompt"), frame.prompt);
  $("tray").classList.toggle("due", seat !== null && frame.waiting.includes(seat));
  $("tray").hidden = !!result;
  $("felt").classList.toggle("over", !!result?.rows.length && !result.interim);
  table.showTurn(frame);
  showHand(frame, send);
  $("hands").hidden = frame.stage !== "play";
  $("hint").hidden = !can.includes("hint");
  $("autoplay").hidden = !can.includes("autoplay");
  $("autoplay").setAttribute("aria-pressed", String(seat !== null && frame.away[seat]));
  if (result) {
    showResult(frame, result, onWords);
    for (const row of result.rows) table.places[row.seat].root.classList.toggle("leads", row.won);
  } else $("result").hidden = true;
}

function tick() {
  const clock = newest?.clock;
  $("clock").hidden = !clock;
  if (!(line && newest && clock)) return;
  const left = Math.max(0, Math.min(clock.seconds, clock.until - line.now));
  const due = newest.seat !== null && newest.waiting.includes(newest.seat);
  const seconds = Math.ceil(left);
  write($("clock"), seconds < 100 ? String(seconds) : `${Math.ceil(seconds / 60)}′`);
  $("clock").style.setProperty("--left", String(left / clock.seconds));
  $("clock").classList.toggle("urgent", due && left <= URGENT);
  // Without this word, the bot takes a missed turn for a lost page, and hands it to the chat.
  if (due && clock.until - line.now <= LAST_WORD && spokeFor !== clock.until) {
    spokeFor = clock.until;
    line.say({ do: "still" });
    buzz("warning");
  }
}

/** @param {string} words */
function onWords(words) {
  write($("toast"), words);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => write($("toast"), offline ? label("offline") : ""),
    2500 + 40 * words.length,
  );
}

/** @param {boolean} up */
function onLine(up) {
  if (offline !== up) return;
  offline = !up;
  clearTimeout(toastTimer);
  // A blink of the line is not worth a word.
  toastTimer = setTimeout(() => write($("toast"), offline ? label("offline") : ""), up ? 0 : 1200);
}

/** @param {string} why */
function onRefused(why) {
  newest = null;
  clearTimeout(toastTimer);
  write($("toast"), "");
  write($("prompt"), why);
  $("tray").hidden = false;
  $("tray").className = "refused";
  $("result").hidden = true;
}

$("autoplay").onclick = () =>
  send({
    do: $("autoplay").getAttribute("aria-pressed") === "true" ? "back" : "away",
    tag: shown?.tag,
  });
$("hint").onclick = () => send({ do: "hint", tag: shown?.tag });
$("rematch").onclick = () => send({ do: "rematch" });
$("hands").onclick = () => shown && showHands(shown);
setInterval(tick, 200);
