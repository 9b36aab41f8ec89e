// The deal, worked out again from its key as docs/fairness.md describes. The only rules in the page.
/** @import { Record } from "./frames.js" */

/** @typedef {{check: string, round?: number, name?: string}} Finding `round` is set for a mismatch. */

const utf8 = new TextEncoder();

/** @param {string} key */
export async function commitmentOf(key) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", utf8.encode(key)));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Top card first. @param {string} key @param {string} name @param {string} words */
export async function shuffled(key, name, words) {
  const hmac = { name: "HMAC", hash: "SHA-256" };
  const secret = await crypto.subtle.importKey("raw", utf8.encode(key), hmac, false, ["sign"]);
  const cards = Array.from({ length: 13 }, (_, index) => index + 1);
  for (let size = 13, block = 0; size > 1; block++) {
    const signed = await crypto.subtle.sign(
      "HMAC",
      secret,
      utf8.encode(`${name}|${block}|${words}`),
    );
    for (const byte of new Uint8Array(signed)) {
      if (size === 1 || byte >= 256 - (256 % size)) continue;
      [cards[size - 1], cards[byte % size]] = [cards[byte % size], cards[size - 1]];
      size--;
    }
  }
  return cards;
}

/** Checks the very cards and scores that the page shows. @param {Record} record @returns {Promise<Finding[]>} */
export async function check({ proof, felts }) {
  const { key, words, blind, secondTieBurns, ace, laidFor } = proof;
  const { seats } = felts[0];
  const prizes = await shuffled(key, "prizes", words);
  const piles = await Promise.all(seats.map((_, seat) => shuffled(key, String(seat + 1), words)));
  /** @type {Finding[]} */
  const found = ["commitment", "prizes", blind ? "blind" : "picks", "scores"].map((check) => ({
    check,
  }));
  const [sealed, prized, laid, scored] = found;
  if ((await commitmentOf(key)) !== proof.commitment) sealed.round = 0;

  const scores = seats.map(() => 0);
  let [playing, atStake] = [seats.map(() => true), 0];
  felts.forEach(({ last, seats: after }, round) => {
    if (!last) return;
    const prize = last.prizes[last.prizes.length - 1];
    if (prize !== prizes[round - 1]) prized.round ??= round;
    piles.forEach((pile, seat) => {
      const rank = last.cards[seat];
      const forced = blind || laidFor.some(([when, whose]) => when === round && whose === seat);
      const at = pile.indexOf(rank ?? 0);
      const sound = playing[seat] ? (forced ? at === 0 : at >= 0) : rank === null;
      if (!sound && !laid.round) Object.assign(laid, { round, name: seats[seat].name });
      if (at >= 0) pile.splice(at, 1);
    });
    const burns = secondTieBurns && !blind && atStake > 0;
    atStake += prize === 1 ? ace : prize;
    const highest = Math.max(...last.cards.map((rank) => rank ?? 0));
    playing = last.cards.map((rank) => rank === highest);
    const taken = playing.filter(Boolean).length === 1;
    if (taken) scores[playing.indexOf(true)] += atStake;
    if (taken || burns) [playing, atStake] = [seats.map(() => true), 0];
    if (after.some(({ score }, seat) => score !== scores[seat])) scored.round ??= round;
  });
  return found;
}
