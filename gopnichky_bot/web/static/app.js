// Which screen is up: home or a table. It follows the person from one table to the next.
/** @import { Seated } from "./frames.js" */
import { $, label, supported, write } from "./dom.js";
import { ask, loadHome, post, showTables } from "./home.js";
import { closeSheet, reviews, say, sayOffline } from "./sheet.js";
import { connection, offerAnother, onFrame, openTable, playing } from "./table.js";
import { client, firstToken, initData, showBackButton } from "./telegram.js";

const ANY = ["group", "solo"];
const LOOK = 5000;
const LOOK_IN_PLAY = 30000;

/** @type {"home" | "table" | "trouble"} */
let screen = "trouble";
/** The ids of the person's tables at the last look. @type {unknown[] | null} */
let known = null;
let homeIsStale = true;
let signedIn = !!initData;
let steps = 0;
const exits = {
  toHome,
  playSolo,
  playPuzzle,
  refuse,
  toTable,
  onFirstFrame: () => look(known ? [] : ["group"]),
  onWanted: () => look(),
};

/** @param {typeof screen} next */
function show(next) {
  screen = next;
  steps++;
  closeSheet();
  sayOffline("");
  for (const id of ["home", "table", "trouble"]) $(id).hidden = id !== next;
  write($("title"), label("game"));
  write($("subtitle"), "");
  $("up").hidden = next !== "table" || !signedIn;
  showBackButton(next !== "home" && signedIn);
  document.body.classList.toggle("at-table", next === "table");
}

/** @param {string} token */
function toTable(token) {
  show("table");
  openTable(token, exits);
}

/** Opens a puzzle, or makes a move in one. @param {Record<string, unknown>} move */
async function playPuzzle(move) {
  const began = steps;
  const query = Object.entries(move).map(([name, value]) => `${name}=${value}`);
  /** @type {import("./frames.js").Frame[] | undefined} */
  const frames = (await post(`home/puzzle?${query.join("&")}`))?.frames;
  if (!frames || began !== steps) return;
  if (move.do !== "lay") {
    show("table");
    openTable(null, exits);
  }
  for (const frame of move.do === "lay" ? frames : frames.slice(-1)) onFrame(frame);
}

function toHome() {
  openTable(null);
  show("home");
  homeIsStale = true;
  known = null; // or a table just left would count as new
  return look();
}

/** @param {string} why */
function refuse(why) {
  signedIn &&= why !== label("not_signed_in");
  openTable(null);
  show("trouble");
  write($("why"), why);
  $("escape").hidden = !signedIn;
}

/** @param {number | null} rung */
async function playSolo(rung) {
  try {
    const { token, words } = await ask(`home/play${rung ? `?rung=${rung}` : ""}`, "POST");
    if (!token) say(words);
    else if (token !== connection.token) toTable(token);
  } catch (error) {
    if (error === 403) refuse(label("not_signed_in"));
    else say(label("not_answered"));
  }
}

/**
 * Telegram raises a window that is already open and drops the new link, often without a word.
 * So go to a table that the person has newly joined, or to any of theirs of the `wanted` kinds.
 * @param {unknown[]} [wanted]
 */
async function look(wanted = []) {
  if (!signedIn) return;
  const [began, raise] = [steps, wanted.length > 0];
  try {
    const whole = screen === "home" && (homeIsStale || raise);
    /** @type {Seated[]} */
    const tables = await (whole ? loadHome(toTable, playSolo) : ask("home/tables"));
    if (began !== steps) return;
    const ids = tables.map(({ id }) => id);
    const live = tables.filter(({ kind }) => kind === "group" || kind === "solo");
    const fresh = live.find((x) => known && !known.includes(x.id) && x.token !== connection.token);
    homeIsStale = !whole && (homeIsStale || String(known) !== String(ids));
    known = ids;
    // A game under way is never taken from under a finger: the other is offered instead.
    const any = playing() ? null : live.find(({ kind }) => wanted.includes(kind));
    const goal = playing() && !raise ? null : (fresh ?? any)?.token;
    if (goal && goal !== connection.token) return toTable(goal);
    if (screen !== "home") return offerAnother(tables);
    sayOffline("");
    showTables(tables, toTable);
    if (homeIsStale) await look();
  } catch (error) {
    if (began !== steps || screen === "table") return;
    if (error === 403) refuse(label("not_signed_in"));
    else sayOffline(label("reconnecting"));
  }
}

function begin() {
  $("up").onclick = $("escape").onclick = $("homeward").onclick = toHome;
  $("puzzle").onclick = () => playPuzzle({ do: "daily" });
  reviews.addEventListener("ending", (asked) =>
    playPuzzle({ do: "ending", replay: /** @type {CustomEvent} */ (asked).detail }),
  );
  client.addEventListener("back", () => closeSheet() || toHome());
  client.addEventListener("raise", () => look(ANY));
  addEventListener("focus", () => look());
  setInterval(() => client.visible && !playing() && look(), LOOK);
  // The socket tells of another game at once, unless another process has dealt it.
  setInterval(() => client.visible && playing() && look(), LOOK_IN_PLAY);
  if (firstToken) toTable(firstToken);
  else if (signedIn) {
    openTable(null);
    show("home");
    look(firstToken === "" ? ANY : []); // a reload leaves the token empty
  } else refuse(label("no_link"));
}

if (supported) begin();
