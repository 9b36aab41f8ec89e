// The WebSocket. It reconnects by itself, and resends unanswered moves.
/** @import { Frame } from "./frames.js" */
import { addressOf, label } from "./dom.js";
import { client, initData } from "./telegram.js";

const PING = 5000;
const DEAD = 8500;
const MOVE_LIFE = 15000;

/**
 * @typedef {object} Listener
 * @property {(frame: Frame) => void} onFrame
 * @property {(words: string, card?: number | null) => void} onWords A hint names its card.
 * @property {(up: boolean) => void} onStatus
 * @property {() => void} onWanted Another of the person's games may need them.
 * @property {(why: string) => void} onRefused
 */

/** @typedef {{do: string, tag?: string, round?: number, card?: number}} Move */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, {made: Move, madeAt: number, sent: boolean, done: () => void}>} */
  #unanswered = new Map();
  #heardAt = 0;
  #pingedAt = 0;
  #retryAt = 0;
  #failures = 0;
  #ahead = 0;
  #follows = false;
  /** The open table's token. @type {string | null} */
  token = null;

  /** @param {Listener} listener */
  constructor(listener) {
    this.listener = listener;
    const wake = () => {
      this.#retryAt = 0;
      this.#mind();
    };
    client.addEventListener("visibility", wake);
    addEventListener("online", wake);
    addEventListener("offline", () => this.#lose());
    addEventListener("pagehide", () => this.#hangUp());
    setInterval(() => this.#mind(), 250);
  }

  /** With no token, only disconnects. @param {string | null} token */
  open(token) {
    this.#hangUp();
    this.#unanswered.clear();
    this.token = token;
    this.#follows = false;
    this.#retryAt = this.#failures = 0;
    this.#mind();
  }

  /** The server's time, in seconds. */
  get now() {
    return Date.now() / 1000 + this.#ahead;
  }

  get up() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** The card's move that has yet to be answered, if any. */
  get laying() {
    return [...this.#unanswered.values()].find(({ made }) => made.do === "lay")?.made;
  }

  /** Resolves once the move is answered. @param {Move} move @returns {Promise<void>} */
  send(move) {
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
    for (const [old, earlier] of this.#unanswered)
      if (move.do === "lay" && earlier.made.do === "lay") this.#unanswered.delete(old);
    this.say({ ...move, id });
    this.#pingedAt = Date.now(); // the move's answer serves as a ping's
    return new Promise((done) =>
      this.#unanswered.set(id, { made: move, madeAt: Date.now(), sent: this.up, done }),
    );
  }

  /** Sends once, if connected. @param {object} message */
  say(message) {
    if (this.up) this.#socket?.send(JSON.stringify(message));
  }

  #mind() {
    const now = Date.now();
    // A card names its round, so it is safe to send however late.
    for (const [id, { made, madeAt, sent }] of this.#unanswered) {
      if (made.do !== "lay" && now - madeAt > MOVE_LIFE && this.#unanswered.delete(id))
        this.listener.onWords(label(sent ? "no_answer" : "not_sent"));
    }
    // A hidden page disconnects, so that the chat takes over at once.
    if (!client.visible || !this.token) this.#hangUp();
    else if (!this.#socket) now >= this.#retryAt && this.#dial();
    else if (now - this.#heardAt > DEAD) this.#lose();
    else if (now - this.#pingedAt > PING) {
      this.#pingedAt = now;
      this.#failures = 0; // not sooner, or a socket that drops at once would never back off
      this.say({ do: "ping" });
    }
  }

  #dial() {
    const socket = new WebSocket(addressOf("socket").replace(/^http/, "ws"));
    this.#socket = socket;
    this.#heardAt = this.#pingedAt = Date.now();
    socket.onopen = () => {
      this.say({ token: this.token, init_data: initData, follows: this.#follows });
      for (const [id, waiting] of this.#unanswered) {
        this.say({ ...waiting.made, id });
        waiting.sent = true;
      }
    };
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = () => this.#lose();
  }

  /** @param {{now?: number, frame?: Frame, answer?: string, words?: string, card?: number | null, refused?: string, look?: boolean}} said */
  #hear({ now, frame, answer, words, card, refused, look }) {
    this.#heardAt = Date.now();
    if (now) this.#ahead = now - Date.now() / 1000;
    if (answer) {
      this.#unanswered.get(answer)?.done();
      this.#unanswered.delete(answer);
    }
    if (words) this.listener.onWords(words, card);
    if (frame) {
      this.token = frame.token;
      this.#follows ||= frame.stage !== "over";
      this.listener.onStatus(true);
      this.listener.onFrame(frame);
    }
    if (look) this.listener.onWanted();
    if (refused) this.listener.onRefused(refused);
  }

  #lose() {
    if (!this.token) return;
    this.#hangUp();
    // Jitter, or every page would reconnect to a restarted bot in the same instant.
    this.#retryAt =
      Date.now() + Math.min(3000, 300 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.listener.onStatus(false);
  }

  #hangUp() {
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
    this.#socket = null;
  }
}
