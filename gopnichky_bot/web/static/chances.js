// Each player's chance of winning, round by round.
/** @import { Record } from "./frames.js" */
import { element, label, pause, shape } from "./dom.js";

const [WIDTH, HEIGHT, MARGIN] = [300, 120, 6];

/** @param {string} address @returns {Promise<Record>} */
export async function fetchRecord(address, tries = 4) {
  const reply = await fetch(`${address}/record`).catch(() => null);
  if (reply?.ok) return reply.json();
  if (reply?.status === 404) throw new Error(label("no_game"));
  if (tries === 1) throw new Error(label("not_loaded"));
  await pause(1000);
  return fetchRecord(address, tries - 1);
}

/** @param {Record} record @param {number} step */
export function chart({ chances, felts }, step) {
  /** @param {number} round */
  const x = (round) => MARGIN + ((WIDTH - 2 * MARGIN) * round) / Math.max(1, chances.length - 1);
  /** @param {number} chance */
  const y = (chance) => MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance);
  const { seats } = felts[0];
  const now = chances[Math.min(step, chances.length - 1)];
  const drawing = shape(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT + 12}`, role: "img", "aria-label": label("chances") },
    ...[0, 0.5, 1].map((at) => shape("path", { class: "rule", d: `M0 ${y(at)}H${WIDTH}` })),
    shape("path", { class: "rule cursor", d: `M${x(step)} 0V${HEIGHT}` }),
    ...chances
      .slice(1)
      .map((_, at) => shape("text", { x: x(at + 1), y: HEIGHT + 10 }, String(at + 1))),
    ...seats.flatMap((_, seat) => [
      shape("polyline", {
        class: `ink-${seat}`,
        points: chances.map((row, round) => `${x(round)},${y(row[seat])}`).join(" "),
      }),
      shape("circle", { class: `ink-${seat}`, cx: x(step), cy: y(now[seat]), r: 3.5 }),
    ]),
  );
  const legend = seats.map(({ name }, seat) => {
    const percent = element("b", "", `${Math.round(100 * now[seat])}%`);
    return element("li", "", element("i", `ink-${seat}`), element("bdi", "", name), percent);
  });
  return element("div", "chart", drawing, element("ul", "", ...legend));
}

/** @param {Record} record */
export const findings = (record) => record.findings.map((line) => element("p", "", line));
