/** Players' faces and ratings. The server knows them for its own tables; elsewhere a name picks the face. */

import { html } from "../lib/dom.js";
import { api, pageUser } from "../lib/http.js";
import { recall, remember } from "../lib/storage.js";
import { isBot } from "../lib/words.js";

// These three lists follow accounts/avatars.py.
const FACES = "badger bear fox frog hare koala lemur lynx moose otter owl panda puffin raven seal tiger";
const PLANTS = "fern moss ivy reed sage hazel clover rowan bramble";
const COLOURS = "coral amber lime mint sky indigo lilac rose";

/** @typedef {Pick<Seat, "name"> & Partial<Seat>} Somebody */

/** @type {Player[] | null} */
let players = null;
let newest = 0;

/**
 * Asks the server about a match's players, and has their seats redrawn.
 * @param {string} match
 * @returns {Promise<Players>}
 */
export async function lookUpPlayers(match) {
  players ??= [];
  const request = ++newest;
  /** @type {Players | undefined} */
  let answer;
  try {
    answer = /** @type {Players} */ (await api(`matches/${match}/players`));
    return answer;
  } finally {
    if (request === newest) learn(answer?.players ?? (players.length ? players : null));
  }
}

/** @param {Player[] | null} known */
function learn(known) {
  players = known;
  const own = known?.find((player) => player.user_id === Number(pageUser));
  // A run on the device has no server to ask.
  if (own) remember("avatar", { name: own.name, face: own.face, colour: own.colour });
  dispatchEvent(new Event("players"));
}

/**
 * A ring game's seat may show a player who has left the chair, so the name counts before the id.
 * @param {Somebody} seat
 */
export function playerAt(seat) {
  const byName = !isBot(seat) && players?.find(({ name }) => name === seat.name);
  return byName || players?.find(({ user_id }) => user_id === seat.user_id);
}

/**
 * @param {Somebody} seat
 * @returns {{ face?: string, colour?: string }}
 */
export function lookOf(seat) {
  const name = seat.name ?? "";
  const hash = [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 65521, 7);
  if (isBot(seat)) {
    const known = PLANTS.split(" ").indexOf(name.toLowerCase().replace(/_bot$/, ""));
    const number = known < 0 ? hash : known;
    return { face: pick(PLANTS, number), colour: pick(COLOURS, number * 3) };
  }
  // A plain disc stands in while the server is asked, so that no wrong face flashes by.
  if (players?.length === 0) return {};
  const own = recall("avatar", { name: "", face: "", colour: "" });
  const drawn = { face: pick(FACES, hash * 7), colour: pick(COLOURS, hash * 3 + (hash >> 4)) };
  return playerAt(seat) ?? (own.name && own.name === name ? own : drawn);
}

/**
 * @param {string} words
 * @param {number} number
 */
function pick(words, number) {
  const choices = words.split(" ");
  return choices[number % choices.length];
}

/** @param {Somebody} seat The name is always beside it, so it has no words of its own. */
export function avatar(seat) {
  const { face, colour } = lookOf(seat);
  return html("span", { class: "avatar", "data-face": face, "data-colour": colour, "data-bot": isBot(seat) });
}

/** @param {Somebody} seat */
export function botTag(seat) {
  return isBot(seat) ? html("span", { class: "tag" }, "bot") : null;
}
