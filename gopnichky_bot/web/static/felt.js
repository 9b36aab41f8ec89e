/** @import { Felt, Frame, Round } from "./frames.js" */
import { back, card, RANKS, ranks, turnOver } from "./cards.js";
import { element, move, pause, towards, write } from "./dom.js";

// How many rivals sit on the left, opposite and on the right.
const SIDES = [
  [0, 0, 0],
  [0, 1, 0],
  [0, 2, 0],
  [1, 1, 1],
  [1, 2, 1],
  [1, 3, 1],
  [2, 2, 2],
  [2, 3, 2],
];
const CHIPS = 14;
const GROW = [{ transform: "scale(0)" }, { transform: "scale(1)" }];

/** Keeps `--x` and `--y` at a hundredth of the root's size, as Safari 15 has no container units. @param {HTMLElement} root */
export function measure(root) {
  new ResizeObserver(() => {
    root.style.setProperty("--x", `${root.clientWidth / 100}px`);
    root.style.setProperty("--y", `${root.clientHeight / 100}px`);
  }).observe(root);
}

/** @typedef {{root: HTMLElement, plate: HTMLElement, score: HTMLElement, spot: HTMLElement}} Place */

export class Table {
  /** @type {Place[]} */
  places = [];
  seating = "";
  deck = element("div", "deck");
  prizes = element("div", "prizes");
  worth = element("p", "worth");
  middle = element("div", "middle", element("div", "pile", this.deck, this.prizes), this.worth);

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
  }

  /** Shows the open round. @param {Frame} frame */
  showTurn({ felt, seat: own, pick, waiting, placed, away, stage }) {
    this.#seat(felt, own);
    this.#count(felt);
    this.#offer(felt.stake, felt.worth, felt.left.length);
    this.places.forEach(({ root, spot }, seat) => {
      const out = stage === "play" && !waiting.includes(seat) && !placed.includes(seat);
      this.#mark(root, {
        out,
        waiting: waiting.includes(seat),
        away: away[seat] && stage === "play",
      });
      if (placed.includes(seat)) this.#lay(seat);
      else spot.replaceChildren();
      spot.dataset.pick = seat === own && pick ? RANKS[pick] : "";
    });
  }

  /** Shows a round as it lay when its cards were turned over. @param {Felt} felt */
  showRound(felt) {
    const { last } = felt;
    this.#seat(felt, null);
    this.#count(felt);
    this.#offer(
      last?.prizes ?? [],
      last?.banner ?? "",
      felt.left.length + Math.min(1, felt.stake.length),
    );
    this.places.forEach(({ root, spot }, seat) => {
      const rank = last?.cards[seat];
      this.#mark(root, { out: !!last && !rank, leads: !!last?.leaders.includes(seat) });
      spot.replaceChildren(...(rank ? [back()] : []));
      if (rank) turnOver(spot.children[0], card(rank, felt.seats[seat].suit), 260);
    });
  }

  /** @param {Felt} felt @param {Round} last @param {number} pace @param {() => void} onTurned */
  async reveal(felt, last, pace, onTurned) {
    const laid = last.cards.flatMap((rank, seat) => (rank ? [{ rank, seat }] : []));
    for (const { root } of this.places) root.classList.remove("waiting");
    await Promise.all(laid.map(({ seat }) => this.#lay(seat, 200 * pace)));
    await Promise.all(
      laid.map(({ rank, seat }) => {
        const { spot } = this.places[seat];
        spot.dataset.pick = "";
        return turnOver(spot.children[0], card(rank, felt.seats[seat].suit), 340 * pace);
      }),
    );
    onTurned();
    for (const { seat } of laid) {
      this.places[seat].root.classList.add(last.leaders.includes(seat) ? "leads" : "beaten");
    }
    if (last.taker === null) await this.#tie(last, pace);
    else await this.#take(last, this.places[last.taker], pace);
    for (const { spot } of this.places) spot.replaceChildren();
  }

  /** @param {number[]} winners @param {boolean} staked */
  async celebrate(winners, staked) {
    for (const seat of winners) this.places[seat].root.classList.add("leads");
    const pieces = Array.from({ length: CHIPS }, () => element("i", staked ? "chip" : "chip star"));
    for (const [at, piece] of pieces.entries()) piece.style.setProperty("--level", String(at >> 1));
    const pot = element("div", "pot", ...pieces);
    this.middle.append(pot);
    await move(pot, GROW, 300);
    await pause(400);
    await Promise.all(
      pieces.reverse().map((piece, index) => {
        const transform = towards(piece, this.places[winners[index % winners.length]].plate);
        const steps = [{}, { transform, opacity: 1, offset: 0.85 }, { transform, opacity: 0 }];
        return move(piece, steps, 600, { delay: 55 * index, fill: "forwards" });
      }),
    );
    pot.remove();
  }

  /** @param {Round} last @param {Place} taker @param {number} pace */
  async #take(last, taker, pace) {
    await pause(950 * pace);
    const gain = element("span", "gain", last.banner);
    taker.plate.append(gain);
    move(gain, GROW, 300);
    pause(1300).then(() => gain.remove());
    write(this.worth, "");
    const cards = [
      ...this.prizes.children,
      ...this.places.flatMap(({ spot }) => [...spot.children]),
    ];
    await Promise.all(
      cards.map((node) => {
        const there = { transform: `${towards(node, taker.plate)} scale(.35)`, opacity: 0.2 };
        return move(node, [{}, there], 480 * pace, { easing: "ease-in", fill: "forwards" });
      }),
    );
    this.prizes.replaceChildren();
  }

  /** @param {Round} last @param {number} pace */
  async #tie(last, pace) {
    const banner = element("p", "banner", last.banner);
    this.worth.before(banner);
    move(banner, [{ transform: "scale(2.2)", opacity: 0 }, {}], 260);
    for (const seat of last.leaders) {
      const sway = [0, -9, 8, -5, 3, 0].map((degrees) => ({ transform: `rotate(${degrees}deg)` }));
      move(this.places[seat].spot, sway, 600);
    }
    await pause(1300 * pace);
    if (last.burned) {
      const ash = { filter: "sepia(1) brightness(.2)", transform: "translateY(-30px)", opacity: 0 };
      await move(this.prizes, [{}, { filter: "sepia(1) saturate(9)" }, ash], 900 * pace);
      this.prizes.replaceChildren();
    }
    banner.remove();
  }

  /** @param {number} seat */
  async #lay(seat, milliseconds = 240) {
    const { spot, plate } = this.places[seat];
    if (spot.children.length) return;
    const node = spot.appendChild(back());
    await move(
      node,
      [{ transform: `${towards(node, plate)} rotate(-25deg)`, opacity: 0 }, {}],
      milliseconds,
    );
  }

  /** @param {HTMLElement} root @param {Record<string, boolean>} states */
  #mark(root, states) {
    root.className = ["seat", ...Object.keys(states).filter((state) => states[state])].join(" ");
  }

  /** @param {Felt} felt @param {number | null} own */
  #seat({ seats }, own) {
    const seating = JSON.stringify([own, seats.map(({ name }) => name)]);
    if (seating === this.seating) return;
    this.seating = seating;
    this.places = seats.map(({ name }) => {
      const [score, spot] = [element("span", "score"), element("div", "spot")];
      const plate = element(
        "div",
        "plate",
        element("bdi", "name", name),
        score,
        element("div", "ranks"),
      );
      const letters = Math.max(...name.split(/[ -]/).map((word) => word.length));
      plate.style.setProperty("--letters", String(letters));
      return { root: element("div", "seat", plate, spot), plate, score, spot };
    });
    const [near, ...rivals] = seats.map(
      (_, step) => this.places[((own ?? 0) + step) % seats.length].root,
    );
    const [left, top, right] = SIDES[rivals.length].map((count) => rivals.splice(0, count));
    const sides = Object.entries({ top, left: left.reverse(), right, near: [near] });
    this.root.dataset.players = String(seats.length);
    this.root.classList.toggle("seated", own !== null);
    this.root.replaceChildren(
      element(
        "div",
        "cloth",
        this.middle,
        ...sides.map(([side, x]) => element("div", `side ${side}`, ...x)),
      ),
    );
  }

  /** @param {Felt} felt */
  #count({ seats }) {
    seats.forEach(({ score, hand }, seat) => {
      const place = this.places[seat];
      if (score && place.score.textContent !== String(score)) {
        move(place.score, [{ transform: "scale(1.6)" }, {}], 400);
      }
      write(place.score, String(score ?? ""));
      place.plate.children[2].replaceWith(score === null ? element("div", "") : ranks(hand));
    });
  }

  /** @param {number[]} prizes @param {string} worth @param {number} left */
  #offer(prizes, worth, left) {
    write(this.worth, worth);
    const narrow = this.places.length > 3; // someone sits at the sides
    const room = left && !(narrow && prizes.length > 1);
    this.deck.replaceChildren(...(room ? [back(), element("span", "", String(left))] : []));
    const same = this.prizes.dataset.ranks === prizes.join() && this.prizes.children.length;
    if (same) return;
    this.prizes.dataset.ranks = prizes.join();
    this.prizes.style.setProperty("--count", String(Math.min(prizes.length || 1, narrow ? 4 : 7)));
    this.prizes.replaceChildren(...prizes.map((rank) => card(rank, "diamonds")));
    const newest = this.prizes.lastElementChild;
    if (newest) move(newest, [{ transform: `${towards(newest, this.deck)} scale(0, 1)` }, {}], 300);
  }
}
