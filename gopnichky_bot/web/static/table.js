// The table's screen. It knows no rules: it shows each frame, and acts out the step between two.
/** @import { Move } from "./connection.js" */
/** @import { Frame, Seated } from "./frames.js" */

import { Connection } from "./connection.js";
import { $, label, pause, write } from "./dom.js";
import { measure, Table } from "./felt.js";
import { holdHand, markCard, showHand } from "./hand.js";
import { showHands, showResult, showStandings } from "./result.js";
import { askFirst, closeSheet, say, sayOffline } from "./sheet.js";
import { askToWrite, buzz, initData } from "./telegram.js";

const LAST_WORD = 3;
const URGENT = 5;
const TIME_TO_MOVE = 8;
const STILL_HERE = 60000;

/**
 * @typedef {object} Exits
 * @property {() => void} toHome
 * @property {(rung: number | null) => void} playSolo
 * @property {(why: string) => void} refuse
 * @property {() => void} onFirstFrame
 * @property {() => void} onWanted
 * @property {(token: string) => void} toTable
 * @property {(move: Record<string, unknown>) => Promise<void>} playPuzzle
 */

let table = new Table($("felt"));
/** @type {Frame[]} */
let queue = [];
/** @type {Frame | null} */
let shown = null;
/** @type {Frame | null} */
let newest = null;
/** @type {Exits | undefined} */
let exits;
let spokeFor = 0;
/** @type {Seated[]} */
let ownGames = [];
/** The hint, which stands for the round that it was given in. */
let hint = { round: "", words: "", card: 0 };

export const connection = new Connection({
  onFrame,
  onWords(words, card) {
    if (!(card && shown)) return say(words);
    hint = { round: roundOf(shown), words, card };
    showMarks();
  },
  onStatus: (up) => sayOffline(up ? "" : label("offline")),
  onRefused: (why) => exits?.refuse(why),
  onWanted: () => exits?.onWanted(),
});

/** @param {Frame} frame */
const roundOf = ({ tag, felt }) => `${tag}:${felt.played}`;

/** Whether a table is up that has yet to end. */
export const playing = () => !!connection.token && newest?.stage !== "over";

/** With no token, only leaves the open table. @param {string | null} token @param {Exits} [ways] */
export function openTable(token, ways) {
  [table, queue, shown, newest, exits] = [new Table($("felt")), [], null, null, ways];
  for (const id of ["felt", "story", "notice", "advice"]) $(id).replaceChildren();
  write($("prompt"), label("connecting"));
  $("table").className = "empty";
  $("tray").hidden = false;
  $("result").hidden = $("clock").hidden = $("elsewhere").hidden = true;
  ownGames = [];
  remember(token ?? "");
  connection.open(token);
}

/** Offers another of the person's games, if it is more urgent than this one. @param {Seated[]} [games] */
export function offerAnother(games = ownGames) {
  ownGames = games;
  const due = !!shown && shown.seat !== null && shown.waiting.includes(shown.seat);
  const idle = !!shown && (!!shown.result || (shown.unhurried && !due));
  const other = games.find(
    ({ token, kind, due }) =>
      token !== connection.token &&
      (kind === "group" || kind === "rematch" || (kind === "duel" && due && idle)),
  );
  if (other && $("elsewhere").hidden && other.kind === "group") buzz("warning");
  $("elsewhere").hidden = !other;
  if (!other) return;
  const calm = other.kind === "rematch" ? "rematch_elsewhere" : "dealt_elsewhere";
  write($("elsewhere"), label(other.due ? "elsewhere" : calm, { title: other.title }));
  $("elsewhere").onclick = () => exits?.toTable(other.token);
}

/** Lets a reload find the current table. @param {string} token */
const remember = (token) => history.replaceState(null, "", `?table=${token}${location.hash}`);

/** @param {Move} move */
async function send(move) {
  buzz("light");
  if (shown?.puzzle) return sendToPuzzle({ ...shown.puzzle, do: move.do, card: move.card ?? 0 });
  const answered = connection.send({ tag: shown?.tag, ...move });
  if (move.do === "lay" && !connection.up) say(label(move.card ? "card_waits" : "top_card_waits"));
  showMarks();
  await answered;
  showMarks();
}

/** @param {{do: string, card: number}} move */
async function sendToPuzzle(move) {
  markCard("sending", move.card || null);
  await exits?.playPuzzle(move);
  markCard("sending", null);
}

/** Marks the advised card, and one that is on its way to the bot. */
function showMarks() {
  if (!shown) return;
  const advice = hint.round === roundOf(shown) ? hint : null;
  const { laying } = connection;
  write($("advice"), advice?.words ?? "");
  markCard("advised", advice?.card ?? null);
  markCard("sending", laying?.round === shown.felt.played + 1 ? (laying.card ?? 0) : null);
}

/** @param {Frame} frame */
export async function onFrame(frame) {
  const [before, mine] = [newest, queue];
  newest = frame;
  if (before?.token !== frame.token) remember(frame.token);
  if (!(before || frame.puzzle)) exits?.onFirstFrame();
  if (mine.push(frame) > 1) return;
  for (; mine.length && mine === queue; mine.shift()) {
    await actOut(mine[0]).catch(console.error);
    if (mine === queue) draw(mine[0]);
  }
}

