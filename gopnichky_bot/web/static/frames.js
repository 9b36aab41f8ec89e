// What the server sends, as gopnichky_bot/views/page writes it. Only the type checker loads this.

/** @typedef {"spades" | "clubs" | "hearts" | "diamonds"} Suit */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {Suit} suit
 * @property {number | null} score Null in the lobby.
 * @property {number[]} hand
 */

/**
 * @typedef {object} Round
 * @property {(number | null)[]} cards By seat.
 * @property {number[]} prizes The prizes left by ties, then this round's.
 * @property {number[]} leaders
 * @property {number | null} taker
 * @property {boolean} burned
 * @property {string} banner
 * @property {string} words
 */

/**
 * @typedef {object} Felt
 * @property {Seat[]} seats
 * @property {number} played
 * @property {number[]} stake
 * @property {string} worth
 * @property {number[]} left The prizes still face down, by rank.
 * @property {Round | null} last
 */

/**
 * @typedef {object} Result
 * @property {string} title
 * @property {{seat: number, place: number, score: string, rating: string, chips: string, won: boolean}[]} rows
 * @property {string} note
 * @property {string} price
 * @property {string | null} replay
 * @property {boolean} unseen Home lists the result until the page reports it seen.
 * @property {{words: string, rung: number | null} | null} solo A game with a bot, to offer next.
 * @property {string | null} [share] A solved puzzle's.
 * @property {boolean} interim A tournament goes on.
 */

/**
 * @typedef {object} Frame
 * @property {string} token
 * @property {string} tag
 * @property {string} commitment
 * @property {"lobby" | "play" | "over"} stage
 * @property {string} title
 * @property {string} subtitle
 * @property {string} prompt
 * @property {string} notice
 * @property {string[]} standings A tournament's standings so far.
 * @property {{hint?: string, resign?: string, call_off?: string}} warnings
 * @property {boolean} unhurried
 * @property {boolean} blind
 * @property {Felt} felt
 * @property {boolean[]} away
 * @property {number[]} waiting
 * @property {number[]} placed
 * @property {number | null} seat The viewer's own.
 * @property {number | null} pick
 * @property {string[]} can
 * @property {{until: number, seconds: number} | null} clock
 * @property {Result | null} result
 * @property {{name: string, moves: number}} [puzzle]
 */

/**
 * @typedef {object} Proof
 * @property {string} key
 * @property {string} commitment
 * @property {string} words
 * @property {boolean} blind
 * @property {boolean} secondTieBurns The rule that the game was dealt under.
 * @property {number} ace
 * @property {[number, number][]} laidFor The round and seat of each card laid for an absent person.
 */

/**
 * @typedef {object} Record
 * @property {string} title
 * @property {string} subtitle
 * @property {string} opening
 * @property {string} ending
 * @property {string} words The players' words, by name.
 * @property {Felt[]} felts After the deal, and after each round.
 * @property {number[][]} chances
 * @property {string[]} findings
 * @property {number[]} missed The seats that may try an ending again.
 * @property {Proof} proof
 */

/** @typedef {{token: string, id?: string, kind?: "group" | "solo" | "duel" | "rematch", title: string, about: string, turn: string, due: boolean}} Seated A tournament's games share an `id`. */
/** @typedef {{title: string, about: string, invitation: string, link: string | null}} Group */
/** @typedef {{title: string, about: string, seat: number, replay: string | null}} Game */
/** @typedef {{id: string, address: string, share: string, about: string}} FriendLink */
/** @typedef {{rung: number, name: string, mark: string, open: boolean, next: boolean}} Rung */

/**
 * @typedef {object} Home
 * @property {Seated[]} tables
 * @property {Seated[]} unseen
 * @property {FriendLink[]} links
 * @property {string[]} intro
 * @property {{caption: string, about: string, rungs: Rung[]}} ladder
 * @property {string} puzzle
 * @property {string[]} progress
 * @property {boolean} progress_is_behind
 * @property {Group[]} groups One page of groups.
 * @property {boolean} more
 * @property {string} add
 * @property {Game[]} games
 */

export {};
