// Which screen is up: home or a table. It follows the person from one table to the next.
/** @import { Seated } from "./frames.js" */
import { $, label, supported, write } from "./dom.js";
import { ask, loadHome, showTables } from "./home.js";
import { closeSheet, say, sayOffline } from "./sheet.js";
import { connection, offerAnother, openTable, playing } from "./table.js";
import { client, firstToken, initData, showBackButton } from "./telegram.js";

const LOOK = 5000;
const LOOK_IN_PLAY = 30000;
const SETTLE = 400;

/** @type {"home" | "table" | "trouble"} */
let screen = "trouble";
/** The ids of the person's tables at the last look. @type {unknown[] | null} */
let known = null;
let homeIsStale = true;
let signedIn = !!initData;
let steps = 0;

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
  // The second half of a double tap would land on a card.
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE);
}

/** @param {string} token */
function toTable(token) {
  show("table");
  openTable(token, {
    toHome,
    playSolo,
    refuse,
    toTable,
    onFirstFrame: () => look(!known),
    onWanted: () => look(),
  });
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
 * So go to a table that the person has newly joined, or after a `raise`, to any of their tables.
 */
async function look(raise = false) {
  if (!signedIn) return;
  const began = steps;
  try {
    const whole = screen === "home" && (homeIsStale || raise);
    /** @type {Seated[]} */
    const tables = await (whole ? loadHome(toTable, playSolo) : ask("home/tables"));
    if (began !== steps) return;
    const ids = tables.map(({ id }) => id);
    const live = tables.filter(({ kind }) => kind !== "duel");
    const fresh = live.find((x) => known && !known.includes(x.id) && x.token !== connection.token);
    homeIsStale = !whole && (homeIsStale || String(known) !== String(ids));
    known = ids;
    // A game under way is never taken from under a finger: the other is offered instead.
    const goal =
      playing() && !raise ? null : (fresh ?? (raise && !playing() ? live[0] : null))?.token;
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
  client.addEventListener("back", () => closeSheet() || toHome());
  client.addEventListener("raise", () => look(true));
  addEventListener("focus", () => look());
  setInterval(() => client.visible && !playing() && look(), LOOK);
  // The socket tells of another game at once, unless another process has dealt it.
  setInterval(() => client.visible && playing() && look(), LOOK_IN_PLAY);
  if (firstToken) toTable(firstToken);
  else if (signedIn) {
    openTable(null);
    show("home");
    look(firstToken === ""); // a reload leaves the token empty
  } else refuse(label("no_link"));
}

if (supported) begin();
