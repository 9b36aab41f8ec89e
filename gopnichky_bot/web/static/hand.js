// The player's own cards, at the bottom of the screen.
/** @import { Move } from "./connection.js" */
/** @import { Frame } from "./frames.js" */
import { back, card } from "./cards.js";
import { $, button, element, label } from "./dom.js";
import { settle } from "./taps.js";

const ONE_ROW = 5;
let dealt = "";
let game = "";

/** @param {Frame} frame @param {(move: Move) => void} send */
export function showHand({ stage, tag, felt, seat, pick, blind, can }, send) {
  const own = stage === "play" && seat !== null ? felt.seats[seat] : null;
  const now = JSON.stringify([tag, own?.hand, felt.played, can.includes("start")]);
  // Built once a round, so that no button is replaced under a finger.
  if (now !== dealt) {
    dealt = now;
    if (game !== tag + stage) settle($("hand"));
    game = tag + stage;
    const lay = { do: "lay", tag, round: felt.played + 1 };
    if (own && blind) $("hand").replaceChildren(pile(() => send(lay)));
    else if (own) $("hand").replaceChildren(...rows(own, (card) => send({ ...lay, card })));
    else if (can.includes("start"))
      $("hand").replaceChildren(
        button("primary blind", () => send({ do: "start" }), label("start")),
      );
    else $("hand").replaceChildren();
  }
  for (const button of $("hand").querySelectorAll("button")) {
    button.disabled = !!own && !can.includes("lay");
    if (button.value) button.setAttribute("aria-pressed", String(Number(button.value) === pick));
  }
}

/** Gives the class to one card, or to the blind pile if that is 0. @param {string} name @param {number | null} rank */
export function markCard(name, rank) {
  for (const button of $("hand").querySelectorAll("button"))
    button.classList.toggle(name, Number(button.value) === rank);
}

export function holdHand() {
  for (const button of $("hand").querySelectorAll("button")) button.disabled = true;
}

/** @param {import("./frames.js").Seat} own @param {(card: number) => void} lay */
function rows({ hand, suit }, lay) {
  const split = hand.length > ONE_ROW ? Math.ceil(hand.length / 2) : hand.length;
  return [hand.slice(0, split), hand.slice(split)]
    .filter((row) => row.length)
    .map((row) => {
      const cards = row.map((rank, index) => {
        const button = card(rank, suit, "button");
        button.setAttribute("value", String(rank));
        button.style.setProperty("--from-middle", String(index - (row.length - 1) / 2));
        button.onclick = () => lay(rank);
        return button;
      });
      return element("div", "fan", ...cards);
    });
}

/** @param {() => void} lay */
function pile(lay) {
  const cards = element("span", "stack", back(), back(), back());
  cards.setAttribute("aria-hidden", "true");
  return button("primary blind", lay, cards, label("lay"));
}
