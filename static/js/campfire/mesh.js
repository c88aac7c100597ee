/** The link between phones. Each introduces its neighbours to each other, so play goes on when any one leaves. */

import { fromHex, randomHex, toHex } from "../lib/bytes.js";
import { Channel } from "./channel.js";
import { unpack } from "./invite.js";

/** First bytes that no message of the protocol has. */
const [NEIGHBOURS, INTRODUCTION] = [0xf8, 0xf9];
/** @type {Record<number, { kind: string, meaning: string }>} */
const LABELS = {
  [NEIGHBOURS]: { kind: "neighbours", meaning: "lists the phones that it is linked to" },
  [INTRODUCTION]: { kind: "introduction", meaning: "helps two phones to link up" },
};
const ID_BYTES = 4;
const MOST_CHANNELS = 24;
/** The first message on a channel can be lost, so this one is repeated. */
const ANNOUNCE_MS = 3000;
const GIVE_UP_MS = 15_000;

export class Mesh {
  #id = randomHex(ID_BYTES);
  /** @type {Set<Channel>} */
  #channels = new Set();
  #announcing = setInterval(() => this.#announce(), ANNOUNCE_MS);

  /**
   * @param {(frame: Uint8Array) => void} onFrame
   * @param {() => void} onChange
   * @param {import("./wire-panel.js").WirePanel} wire
   */
  constructor(onFrame, onChange, wire) {
    this.onFrame = onFrame;
    this.onChange = onChange;
    this.wire = wire;
  }

  get open() {
    return [...this.#channels].filter((channel) => channel.isOpen);
  }

  newChannel() {
    const channel = new Channel(
      (frame) => this.#hear(frame, channel),
      () => this.drop(channel),
    );
    this.#channels.add(channel);
    channel.opened.then(() => {
      this.#announce();
      this.onChange();
    });
    return channel;
  }

  /** @param {Channel} channel */
  drop(channel) {
    channel.close();
    if (this.#channels.delete(channel)) this.onChange();
  }

  /** @param {Uint8Array<ArrayBuffer>} frame */
  send(frame) {
    return this.open.flatMap((channel) => channel.send(frame));
  }

  close() {
    clearInterval(this.#announcing);
    for (const channel of this.#channels) channel.close();
  }

  #announce() {
    const ids = this.#id + this.open.map((channel) => channel.neighbour).join("");
    this.#sendOwn(this.open, [NEIGHBOURS, ...fromHex(ids)]);
  }

  /**
   * @param {Channel[]} channels
   * @param {Iterable<number>} bytes
   */
  #sendOwn(channels, bytes) {
    const frame = Uint8Array.from(bytes);
    const lengths = channels.flatMap((channel) => channel.send(frame));
    this.wire.sent(label(frame, "this phone"), lengths);
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} frame
   * @param {Channel} via
   */
  #hear(frame, via) {
    if (!(frame[0] in LABELS)) return this.onFrame(frame);
    this.wire.heard(label(frame, "a phone"), frame.byteLength);
    const ids = toHex(frame.subarray(1, 1 + ID_BYTES * MOST_CHANNELS)).match(/.{8}/g) ?? [];
    if (frame[0] === NEIGHBOURS) return this.#meet(ids, via);
    const [to, from] = ids;
    if (to === this.#id && from) this.#answer(from, frame.subarray(1 + 2 * ID_BYTES), via).catch(() => {});
    else if (from === via.neighbour) this.#sendOwn(this.#channelsTo(to), frame);
  }

  /**
   * @param {string[]} ids The sender's, and then its neighbours'.
   * @param {Channel} via
   */
  #meet([sender = "", ...others], via) {
    if (via.neighbour !== sender) {
      via.neighbour = sender;
      this.#announce();
    }
    // Of two strangers, the one with the lower id makes the invite.
    for (const other of others) {
      if (other > this.#id && !this.#channelsTo(other).length)
        this.#introduce(other, null, via).catch(() => {});
    }
  }

  /**
   * @param {string} from
   * @param {Uint8Array} code
   * @param {Channel} via
   */
  async #answer(from, code, via) {
    if (unpack(code).type === "offer") await this.#introduce(from, code, via);
    else
      await this.#channelsTo(from)
        .find((channel) => !channel.isOpen)
        ?.take(code);
  }

  /** A failure here is not reported: the next announcement starts another try.
   * @param {string} other
   * @param {Uint8Array | null} invite Theirs, if this is the reply.
   * @param {Channel} via
   */
  async #introduce(other, invite, via) {
    if (this.#channels.size >= MOST_CHANNELS) return;
    const channel = this.newChannel();
    channel.neighbour = other;
    setTimeout(() => channel.isOpen || this.drop(channel), GIVE_UP_MS);
    if (invite) await channel.take(invite);
    this.#sendOwn([via], [INTRODUCTION, ...fromHex(other + this.#id), ...(await channel.code())]);
  }

  /** @param {string | undefined} id */
  #channelsTo(id) {
    return [...this.#channels].filter((channel) => channel.neighbour === id);
  }
}

/**
 * @param {Uint8Array} frame
 * @param {string} sender These messages are between phones, and name no player.
 */
function label(frame, sender) {
  return { ...LABELS[frame[0]], sender, detail: "", signature: 0 };
}
