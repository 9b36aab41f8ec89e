// A person's tables, opponents, groups and games.
/** @import { FriendLink, Group, Home, Game, Seated } from "./frames.js" */
import { $, addressOf, button, element, label, write } from "./dom.js";
import { closeSheet, openSheet, say, showReview } from "./sheet.js";
import { askToWrite, initData, openOutside } from "./telegram.js";

/** @type {Seated[]} */
let unseen = [];
let tablesShown = "";

/** Throws the HTTP status if the request fails. @param {string} path */
export async function ask(path, method = "GET") {
  const reply = await fetch(addressOf(path), { method, headers: { "X-Launch-Data": initData } });
  if (!reply.ok) throw reply.status;
  return reply.json();
}

/** Returns the person's tables. @param {(token: string) => void} go @param {(rung: number | null) => void} play */
export async function loadHome(go, play) {
  /** @type {Home} */
  const home = await ask("home");
  const { ladder, intro, games } = home;
  unseen = home.unseen;
  showTables(home.tables, go);
  $("intro").hidden = !intro.length;
  $("lessons").replaceChildren(...intro.map((line) => element("li", "", line)));
  write($("caption"), ladder.caption);
  write($("climb"), ladder.about);
  $("play").onclick = () => play(null);
  $("rungs").replaceChildren(
    ...ladder.rungs.map(({ rung, name, mark, open, next }) => {
      const node = button(next ? "next" : "", () => play(rung), name, element("small", "", mark));
      return Object.assign(node, { disabled: !open });
    }),
  );
  write($("puzzle-state"), home.puzzle);
  showProgress(home);
  if (home.progress_is_behind) ask("home/progress", "POST").then(showProgress, () => {});
  $("links").replaceChildren(...home.links.map(linkRow));
  $("groups").replaceChildren();
  addGroups(home, 0);
  $("add").setAttribute("href", home.add);
  $("past").hidden = !games.length;
  $("games").replaceChildren(...games.map(gameRow));
  $("home").className = "loaded";
  return home.tables;
}

/** @param {{progress?: string[]}} answer */
function showProgress({ progress }) {
  if (!progress) return; // refused: what is shown is only a little behind
  $("growth").hidden = !progress.length;
  write($("progress"), progress.join("\n"));
}

/** @param {Seated[]} tables @param {(token: string) => void} go */
export function showTables(tables, go) {
  const all = [...tables, ...unseen];
  const now = JSON.stringify(all);
  if (now === tablesShown) return; // so that no button is replaced under a finger
  tablesShown = now;
  const rows = all.map(({ token, title, about, turn, due }, index) => {
    const words = label(index < tables.length ? "to_table" : "to_result");
    const state = element("p", due ? "due" : "state", turn);
    return row(
      title,
      about,
      state,
      button("primary", () => go(token), words),
    );
  });
  $("tables").replaceChildren(...rows);
}

/** @param {Home} home @param {number} page */
function addGroups({ groups, more }, page) {
  $("groups").append(...groups.map(groupRow));
  $("more").hidden = !more;
  $("more").onclick = async () => {
    $("more").hidden = true;
    try {
      addGroups(await ask(`home?page=${page + 1}`), page + 1);
    } catch {
      $("more").hidden = false;
      say(label("not_answered"));
    }
  };
}

/** @param {FriendLink} made */
function linkRow(made) {
  const open = button("", () => showLink(made), label("friend_link"));
  return Object.assign(element("li", "", open), { id: `link-${made.id}` });
}

/** @param {FriendLink} made */
function showLink({ id, address, share, about }) {
  const withdraw = async () => {
    closeSheet();
    if (await post(`home/link/withdraw?link=${id}`)) $(`link-${id}`)?.remove();
  };
  openSheet(
    label("friend_link"),
    element("p", "promise", about, element("code", "", address)),
    element(
      "div",
      "buttons",
      button("", withdraw, label("withdraw_link")),
      link(share, "share_link"),
    ),
  );
}

async function makeLink() {
  /** @type {FriendLink | undefined} */
  const made = (await post("home/link"))?.link;
  if (!made) return;
  if (!$(`link-${made.id}`)) $("links").append(linkRow(made));
  showLink(made);
  askToWrite();
}

/** Says any words of the answer, and returns it. @param {string} path */
export async function post(path) {
  const answer = await ask(path, "POST").catch(() => null);
  const words = answer ? answer.words : label("not_answered");
  if (words) say(words);
  return answer;
}

/** @param {Group} group */
const groupRow = ({ title, about, invitation, link: address }) =>
  row(title, about, element("p", "due", invitation), address ? link(address, "to_group") : "");

/** @param {Game} game */
function gameRow({ title, about, seat, replay }) {
  if (!replay) return row(title, about, "");
  const review = button("", () => showReview(replay, seat), label("review"));
  return row(title, about, "", review, link(addressOf(`replay/${replay}`), "replay"));
}

/** @param {string} title @param {string} about @param {Node | string} state @param {...(Node | string)} actions */
const row = (title, about, state, ...actions) =>
  element(
    "li",
    "",
    element("div", "", element("bdi", "", title), element("p", "", about), state),
    element("div", "actions", ...actions),
  );

/** @param {string} href @param {string} words */
const link = (href, words) =>
  Object.assign(element("a", "button", label(words)), {
    href,
    target: "_blank",
    rel: "noopener",
    onclick: openOutside,
  });

$("add").onclick = openOutside;
$("friend").onclick = makeLink;
