/** How a match came out, in words and rows. */

import { grow, html, item, remark } from "../lib/dom.js";
import { counted, does, figure, listed, namesOf } from "../lib/words.js";

/** @type {Record<string, string>} */
const ENDINGS = {
  resignation: "Ended by resignation.",
  last_hand: "That was this table’s last hand.",
  abandoned: "The table closed, because nobody was left at it.",
  restored: "The site was restored from a backup, so this match counts for nobody.",
};

/**
 * A place and a rating belong to the person who was dealt in, even if a bot has had their seat since.
 * @param {State} state
 */
function seatHolders({ seats, seat }) {
  const people = seats.map((each) => ({ ...each, ...each.replaced }));
  return { people, names: namesOf(people, seat) };
}

/**
 * @param {State} state
 * @param {number[]} places
 */
export function outcome(state, places) {
  const { seats, view, ending } = state;
  const { names } = seatHolders(state);
  const winners = [...places.keys()].filter((seat) => places[seat] === 1);
  const [first] = winners;
  const hasLeaver = seats.some((seat) => seat.departure && seat.departure !== "kicked");
  const isUndecided = ending === "restored" || (ending === "abandoned" && !hasLeaver);
  let headline = `${does(names[first], "win")} the match`;
  if (seats[first].replaced) headline = `First place goes to ${names[first]}`;
  if (winners.length > 1) headline = `${listed(winners.map((seat) => names[seat]))} share first place`;
  if (isUndecided) headline = "The match was left unfinished";
  if (state.run) {
    const runner = seats.findIndex((seat) => !seat.bot || seat.replaced);
    headline = `${names[runner]} scored ${figure(view.scores[runner])} in ${counted(view.number, "hand")}`;
  }
  const stopper = state.run ? null : names[state.stopped_by ?? -1];
  const removed = names.filter((_, seat) => seats[seat].replaced);
  let why = stopper ? `${stopper} ended the table.` : ENDINGS[ending ?? ""];
  if (ending === "resignation" && removed.length) why += ` The host had removed ${listed(removed)}.`;
  return {
    headline,
    why,
    hasWon: first === state.seat && winners.length === 1 && !isUndecided,
  };
}

/**
 * @param {State} state
 * @param {number[]} places
 * @param {Summary | null} summary
 */
export function standings(state, places, summary) {
  const { people, names } = seatHolders(state);
  const row = (/** @type {number} */ seat) => {
    const { user_id: id, note } = people[seat];
    const { rating, rating_change: change } = summary?.seats[seat] ?? {};
    const name = html("bdi", {}, names[seat]);
    return item(
      html("span", { class: places[seat] === 1 ? "place first" : "place" }, `${places[seat]}`),
      grow(
        // A run on the device knows no ids.
        id ? html("a", { href: `/u/${id}` }, name) : name,
        note && html("small", { class: "muted note" }, note),
        change != null && remark(`Rating ${rating?.toFixed(0)} `, ratingChange(change)),
      ),
      html("span", { class: "tally" }, html("b", {}, figure(state.view.scores[seat]))),
    );
  };
  const inOrder = [...places.keys()].sort((a, b) => places[a] - places[b]);
  return html("ol", { class: "rows", id: "standings" }, ...inOrder.map(row));
}

/**
 * A result against a brand-new guest may move a rating by next to nothing.
 * @param {number} change
 */
function ratingChange(change) {
  const size = Math.abs(change).toFixed(1);
  if (size === "0.0") return html("b", {}, "±0");
  return change < 0 ? html("b", { class: "down" }, `−${size}`) : html("b", { class: "up" }, `+${size}`);
}
