/** The check of the last hand, as this device made it. */

import { byId, html, item, refill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { card } from "../poker/cards.js";
import { namesIn, verdictOf } from "./words.js";

/** @param {LastHand | null} last */
export function showCheck(last) {
  if (!last) return;
  refill(byId("check"), [last.check, last.cheats], () => {
    const { check, scene } = last;
    const { tone, words } = verdictOf(last);
    const names = namesIn(scene);
    /** @type {(what: string, seat: number, value: string | null) => (HTMLElement | false)[]} */
    const number = (what, seat, value) =>
      value
        ? [html("small", {}, `${scene.seats[seat].name}’s ${what}`), html("p", { class: "hash" }, value)]
        : [];
    const numbers = [
      ...check.commitments.flatMap(([seat, commitment, secret]) => [
        ...number("commitment", seat, commitment),
        ...number("secret", seat, secret),
      ]),
      ...check.seeds.flatMap(([seat, seed]) => number("seed", seat, seed)),
    ];
    const hands = check.dealt.map((cards, seat) =>
      item(
        html("bdi", { class: "grow" }, names[seat]),
        html("div", { class: "shown row wrap hole" }, ...cards.map(card)),
      ),
    );
    return [
      html("h2", {}, `Hand ${scene.view.number}, by ${last.dealing} dealing`),
      html("p", { class: `notice ${tone}`, "data-verdict": check.verdict }, words),
      check.verdict === "pass" && html("ul", { class: "findings stack" }, ...findings(last)),
      hands.length > 0 && html("ul", { class: "rows" }, ...hands),
      html(
        "details",
        {},
        html("summary", {}, "The numbers"),
        ...numbers,
        check.deck.length > 0 && html("small", {}, "The deck, from the top"),
        html("p", { class: "hash" }, check.deck.join(" ")),
      ),
    ];
  });
}

/** @param {LastHand} last */
function findings({ dealing, check }) {
  const passed = {
    dealer: [
      "The dealer’s secret matches the commitment made before the others’ seeds.",
      "The secret and the seeds give exactly the cards that were dealt.",
    ],
    blind: [
      "Every player’s secret matches their commitment.",
      "Every shuffle, lock and key is the one that its owner’s secret gives.",
    ],
  }[dealing];
  passed.push(`The hand was replayed on that deck: ${counted(check.moves, "move")}.`);
  const signed = check.signatures
    ? html("li", { class: "pass" }, "A majority signed the same chips.")
    : html("li", { class: "open" }, "A majority has yet to sign the chips.");
  return [...passed.map((words) => html("li", { class: "pass" }, words)), signed];
}
