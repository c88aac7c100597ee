/** The players' panel, the notices about who is holding play up, and the buttons that vote. */

import { isSure } from "../lib/ask.js";
import { button, byId, grow, html, item, refill, remark, stack, toolbar } from "../lib/dom.js";
import { figure } from "../lib/words.js";
import { DEALINGS, otherDealing } from "./words.js";

/** @type {import("../lib/dom.js").Part} */
const holdup = (...children) => html("p", { class: "row centred" }, ...children);

/**
 * @param {CampfireState} table
 * @param {number} seat
 * @param {CampfireActions} actions
 * @param {string} style
 */
function voteButton(table, seat, actions, style) {
  const { is_awaited, is_you, votes, has_your_vote, name } = table.players[seat];
  const seated = table.players.filter((player) => player.is_seated).length;
  const canBeCarried = actions.way !== "alone" && table.majority < seated;
  if (!is_awaited || is_you || table.seat === null || !canBeCarried) return false;
  const vote = () => actions.ask({ do: "go_on_without", seat, position: table.position });
  const control = button(
    `${has_your_vote ? "Signed" : "Go on without"} (${votes}/${table.majority})`,
    vote,
    style,
  );
  control.setAttribute("aria-label", `Go on without ${name}: ${votes} of ${table.majority} signed`);
  control.disabled = has_your_vote;
  return control;
}

/**
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 * @param {boolean} canVote
 */
export function playerRows(table, actions, canVote) {
  const rows = table.players.map((player, seat) => {
    const notes = [
      player.is_you && "you",
      player.is_named && "caught cheating",
      (!player.is_seated || player.is_leaving) && "left",
      player.has_rebought && "new stack",
      player.is_away && !player.is_leaving && "not answering",
      seat === table.dealer && "has the button",
    ];
    return item(
      grow(
        html("b", {}, html("bdi", {}, player.name)),
        html("small", { class: player.is_named ? "down" : "muted" }, notes.filter(Boolean).join(" · ")),
      ),
      canVote && voteButton(table, seat, actions, "small"),
      html("span", { class: "chips-held" }, figure(player.chips)),
    );
  });
  return html("ul", { class: "rows campfire-players" }, ...rows);
}

/** @param {CampfireActions} actions */
export function inviteButton({ way, invite }, style = "") {
  if (way === "phones") return button("Pair a phone", invite, style);
  const attributes = { class: `button ${style}`, href: location.href, target: "_blank", rel: "noopener" };
  return way === "tabs" && html("a", attributes, "Open another tab");
}

/**
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 */
export function showPlayers(table, actions) {
  const { scene, last, ...facts } = table;
  // Only a vote depends on the position, so the other buttons are not replaced at every move.
  const panel = byId("players");
  if (panel.children.length < 2) panel.replaceChildren(html("div"), stack());
  refill(panel.children[0], facts, () => [playerRows(table, actions, true)]);
  const { dealing, switchers, wants_to_switch, majority, seat, is_in_showdown } = table;
  refill(
    panel.children[1],
    [dealing, switchers, wants_to_switch, majority, seat, !scene, is_in_showdown],
    () => {
      const other = otherDealing(table);
      const change = button(`Switch to ${other} dealing`, () =>
        actions.ask({ do: "ask_for", dealing: other }),
      );
      change.disabled = wants_to_switch || seat === null;
      const warning = is_in_showdown
        ? "You stay in this hand until its showdown, and leave with whatever you win."
        : "You give up this hand, and the chips that you have put into it.";
      const leave = async () =>
        (!scene || (await isSure("Leave now?", warning, "Leave"))) && actions.ask({ do: "leave" });
      return [
        html("p", {}, `${DEALINGS[dealing]}.`),
        change,
        switchers > 0 && remark(`${switchers} of the ${majority} needed want to switch between hands.`),
        toolbar(
          inviteButton(actions),
          actions.way === "alone"
            ? button("Back to the start", actions.quit)
            : seat !== null && button("Leave the table", leave, "danger"),
        ),
      ];
    },
  );
}

/**
 * Explains why play cannot go on. Silence may be only a broken link, so moving chips takes a majority.
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 */
function tooFew({ majority }, actions) {
  const words = `It takes ${majority} players to sign for the chips. Wait, or start a new table.`;
  return holdup(words, button("New table", actions.quit, "small on-felt"));
}

/**
 * A line over the table for each thing that is holding it up.
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 * @param {boolean} isCutOff
 */
export function showHoldups(table, actions, isCutOff) {
  const late = table.players.flatMap((player, seat) =>
    player.is_awaited && !player.is_you && (player.is_away || player.votes) ? [seat] : [],
  );
  const isAnybodyAway = table.players.some((player) => player.is_away);
  const facts = [isCutOff, (late.length || isAnybodyAway) && [table.position, table.players]];
  refill(byId("holdups"), facts, () => {
    if (isCutOff) {
      return [
        holdup("No phone is connected.", button("Pair a phone", actions.invite, "small on-felt")),
        isAnybodyAway && tooFew(table, actions),
      ];
    }
    const lines = late.map((seat) => {
      const { name, is_away } = table.players[seat];
      const words = html("span", {}, html("bdi", {}, name), is_away ? " is not answering." : " is awaited.");
      return holdup(words, voteButton(table, seat, actions, "small on-felt"));
    });
    const present = table.players.filter((player) => player.is_seated && !player.is_away).length;
    return [...lines, present < table.majority && tooFew(table, actions)];
  });
}
