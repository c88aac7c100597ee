/** The sheet between hands: how the last one ended, and what the table is waiting for. */

import { isSure } from "../lib/ask.js";
import { button, byId, grow, html, item, refill, toolbar } from "../lib/dom.js";
import { does, figure, listed, signed } from "../lib/words.js";
import { count } from "../poker/count.js";
import { openPanel } from "../room/side.js";
import { inviteButton, playerRows } from "./players.js";
import { DEALINGS, namesIn, namesOfPlayers, otherDealing, verdictOf, whoIn } from "./words.js";

/** @typedef {import("../lib/dom.js").Child} Child */

/**
 * @param {CampfireState | null} table
 * @param {CampfireActions} actions
 */
export function showBetween(table, actions) {
  const sheet = byId("between");
  if (!sheet.firstElementChild)
    sheet.append(
      ...["stack", "stack news-of-table", "stack actions"].map((style) => html("div", { class: style })),
    );
  const [story, news, controls] = sheet.children;
  const { title, words, buttons } = sheetFor(table, actions);
  sheet.hidden = Boolean(table?.scene && table.wants_a_seat);
  if (sheet.hidden) return;
  const last = title === null ? table?.last : null;
  refill(story, last ?? [title, table?.players, table?.last?.scene.view.result], () =>
    last
      ? ending(last)
      : [
          html("h2", {}, title ?? "Round the fire"),
          table && showdownLeft(table),
          table && playerRows(table, actions, false),
        ],
  );
  const rebuys = table ? rebuyWords(table) : "";
  const request = table && title === null ? switchRequest(table, actions) : null;
  refill(news, [rebuys, request?.textContent], () => [
    rebuys && html("p", { class: "notice", role: "status" }, rebuys),
    request,
  ]);
  const facts = [title, words, table?.is_ready, Boolean(last), table?.seat, table?.wants_a_seat];
  refill(controls, facts, () => [
    words && html("p", { class: "muted", role: "status" }, words),
    toolbar(...buttons, last && button("Show the check", () => openPanel("check-panel"))),
  ]);
}

/**
 * For a player who has left: how their last hand ended.
 * @param {CampfireState} table
 */
function showdownLeft({ seat, wants_a_seat, last }) {
  if (seat !== null || wants_a_seat || !last?.scene.view.result) return null;
  const { view } = last.scene;
  return html("p", {}, `Hand ${view.number}: ${count(view, namesIn(last.scene)).headline}.`);
}

/** @param {CampfireState} table */
function rebuyWords({ players, starting_chips }) {
  const names = namesOfPlayers(players.filter((player) => player.has_rebought));
  if (!names.length) return "";
  const start = names.length > 1 ? `${listed(names)} start` : does(names[0], "start");
  return `${start} again with ${figure(starting_chips)} new chips, after losing them all.`;
}

/**
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 */
function switchRequest(table, actions) {
  const names = namesOfPlayers(table.players.filter((player) => player.wants_to_switch));
  if (!names.length) return null;
  const dealing = otherDealing(table);
  const effect = dealing === "blind" ? "nobody knows the deck" : "the dealer could see every card";
  const want = names.length > 1 ? `${listed(names)} want` : does(names[0], "want");
  const words = `${want} to switch to ${dealing} dealing (${names.length} of the ${table.majority} needed), in which ${effect}.`;
  return html(
    "p",
    { class: "notice row", role: "status" },
    grow(words),
    !table.wants_to_switch && button("Agree", () => actions.ask({ do: "ask_for", dealing }), "small"),
  );
}

/**
 * @param {CampfireState} table
 * @param {CampfireActions} actions
 */
