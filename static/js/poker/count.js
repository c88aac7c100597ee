import { countRow } from "../board/count-row.js";
import { goalOf, laneOf, raceLine } from "../board/race.js";
import { arriving, rolling } from "../board/tally.js";
import { fill, html, remark } from "../lib/dom.js";
import { does, listed, signed, YOU } from "../lib/words.js";
import { card, chips, potName } from "./cards.js";
import { boardSizes, chancesAt, STREETS } from "./run-out.js";
import { runScore } from "./status.js";

const TOTALS_AT = 450;

/**
 * @param {number[]} winners
 * @param {Names} names
 */
export function winnersWin(winners, names) {
  const who = listed(winners.map((seat) => names[seat]));
  return winners.length > 1 ? `${who} share` : does(who, "win");
}

/**
 * The end of a hand: who won each pot and with which five cards, and what each seat has now.
 * @param {PokerView} view
 * @param {Names} names
 * @param {Rules} [rules] For the race for all the chips.
 */
export function count(view, names, rules) {
  const { pots, shown } = /** @type {Showdown} */ (view.result);
  return {
    headline: pots.length
      ? `${winnersWin(pots[0].winners, names)} the ${pots.length > 1 ? "main pot" : "pot"}`
      : "The hand is over",
    /** Drawn only when asked for, since the history wants just the headlines. */
    get rows() {
      return [
        ...(shown.some(Boolean) ? potRows(view, names) : []),
        view.board.length > 0 &&
          html("div", { class: "shown row wrap board-cards" }, remark("Board"), ...view.board.map(card)),
        html("ol", { class: "rows count-rows" }, ...seatRows(view, names, rules)),
        rules && raceLine(view, names, rules, TOTALS_AT),
        shown.some(Boolean) && chancesTable(view, names),
      ];
    },
  };
}

/**
 * @param {PokerView} view
 * @param {Names} names
 */
function potRows(view, names) {
  const { pots, shown } = /** @type {Showdown} */ (view.result);
  return pots.map(({ amount, winners }, index) => {
    const hand = shown[winners[0]];
    const who = pots.length > 1 ? `: ${winnersWin(winners, names)}` : "";
    const words = `${potName(index, pots.length)} of ${chips(view, amount)}${who}`;
    const five = hand && html("div", { class: "best-five" }, ...hand.best.map(card));
    return html(
      "div",
      { class: "award row" },
      html("p", { class: "grow" }, words, hand && html("b", {}, hand.name)),
      five,
    );
  });
}

/**
 * @param {PokerView} view
 * @param {Names} names
 * @param {Rules} [rules]
 */
function seatRows(view, names, rules) {
  const { shown, gains, busted } = /** @type {Showdown} */ (view.result);
  const isRace = Boolean(rules) && goalOf(view, rules) !== null;
  const inChips = (/** @type {number} */ amount) => chips(view, amount);
  const byGain = [...gains.keys()].sort((a, b) => gains[b] - gains[a]);
  return byGain.flatMap((seat) => {
    const [gain, stack, score] = [gains[seat], view.stacks[seat], runScore(view, seat)];
    const isOwnRun = score !== null && names[seat] === YOU;
    if (!(gain || shown[seat] || isOwnRun || (isRace && stack))) return [];
    const total =
      score === null
        ? [view.unknown_stacks?.[seat] ? "?" : rolling(stack - gain, stack, TOTALS_AT, inChips)]
        : [html("span", { class: "score-label" }, "Score "), rolling(score - gain, score, TOTALS_AT, signed)];
    const notes = [
      shown[seat]?.name,
      busted.includes(seat) &&
        `${names[seat] === YOU ? "You are" : "Now"} out${view.players ? " of chips" : ""}`,
    ];
    const change = `${gain < 0 ? "−" : "+"}${inChips(Math.abs(gain))}`;
    return countRow(names[seat], {
      details: [remark(notes.filter(Boolean).join(". "))],
      cards: html("div", { class: "shown row wrap hole" }, ...(shown[seat]?.cards ?? []).map(card)),
      total,
      change:
        gain !== 0 &&
        arriving(html("small", { class: gain < 0 ? "gain down" : "gain up" }, change), TOTALS_AT),
      lane: isRace && laneOf(view, rules, seat, TOTALS_AT),
    });
  });
}

/**
 * The chances at each street of an all-in, for whoever skipped the run-out or wants another look.
 * @param {PokerView} view
 * @param {Names} names
 */
function chancesTable(view, names) {
  const sizes = boardSizes(view).slice(0, -1);
  if (!sizes.length) return null;
  const heads = ["Chance to win", ...sizes.map((size) => STREETS[size])];
  const rows = (view.result?.shown ?? []).flatMap((hand, seat) => {
    const cells = sizes.map((size) => {
      const cell = html("td", {}, "…");
      if (hand) chancesAt(view, size).then((found) => fill(cell, found.get(seat)?.words));
      return cell;
    });
    return hand ? html("tr", {}, html("th", { scope: "row" }, html("bdi", {}, names[seat])), ...cells) : [];
  });
  const head = html("tr", {}, ...heads.map((words) => html("th", { scope: "col" }, words)));
  return html("table", { class: "all-in-chances" }, html("thead", {}, head), html("tbody", {}, ...rows));
}
