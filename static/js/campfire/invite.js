/** A WebRTC offer or answer, cut down to what differs between phones. docs/campfire-protocol.md has the layout. */

import { fromHex, toHex } from "../lib/bytes.js";

const INVITE = 0x10;
const REPLY = 0x11;
const ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const MOST_ADDRESSES = 4;
const LONGEST_TEXT = 1000;
/** An address's first byte. A browser hides its own behind an mDNS name until it may use the camera. */
const [IPV4, MDNS, IPV6] = [1, 2, 3];
const DAMAGED = "This is not a whole campfire code. Copy or scan it again.";

/** @param {string} host */
function packHost(host) {
  if (/^\d+(\.\d+){3}$/.test(host)) return [IPV4, ...host.split(".").map(Number)];
  if (/^[0-9a-f-]{36}\.local$/.test(host)) return [MDNS, ...fromHex(host.slice(0, 36).replaceAll("-", ""))];
  if (!/^[0-9a-f:]+$/i.test(host)) return null;
  const [before, after = []] = host.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...before, ...Array(8 - before.length - after.length).fill("0"), ...after];
  return [IPV6, ...fromHex(groups.map((group) => group.padStart(4, "0")).join(""))];
}

/**
 * @param {number} kind
 * @param {Uint8Array} bytes
 */
function unpackHost(kind, bytes) {
  if (kind === IPV4) return bytes.join(".");
  if (kind === MDNS) return toHex(bytes).replace(/(.{8})(.{4})(.{4})(.{4})(.*)/, "$1-$2-$3-$4-$5.local");
  return toHex(bytes).replace(/(.{4})(?!$)/g, "$1:");
}

/** @param {RTCSessionDescriptionInit} description */
export function pack({ type, sdp = "" }) {
  const field = (/** @type {string} */ name) => new RegExp(`^a=${name}(\\S+)`, "m").exec(sdp)?.[1] ?? "";
  const word = (/** @type {string} */ text) => [text.length, ...new TextEncoder().encode(text)];
  const addresses = [...sdp.matchAll(/^a=candidate:\S+ 1 udp \d+ (\S+) (\d+) typ host/gim)]
    .flatMap(([, host, port]) => {
      const packed = packHost(host);
      return packed ? [[...packed, Number(port) >> 8, Number(port) & 0xff]] : [];
    })
    .sort((one, other) => one[0] - other[0]);
  if (!addresses.length) throw new Error("This phone is not on a network. Join the hotspot, and try again.");
  return Uint8Array.from([
    type === "offer" ? INVITE : REPLY,
    ...fromHex(field("fingerprint:sha-256 ").replaceAll(":", "")),
    ...word(field("ice-ufrag:")),
    ...word(field("ice-pwd:")),
    ...addresses.slice(0, MOST_ADDRESSES).flat(),
  ]);
}

/**
 * @param {Uint8Array} code
 * @returns {RTCSessionDescriptionInit}
 */
export function unpack(code) {
  let at = 0;
  const take = (/** @type {number} */ count) => {
    at += count;
    if (at > code.length) throw new Error(DAMAGED);
    return code.subarray(at - count, at);
  };
  const word = () => {
    const text = new TextDecoder().decode(take(take(1)[0]));
    if (!/^[\w+/=-]{4,}$/.test(text)) throw new Error(DAMAGED);
    return text;
  };
  const [kind] = take(1);
  if (kind !== INVITE && kind !== REPLY) throw new Error(DAMAGED);
  const lines = [
    ...["v=0", "o=- 1 1 IN IP4 0.0.0.0", "s=-", "t=0 0", "a=group:BUNDLE 0"],
    ...[
      "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
      "c=IN IP4 0.0.0.0",
      "a=mid:0",
      "a=sctp-port:5000",
    ],
    `a=fingerprint:sha-256 ${toHex(take(32))
      .toUpperCase()
      .replace(/(..)(?!$)/g, "$1:")}`,
    `a=ice-ufrag:${word()}`,
    `a=ice-pwd:${word()}`,
    // The inviter starts the handshake, since it is the last to have the other's code.
    `a=setup:${kind === INVITE ? "active" : "passive"}`,
  ];
  for (let index = 1; at < code.length; index += 1) {
    const [family] = take(1);
    if (family < IPV4 || family > IPV6 || index > MOST_ADDRESSES) throw new Error(DAMAGED);
    const host = unpackHost(family, take(family === IPV4 ? 4 : 16));
    const [high, low] = take(2);
    lines.push(`a=candidate:${index} 1 udp ${2 ** 30 - index} ${host} ${high * 256 + low} typ host`);
  }
  return { type: kind === INVITE ? "offer" : "answer", sdp: `${lines.join("\r\n")}\r\n` };
}

/** Fletcher-16, so that a slip in copying is refused and not waited on. @param {Uint8Array} bytes */
function checksum(bytes) {
  let [low, high] = [0, 0];
  for (const byte of bytes) {
    low = (low + byte) % 255;
    high = (high + low) % 255;
  }
  return [high, low];
}

/** Base 32, which a QR code holds tightly. @param {Uint8Array} code */
export function toText(code) {
  const bits = [...code, ...checksum(code)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return (bits.match(/.{1,5}/g) ?? [])
    .map((five) => ALPHABET[Number.parseInt(five.padEnd(5, "0"), 2)])
    .join("");
}

/** In any case, and with whatever spaces, quotes or line breaks a messenger has added. @param {string} text */
export function fromText(text) {
  if (text.length > LONGEST_TEXT) throw new Error(`A code has at most ${LONGEST_TEXT} characters.`);
  const letters = [...text.toUpperCase().replace(/[^A-Z2-7]/g, "")];
  const bits = letters.map((letter) => ALPHABET.indexOf(letter).toString(2).padStart(5, "0")).join("");
  const bytes = Uint8Array.from(bits.match(/.{8}/g) ?? [], (eight) => Number.parseInt(eight, 2));
  const code = bytes.slice(0, -2);
  if (!code.length || checksum(code).join() !== bytes.slice(-2).join()) throw new Error(DAMAGED);
  return code;
}
