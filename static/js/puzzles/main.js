/** A puzzle: the live table's board, whose one move goes to the server to be marked. */

import { loadGame } from "../games/index.js";
import { byId, fill, html, onShortcut, pageData } from "../lib/dom.js";
import { clearToast, copy, toastError } from "../lib/feedback.js";
import { api, csrfToken, pageUser } from "../lib/http.js";
import { sound } from "../lib/sounds.js";
import { namesOf } from "../lib/words.js";
import { Announcer } from "../room/announcer.js";
import { showHistory } from "../room/history.js";
import { openPanel } from "../room/side.js";
import { showAnswer, showRating } from "./answer.js";

const { puzzle, me } = pageData();
history.replaceState(null, "", puzzle.url);
showRating(me);
const game = await loadGame(puzzle.game);
const seats = Array.from({ length: puzzle.seats }, (_, seat) => seatAt(seat));
const names = namesOf(seats, puzzle.seat);
/** @type {Scene} */
const scene = { view: puzzle.view, seats, seat: puzzle.seat, legal: puzzle.legal, live: true };
const board = game.createBoard(byId("board"), play);
const announcer = new Announcer(game, byId("board"));
let isOpen = true;
let hasUser = Boolean(pageUser);

/**
 * @param {number} seat
 * @returns {Seat}
 */
function seatAt(seat) {
  const place = (seat - puzzle.seat + puzzle.seats) % puzzle.seats;
  const other = puzzle.seats === 2 ? "Opponent" : `Player ${place + 1}`;
  return { name: place ? other : "You", kind: "guest", bot: null };
}

/** A visitor becomes a guest with their first move, so that their rating has somewhere to live. */
async function ensureUser() {
  if (hasUser) return;
  const body = new URLSearchParams({ csrfmiddlewaretoken: csrfToken() });
  // If this fails, the try that follows is refused and says why.
  await fetch("/account/guest", { method: "POST", body, redirect: "manual" }).catch(() => {});
}

/** @param {string} move */
async function play(move) {
  if (!isOpen) return;
  isOpen = false;
  clearToast();
  board.anticipate?.(move);
  announcer.anticipate(move);
  try {
    await ensureUser();
    const marked = await api(`puzzles/${puzzle.id}/try`, { move });
    hasUser = true;
    showAnswer(marked, (text) => game.moveWords?.(text, puzzle.view, names) ?? text);
    sound(marked.right ? "win" : "refusal");
    setOpen(false);
    byId("answer").focus();
  } catch (error) {
    toastError(error);
    isOpen = true;
  }
  board.settle?.();
}

/** @param {boolean} open */
function setOpen(open) {
  isOpen = open;
  byId("answer").hidden = open;
  board.draw({ ...scene, legal: open ? scene.legal : [], ended: !open });
}

setOpen(true);
announcer.follow(scene);
showHistory(game, scene.view, [], names);
const soFar = byId("so-far");
const story = ["The cards were dealt.", ...game.story(scene.view, names)];
fill(soFar, `${story.slice(0, -1).join(" ")} `, html("b", {}, story.at(-1)));
soFar.scrollTop = soFar.scrollHeight;
soFar.classList.toggle("cut", soFar.scrollTop > 0);
byId("how-to-play").textContent = game.howToPlay;
byId("again").addEventListener("click", () => setOpen(true));
byId("more-figures").addEventListener("click", () => openPanel("puzzle-panel"));
document.getElementById("share")?.addEventListener("click", () => copy(location.href, "link"));
onShortcut((key, { target, repeat }) => {
  if (key === "enter" && !repeat && target === byId("answer")) byId("next").click();
});
