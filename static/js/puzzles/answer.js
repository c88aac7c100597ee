/** Shows how a move was marked, and the figures behind the answer. */

import { byId, fill, html } from "../lib/dom.js";
import { capitalised, signed } from "../lib/words.js";

/**
 * @typedef {{ move: string, gain: number, wins: number, error: number, right: boolean }} Figure
 * @typedef {{ rating: number } | null} Solver
 * @typedef {object} Marked
 * @property {boolean} right
 * @property {string} counted_as
 * @property {boolean} is_first
 * @property {{ right: boolean, change: number | null }} first_try
 * @property {Solver} me
 * @property {{ best: string, tempting: string, theme: string, reason: string, unit: string,
 *   assumptions: string, figures: Figure[] }} explanation
 * @typedef {(move: string) => string} InWords
 */

/** @param {Solver} me */
export function showRating(me) {
  if (me) byId("own-rating").textContent = `Rating ${Math.round(me.rating)}`;
}

/**
 * @param {Marked} marked
 * @param {InWords} inWords
 */
export function showAnswer(marked, inWords) {
  const { right, counted_as: played, explanation } = marked;
  const { best, tempting, theme, reason, assumptions, figures } = explanation;
  showRating(marked.me);
  byId("verdict").textContent = right ? "Right!" : "Not the best";
  byId("verdict").className = right ? "up" : "down";
  byId("again").hidden = right;
  fill(byId("rating-change"), ...ratingChange(marked));
  const advice = `${capitalised(inWords(best))}${right && played !== best ? ", or your move, which is about as good" : ""}.`;
  fill(byId("reason"), html("b", {}, advice), ` ${reason}`);
  const main = figures.filter(({ move }) => [best, played, tempting].includes(move));
  fill(byId("main-figures"), table(main, marked, inWords));
  byId("all-figures").hidden = false;
  fill(
    byId("all-figures"),
    html("h2", {}, theme),
    table(figures, marked, inWords),
    html("p", { class: "muted" }, `${assumptions} ${precision(figures)}`),
  );
}

/** @param {Marked} marked */
function ratingChange({ is_first, first_try: { right, change } }) {
  if (change === null) return ["Not rated"];
  const points = html("b", { class: right ? "up" : "down" }, signed(Math.round(change)));
  return [is_first ? "Rating " : "Only your first try counts: ", points];
}

/** @param {Figure[]} figures */
function precision(figures) {
  const worst = Math.max(...figures.map(({ error }) => error));
  return `Each gap to the best move is accurate to about ${Math.max(0.1, 2 * worst).toFixed(1)}.`;
}

/**
 * @param {Figure[]} figures
 * @param {Marked} marked
 * @param {InWords} inWords
 */
function table(figures, { counted_as: played, explanation: { unit, tempting } }, inWords) {
  const heads = ["Move", "Wins", capitalised(unit)].map((words) => html("th", { scope: "col" }, words));
  const rows = figures.map(({ move, gain, wins, right }) =>
    html(
      "tr",
      { class: right && "right" },
      html(
        "th",
        { scope: "row" },
        right && html("span", { role: "img", "aria-label": "Right:" }, "✓ "),
        `${capitalised(inWords(move))} `,
        [played, tempting].includes(move) &&
          html("span", { class: "tag" }, move === played ? "yours" : "tempting"),
      ),
      html("td", {}, `${Math.round(100 * wins)}%`),
      html("td", {}, signed(Math.round(gain))),
    ),
  );
  return html(
    "table",
    { class: "puzzle-figures" },
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...rows),
  );
}
