import { byId, html, item, refill } from "../lib/dom.js";
import { figure } from "../lib/words.js";

const HANDS_SHOWN = 30;

/**
 * The history in words, newest first.
 * @param {GameModule} game
 * @param {View} current
 * @param {View[]} past
 * @param {Names} names
 */
export function showHistory(game, current, past, names) {
  const earlier = past.filter((hand) => hand.number < current.number).slice(-HANDS_SHOWN);
  const panel = byId("history-panel");
  if (!panel.firstElementChild) panel.append(html("div"), html("div"));
  const [now, before] = panel.children;
  refill(now, [current.number, current.history.length, names], () => [
    handHistory(game, current, names, true),
  ]);
  refill(before, [earlier.at(-1)?.number, names], () =>
    // In a ring game, an earlier hand may have had other players.
    earlier
      .reverse()
      .map((hand) => handHistory(game, hand, hand.players?.map((name) => name ?? "") ?? names, false)),
  );
}

/**
 * @param {GameModule} game
 * @param {View} view
 * @param {Names} names
 * @param {boolean} open
 */
function handHistory(game, view, names, open) {
  const outcome = view.result ? ` · ${game.count(view, names).headline}` : "";
  const totals = () =>
    view.scores
      .flatMap((score, seat) => (view.players?.[seat] === null ? [] : `${names[seat]} ${figure(score)}`))
      .join(" · ");
  const sentences = ["The cards were dealt.", ...game.story(view, names)].reverse();
  return html(
    "details",
    { class: open ? "story current" : "story", open },
    html("summary", {}, `Hand ${view.number}${outcome}`),
    view.result && html("p", { class: "totals" }, totals()),
    html("ol", {}, ...sentences.map((sentence) => item(sentence))),
  );
}