/** Animates the step from the shown frame to this one. @param {Frame} frame */
async function actOut(frame) {
  const { felt, result } = frame;
  const [same, acting] = [shown?.tag === frame.tag, table];
  if (!same && shown?.result?.interim) await readStandings(frame);
  if (shown && (!same || shown.felt.played !== felt.played) && !shown.result) closeSheet();
  if (!(same && felt.last && shown?.felt.played === felt.played - 1)) return;
  const { last } = felt;
  const behind = newest?.tag === frame.tag && newest.felt.played > felt.played;
  holdHand();
  for (const id of ["prompt", "notice", "advice"]) write($(id), "");
  await acting.reveal(felt, last, behind ? 0.4 : 1, () => {
    if (acting === table) write($("story"), last.words);
    buzz(last.taker === null ? "warning" : last.taker === frame.seat ? "success" : "medium");
  });
  const winners = result && !result.interim ? result.rows.filter(({ won }) => won) : [];
  if (!winners.length || acting !== table) return;
  table.showTurn(frame);
  if (winners.some(({ seat }) => seat === frame.seat)) buzz("success");
  await table.celebrate(
    winners.map(({ seat }) => seat),
    !!winners[0].chips,
  );
}

/** The standings stay until a tap, or until the next game cannot wait. @param {Frame} next */
async function readStandings(next) {
  let read = false;
  $("onward").onclick = () => {
    read = true;
  };
  while (!read && newest?.tag === next.tag && !newest.felt.played) {
    if (newest.clock && newest.clock.until - connection.now < TIME_TO_MOVE) break;
    await pause(100);
  }
  closeSheet();
}

/** @param {Frame} frame */
function draw(frame) {
  const { can, result, seat } = frame;
  if (shown && shown.tag !== frame.tag) closeSheet();
  if (result?.unseen && !shown?.result) connection.send({ do: "seen" });
  const justPlayed = !!shown && !shown.result;
  shown = frame;
  write($("title"), frame.title);
  write($("subtitle"), frame.subtitle);
  write($("story"), frame.felt.last?.words ?? "");
  write($("notice"), frame.notice);
  write($("prompt"), frame.prompt);
  $("table").className = frame.puzzle ? "puzzle" : "";
  $("tray").classList.toggle("due", seat !== null && frame.waiting.includes(seat));
  $("tray").hidden = !!result;
  $("up").hidden = !!result || !initData;
  $("felt").classList.toggle("over", !!result?.rows.length && !result.interim);
  table.showTurn(frame);
  showHand(frame, send);
  showMarks();
  $("hands").hidden = frame.stage !== "play" || !!frame.puzzle;
  $("standings").hidden = !frame.standings.length;
  for (const id of ["hint", "autoplay", "resign", "call_off", "claim", "leave"])
    $(id).hidden = !can.includes(id);
  offerAnother();
  if (frame.unhurried && frame.pick) askToWrite(); // or the bot could not call them back
  $("autoplay").setAttribute("aria-pressed", String(seat !== null && frame.away[seat]));
  if (result) {
    showResult(frame, result, justPlayed);
    for (const row of result.rows) table.places[row.seat].root.classList.toggle("leads", row.won);
  } else $("result").hidden = true;
}

function tick() {
  const clock = newest?.clock;
  $("clock").hidden = !clock;
  if (!(newest && clock)) return;
  const left = Math.max(0, Math.min(clock.seconds, clock.until - connection.now));
  const due = newest.seat !== null && newest.waiting.includes(newest.seat);
  const seconds = Math.ceil(left);
  write($("clock"), seconds < 100 ? String(seconds) : `${Math.ceil(seconds / 60)}′`);
  $("clock").style.setProperty("--left", String(left / clock.seconds));
  $("clock").classList.toggle("urgent", due && left <= URGENT);
  // Without "still", the bot takes a missed turn for a lost page, and hands it to the chat.
  if (due && clock.until - connection.now <= LAST_WORD && spokeFor !== clock.until) {
    spokeFor = clock.until;
    connection.say({ do: "still" });
    buzz("warning");
  }
}

/** @param {"hint" | "resign" | "call_off"} move */
function warnAndSend(move) {
  const warning = newest?.warnings[move];
  if (warning) askFirst(`ask_${move}`, warning, `do_${move}`, () => send({ do: move }));
  else send({ do: move });
}

$("autoplay").onclick = () =>
  send({ do: $("autoplay").getAttribute("aria-pressed") === "true" ? "back" : "away" });
$("hint").onclick = () => warnAndSend("hint");
$("resign").onclick = () => warnAndSend("resign");
$("call_off").onclick = () => warnAndSend("call_off");
$("leave").onclick = async () => {
  await send({ do: "leave" });
  if (newest?.stage !== "play") exits?.toHome(); // unless the cards were dealt first
};
for (const id of ["rematch", "series", "withdraw", "claim", "again", "another"])
  $(id).onclick = () => send({ do: id });
$("solo").onclick = () => exits?.playSolo(shown?.result?.solo?.rung ?? null);
$("hands").onclick = () => shown && showHands(shown);
$("standings").onclick = () => shown && showStandings(shown);
measure($("felt"));
setInterval(tick, 200);
// Someone who is looking at their duel is not called to it in the chat.
setInterval(() => newest?.unhurried && playing() && connection.say({ do: "still" }), STILL_HERE);
