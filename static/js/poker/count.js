import { countRow } from "../board/count-row.js";
import { html, remark } from "../lib/dom.js";
import { does, listed, signed, YOU } from "../lib/words.js";
import { card, chips, potName, stackOf } from "./cards.js";
import { runScore } from "./status.js";

/**
 * The end of a hand: who won each pot and with which five cards, and what each seat has now.
 * @param {PokerView} view
 * @param {Names} names
 */
export function count(view, names) {
  const { pots, shown, gains, busted } = /** @type {Showdown} */ (view.result);
  const won = (/** @type {number[]} */ winners) => {
    const who = listed(winners.map((seat) => names[seat]));
    return winners.length > 1 ? `${who} share` : does(who, "win");
  };
  const potRows = pots.map(({ amount, winners }, index) => {
    const hand = shown[winners[0]];
    const words = `${potName(index, pots.length)} of ${chips(view, amount)}: ${won(winners)}`;
    const five = hand && html("div", { class: "best-five" }, ...hand.best.map(card));
    return html(
      "div",
      { class: "award stack" },
      html("p", {}, words, hand && html("b", {}, hand.name)),
      five,
    );
  });
  const seatRows = gains.flatMap((gain, seat) => {
    const score = runScore(view, seat);
    const isOwnRun = score !== null && names[seat] === YOU;
    if (!(gain || shown[seat] || isOwnRun)) return [];
    const total =
      score === null
        ? [stackOf(view, seat)]
        : [html("span", { class: "score-label" }, "Score "), signed(score)];
    const notes = [
      shown[seat]?.name,
      busted.includes(seat) &&
        `${names[seat] === YOU ? "You are" : "Now"} out${view.players ? " of chips" : ""}`,
    ];
    const change = `${gain < 0 ? "−" : "+"}${chips(view, Math.abs(gain))}`;
    return countRow(names[seat], {
      details: [remark(notes.filter(Boolean).join(". "))],
      cards: html("div", { class: "shown row wrap hole" }, ...(shown[seat]?.cards ?? []).map(card)),
      total,
      change: html("small", { class: gain < 0 ? "down" : "up" }, change),
    });
  });
  const headline = pots.length
    ? `${won(pots[0].winners)} the ${pots.length > 1 ? "main pot" : "pot"}`
    : "The hand is over";
  const board =
    view.board.length > 0 &&
    html("div", { class: "shown row wrap board-cards" }, remark("Board"), ...view.board.map(card));
  const details = shown.some(Boolean) ? potRows : [];
  return { headline, rows: [...details, board, html("ol", { class: "rows" }, ...seatRows)] };
}
