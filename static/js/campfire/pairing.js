/** The dialog in which two phones swap codes: an invite one way, and a reply the other. */

import { byId, fill } from "../lib/dom.js";
import { copy, toast } from "../lib/feedback.js";
import { closeDrawer } from "../room/side.js";
import { fromText, toText, unpack } from "./invite.js";
import { drawCode, scanCode } from "./qr.js";

const CONNECT_MS = 20_000;
/** The person must also carry the reply to the inviter, which takes longer than connecting. */
const REPLY_MS = 45_000;
const ONE_USE = "An invite pairs only one phone, and only while it is on show.";
const dialog = /** @type {HTMLDialogElement} */ (byId("pairing"));
const field = /** @type {HTMLInputElement} */ (byId("their-code"));

export class Pairing {
  /** @type {import("./channel.js").Channel | null} */
  #channel = null;
  #awaitsReply = false;
  /** @type {AbortController | null} */
  #scanning = null;
  #waiting = 0;
  /** @type {Set<string>} Others' codes that have paired this phone. */
  #spent = new Set();
  #theirs = "";

  /**
   * @param {import("./mesh.js").Mesh} mesh
   * @param {CampfirePage["files"]} files
   */
  constructor(mesh, files) {
    this.mesh = mesh;
    this.library = (/** @type {"qrWriter" | "qrReader"} */ name) => new URL(files[name], location.href).href;
    byId("pairing-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#try(() => this.#take(field.value));
    });
    byId("scan").addEventListener("click", () => this.#try(() => this.#scan()));
    byId("copy-code").addEventListener("click", () => this.#copy());
    byId("pairing-close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => this.#scanning?.abort());
  }

  /** @param {boolean} invites Whether this phone goes first. Either way it takes another's invite. */
  open(invites) {
    this.#forget();
    this.#step("Join the same hotspot. Then ask any player to press “Pair a phone”, and scan their code.");
    closeDrawer();
    dialog.showModal();
    if (invites) this.#try(() => this.#offer(null));
  }

  /** @param {Uint8Array | null} invite Theirs, if this phone is to reply. */
  async #offer(invite) {
    this.#forget();
    const channel = this.mesh.newChannel();
    this.#channel = channel;
    channel.opened.then(() => {
      if (this.#channel !== channel) return;
      this.#spent.add(this.#theirs);
      this.#forget();
      dialog.close();
      toast("The phones are paired.");
    });
    if (invite) await channel.take(invite);
    const text = toText(await channel.code());
    const picture = await drawCode(this.library("qrWriter"), text);
    if (this.#channel !== channel) return;
    this.#awaitsReply = !invite;
    fill(byId("own-qr"), picture);
    fill(byId("own-text"), text);
    byId("own-code").hidden = byId("copy-code").hidden = false;
    this.#step(
      invite
        ? "Now let them scan this reply."
        : "Let the other phone scan this, and then scan its reply. Each phone needs an invite of its own.",
    );
    const hint = `Not paired yet. ${ONE_USE} If they cannot take this reply, ask them to press “Pair a phone” for a new one.`;
    if (invite) this.#waiting = setTimeout(() => this.#problem(hint), REPLY_MS);
  }

  async #copy() {
    const text = byId("own-text");
    const isCopied = await copy(text.textContent ?? "", "code", (words) => fill(byId("copy-outcome"), words));
    text.classList.toggle("whole", !isCopied);
  }

  /** @param {string} text */
  async #take(text) {
    const code = fromText(text);
    field.value = "";
    if (toText(code) === byId("own-text").textContent) throw new Error("That is this phone’s own code.");
    if (this.#spent.has(toText(code)))
      throw new Error(`That code has been used. ${ONE_USE} Ask them to press “Pair a phone” for a new one.`);
    const isInvite = unpack(code).type === "offer";
    if (!isInvite && !this.#awaitsReply)
      throw new Error(
        `That is a reply to an invite that is used up. ${ONE_USE} Close this, and press “Pair a phone” for a new one.`,
      );
    this.#theirs = toText(code);
    if (isInvite) return this.#offer(code);
    this.#awaitsReply = false;
    this.#step("Connecting…");
    const problem = `The phones have not connected. The reply may be to an earlier invite. ${ONE_USE} Check that both phones are on one hotspot, and start again.`;
    this.#waiting = setTimeout(() => this.#problem(problem), CONNECT_MS);
    await this.#channel?.take(code);
  }

  async #scan() {
    if (this.#scanning) return this.#scanning.abort();
    this.#scanning = new AbortController();
    fill(byId("scan"), "Stop");
    const video = /** @type {HTMLVideoElement} */ (byId("camera"));
    const text = await scanCode(this.library("qrReader"), video, this.#scanning.signal).finally(() => {
      this.#scanning = null;
      fill(byId("scan"), "Scan theirs");
    });
    if (text) await this.#take(text);
  }

  #forget() {
    if (this.#channel && !this.#channel.isOpen) this.mesh.drop(this.#channel);
    this.#channel = null;
    this.#awaitsReply = false;
    clearTimeout(this.#waiting);
    this.#problem("");
    fill(byId("own-text"));
    fill(byId("copy-outcome"));
    byId("own-code").hidden = byId("copy-code").hidden = true;
  }

  /** @param {() => Promise<unknown>} work */
  #try(work) {
    this.#problem("");
    work().catch((error) => this.#problem(error.message));
  }

  /** @param {string} words */
  #step(words) {
    fill(byId("pairing-step"), words);
  }

  /** @param {string} words */
  #problem(words) {
    fill(byId("pairing-problem"), words);
    byId("pairing-problem").hidden = !words;
  }
}
