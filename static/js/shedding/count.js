import { cardElement } from "../board/card.js";
import { countRow } from "../board/count-row.js";
import { html } from "../lib/dom.js";
import { counted, does } from "../lib/words.js";
import { sorted } from "./cards.js";

/**
 * The count after a hand: what each seat still held, what it was worth, and the new totals.
 * @param {Shedding} game
 * @param {View} view
 * @param {Names} names
 */
export function count(game, view, names) {
  const { winner, blocked, hands, points, gains } = /** @type {Count} */ (view.result);
  const rows = hands.map((cards, seat) => {
    const held = cards.length ? ` held ${counted(points[seat], "point")}` : " went out";
    const shown = sorted(game, cards).map((card) => cardElement(game, card));
    return countRow(names[seat], {
      details: [html("span", { class: "muted" }, held), html("div", { class: "shown row wrap" }, ...shown)],
      total: [`${view.scores[seat]}`],
      change: gains[seat] > 0 && html("small", { class: seat === winner && "up" }, `+${gains[seat]}`),
    });
  });
  // At a full table the winner would otherwise be out of sight.
  if (winner !== null) rows.unshift(...rows.splice(winner, 1));
  const outcome = winner === null ? "nobody wins the hand" : `${does(names[winner], "win")} the hand`;
  return {
    headline: blocked ? `Blocked: ${outcome}` : outcome,
    rows: html("ol", { class: "rows" }, ...rows),
  };
}