function leaving(table, actions) {
  const quit = button("Back to the start", actions.quit);
  const sit = (/** @type {string} */ label) => button(label, () => actions.ask({ do: "sit" }), "primary");
  const staying = table.players.filter((player) => player.is_seated && !player.is_leaving).length;
  if (table.is_in_showdown) {
    const giveUp = async () =>
      (await isSure("Give up this hand?", "You lose the chips that you have put into it.", "Give it up")) &&
      actions.ask({ do: "give_up_showdown" });
    return {
      title: "Leaving after this hand",
      words: "You can still win it. Keep this page open for the showdown.",
      buttons: [sit("Stay after all"), button("Give it up", giveUp, "danger")],
    };
  }
  if (table.seat !== null) {
    const words =
      staying >= table.majority
        ? "The others have been told. You can close this page."
        : "Keep this page open until the others have signed for the chips.";
    return { title: "Leaving…", words, buttons: [quit] };
  }
  const chips = table.players.find((player) => player.is_you)?.chips;
  const fresh = figure(table.starting_chips);
  const kept = chips ? `Your ${figure(chips)} chips are kept for you.` : "You have no chips left.";
  return {
    title: "You have left the table",
    words:
      chips || !staying
        ? kept
        : `${kept} If you sit down again, you get ${fresh} new ones, and the others are told.`,
    buttons: [staying > 0 && sit(chips ? "Sit down again" : `Sit down with ${fresh}`), quit],
  };
}

/**
 * With no title, the sheet tells of the last hand.
 * @param {CampfireState | null} table
 * @param {CampfireActions} actions
 * @returns {{ title: string | null, words: string, buttons: Child[] }}
 */
function sheetFor(table, actions) {
  const quit = button("Back to the start", actions.quit);
  if (!table) {
    const words = actions.way === "phones" ? "Pair with any player." : "Keep the tab that started it open.";
    const buttons = [actions.way === "phones" && inviteButton(actions), quit];
    return { title: "Looking for the table…", words, buttons };
  }
  const seated = table.players.filter((player) => player.is_seated);
  if (table.players.some((player) => player.is_you && player.is_named)) {
    return { title: "You were put out", words: "The others hold proof of cheating.", buttons: [quit] };
  }
  if (!table.wants_a_seat) return leaving(table, actions);
  if (table.seat === null) {
    const words = table.is_full ? "All eight seats are taken." : "You are dealt in between hands.";
    return { title: "Waiting for a seat", words, buttons: [quit] };
  }
  if (seated.length < 2) {
    return { title: null, words: "It takes two to play.", buttons: [inviteButton(actions, "primary"), quit] };
  }
  const awaited = seated.filter((player) => player.is_awaited && !player.is_you).map(({ name }) => name);
  const waiting = awaited.length ? `Waiting for ${listed(awaited)}.` : "Waiting for the others.";
  const deal = button(table.last ? "Next hand" : "Deal me in", () => actions.ask({ do: "ready" }), "primary");
  return {
    title: null,
    words: table.is_ready ? waiting : `${DEALINGS[table.dealing]}.`,
    buttons: [!table.is_ready && deal, !table.last && inviteButton(actions)],
  };
}

/**
 * @param {LastHand} last
 * @returns {Child[]}
 */
function ending(last) {
  const { scene, gains, cheats, left } = last;
  const { tone, words } = verdictOf(last);
  const verdict = html("p", { class: `notice ${tone}`, "data-verdict": last.check.verdict }, words);
  if (scene.view.result) {
    const { headline, rows } = count(scene.view, namesIn(scene));
    const gone = left.length > 0 && html("p", {}, `${whoIn(scene, left)} left the table.`);
    return [html("h2", {}, headline), verdict, ...rows, gone];
  }
  const why = cheats.length
    ? `${whoIn(scene, cheats)} cheated. The others get their chips back, and share all of the cheat’s.`
    : `The table went on without ${whoIn(scene, left)}. The others get their chips back, and share the stake.`;
  const rows = (gains ?? []).map((gain, seat) =>
    item(
      html("bdi", { class: "grow" }, namesIn(scene)[seat]),
      html("b", { class: gain < 0 ? "down" : "up" }, signed(gain)),
    ),
  );
  return [
    html("h2", {}, `Hand ${scene.view.number} is ${last.is_void ? "void" : "over"}`),
    last.is_void && html("p", {}, why),
    html("ul", { class: "rows" }, ...rows),
    verdict,
  ];
}
