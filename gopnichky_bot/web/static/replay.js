// A finished game, round by round, and the check of its deal.
/** @import { Record } from "./frames.js" */
import { chart, fetchRecord, findings } from "./chances.js";
import { check, commitmentOf } from "./check.js";
import { $, element, label, supported, write } from "./dom.js";
import { measure, Table } from "./felt.js";

const slider = /** @type {HTMLInputElement} */ ($("step"));
const pasted = /** @type {HTMLTextAreaElement} */ ($("seen"));

/** @param {Record} record */
function offerRounds(record) {
  const table = new Table($("felt"));
  measure($("felt"));
  const end = record.felts.length - 1;
  /** @param {number} wanted */
  const go = (wanted) => {
    const step = Math.max(0, Math.min(end, wanted));
    const felt = record.felts[step];
    slider.value = String(step);
    table.showRound(felt);
    write(
      $("story"),
      `${felt.last?.words ?? record.opening}\n${step === end ? record.ending : ""}`,
    );
    if (record.chances.length) $("chances").replaceChildren(chart(record, step));
  };
  slider.max = String(end);
  slider.oninput = () => go(slider.valueAsNumber);
  $("previous").onclick = () => go(slider.valueAsNumber - 1);
  $("next").onclick = () => go(slider.valueAsNumber + 1);
  $("review").hidden = !record.chances.length;
  $("findings").replaceChildren(...findings(record));
  go(0);
}

/** @param {Record} record */
async function offerCheck(record) {
  const { key, blind } = record.proof;
  write($("key"), key);
  write($("words"), record.words);
  if (!crypto.subtle) return write($("method"), label("cannot_check"));

  const [found, commitment] = [await check(record), await commitmentOf(key)];
  const honest = found.every(({ round }) => round === undefined);
  const lines = found.map(({ check, round, name = "" }) =>
    round === undefined
      ? element("li", "ok", label(`${check}_ok`))
      : element("li", "bad", label(`${check}_bad`, { round, name })),
  );
  $("checks").replaceChildren(...lines);
  write($("commitment"), commitment);
  pasted.oninput = () => {
    const outcome = compare(pasted.value, commitment, key);
    write($("compared"), outcome && label(`paste_${outcome}`));
    $("compared").className = outcome;
    const sound = honest && outcome !== "bad";
    // Only the commitment seen before the game proves anything: the rest came from the bot.
    const seal = sound ? (outcome === "ok" ? "ok" : "") : "bad";
    write($("seal"), label({ ok: "honest", bad: "dishonest", "": "unchecked" }[seal]));
    $("seal").className = seal;
    const proven = `${label(outcome === "ok" ? "proven" : "all_but_proven")} ${label("proves")}`;
    const limits = blind ? "" : ` ${label("picks_unproven")}`;
    write($("meaning"), honest ? (sound ? proven + limits : "") : label("disproves"));
  };
  pasted.dispatchEvent(new Event("input"));
  $("seal").hidden = false;
}

/** A whole message may be pasted, or a code broken over lines. @param {string} text @param {string} commitment @param {string} key */
function compare(text, commitment, key) {
  const digits = text.toLowerCase().replace(/\s/g, "");
  if (!digits) return "";
  if (digits.includes(commitment)) return "ok";
  if (digits.includes(key)) return "key";
  return /[0-9a-f]{64}/.test(digits) ? "bad" : "short";
}

async function begin() {
  const inside = document.getElementById("record");
  /** @type {Record} */
  const record = inside ? JSON.parse(inside.textContent) : await fetchRecord(location.pathname);
  write($("title"), record.title);
  write($("subtitle"), record.subtitle);
  $("game").hidden = false;
  offerRounds(record);
  await offerCheck(record);
}

if (supported) begin().catch((error) => write($("trouble"), error.message));
