import { cardElement } from "../board/card.js";
import { countRow } from "../board/count-row.js";
import { laneOf, raceLine } from "../board/race.js";
import { arriving, rolling, stepping } from "../board/tally.js";
import { html, stack } from "../lib/dom.js";
import { counted, does, figure } from "../lib/words.js";
import { sorted } from "./cards.js";

const START_MS = 350;
const CARD_MS = 170;
/** However many cards there are, they are counted in this long. */
const LONGEST_MS = 1700;

/**
 * The count after a hand: what each seat still held, what it was worth, and the new totals.
 * @param {Shedding} game
 * @param {View} view
 * @param {Names} names
 * @param {Rules} [rules] For the race to the target.
 */
export function count(game, view, names, rules) {
  const { winner, blocked } = /** @type {Count} */ (view.result);
  const outcome = winner === null ? "nobody wins the hand" : `${does(names[winner], "win")} the hand`;
  return {
    headline: blocked ? `Blocked: ${outcome}` : outcome,
    /** Drawn only when asked for, since the history wants just the headlines. */
    get rows() {
      return rowsOf(game, view, names, rules);
    },
  };
}

/**
 * @param {Shedding} game
 * @param {View} view
 * @param {Names} names
 * @param {Rules} [rules]
 */
function rowsOf(game, view, names, rules) {
  const { winner, hands, points, gains } = /** @type {Count} */ (view.result);
  const beat = Math.min(CARD_MS, LONGEST_MS / hands.flat().length);
  const totalsAt = START_MS + beat * hands.flat().length + 150;
  let at = START_MS;
  // At a full table the winner would otherwise be out of sight.
  const order = [...hands.keys()].sort((a, b) => Number(b === winner) - Number(a === winner));
  const rows = order.map((seat) => {
    /** @type {[number, string][]} */
    const sums = [[0, "0"]];
    let sum = 0;
    const shown = sorted(game, hands[seat]).map((card) => {
      at += beat;
      sum += game.worth(card);
      sums.push([at, `${sum}`]);
      const worth = html("small", { "aria-hidden": "true" }, `${game.worth(card)}`);
      return arriving(html("span", { class: "counted" }, cardElement(game, card), worth), at - 60, beat > 60);
    });
    sums.push([at, `${points[seat]}`]);
    const unit = counted(points[seat], "point").replace(/^\d+/, "");
    const held = shown.length ? [" held ", stepping(sums), unit] : [" went out"];
    const [score, gain] = [view.scores[seat], gains[seat]];
    const tone = rules?.scoring === "penalty" || seat !== winner ? "gain" : "gain up";
    return countRow(names[seat], {
      details: [html("span", { class: "muted" }, ...held), html("div", { class: "shown row wrap" }, ...shown)],
      total: [rolling(score - gain, score, totalsAt, figure)],
      change: gain > 0 && arriving(html("small", { class: tone }, `+${gain}`), totalsAt, true),
      lane: laneOf(view, rules, seat, totalsAt),
    });
  });
  return stack(html("ol", { class: "rows count-rows" }, ...rows), raceLine(view, names, rules, totalsAt));
}
