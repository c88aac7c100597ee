/** What a match's scores are racing towards. */

import { html } from "../lib/dom.js";
import { does, figure } from "../lib/words.js";
import { arriving, lane, ROLL_MS } from "./tally.js";

/**
 * The score that ends the match: the target, or in a freeze-out all the chips.
 * @param {{ scores: number[], players?: unknown }} view
 * @param {Rules} [rules]
 */
export function goalOf({ scores, players }, rules) {
  if (typeof rules?.target === "number") return rules.target;
  return rules?.["freeze-out"] && !players ? scores.reduce((sum, score) => sum + score) : null;
}

/**
 * A seat's lane. With no goal the best score sets the scale, and scores below zero leave no race to draw.
 * @param {{ scores: number[], players?: unknown, result: { gains: number[] } | null }} view
 * @param {Rules | undefined} rules
 * @param {number} seat
 * @param {number} at
 */
export function laneOf(view, rules, seat, at) {
  const { scores, result } = view;
  const full = goalOf(view, rules) ?? (rules && "target" in rules ? Math.max(...scores) : 0);
  if (!full) return null;
  const element = lane((scores[seat] - (result?.gains[seat] ?? 0)) / full, scores[seat] / full, at);
  element.classList.toggle("to-goal", goalOf(view, rules) !== null);
  element.classList.toggle("penalty", rules?.scoring === "penalty");
  return element;
}

/**
 * The line under a count, which says how far there is to go. Nothing, once the match is over.
 * @param {{ scores: number[], number: number, players?: unknown }} view
 * @param {Names} names
 * @param {Rules | undefined} rules
 * @param {number} at When the totals start to roll.
 */
export function raceLine(view, names, rules, at) {
  const [goal, top] = [goalOf(view, rules), Math.max(...view.scores)];
  if (!rules || view.players || view.number === rules.hands || (goal !== null && top >= goal)) return null;
  const hands = rules.hands ? `Hand ${view.number} of ${rules.hands}. ` : "";
  const words = goal === null ? "" : toGo(goal, top, view.scores, names, rules);
  return hands || words
    ? arriving(html("p", { class: "race" }, `${hands}${words}`.trim()), at + ROLL_MS)
    : null;
}

/**
 * @param {number} goal
 * @param {number} top
 * @param {number[]} scores
 * @param {Names} names
 * @param {Rules} rules
 */
function toGo(goal, top, scores, names, rules) {
  if (rules.scoring === "penalty") return `The lowest score wins when somebody reaches ${figure(goal)}.`;
  const race = rules["freeze-out"] ? `The race is for all ${figure(goal)} chips` : `First to ${figure(goal)}`;
  const leaders = names.filter((_, seat) => scores[seat] === top);
  return leaders.length > 1 ? `${race}.` : `${race}. ${does(leaders[0], "need")} ${figure(goal - top)} more.`;
}
