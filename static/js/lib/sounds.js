/** Quiet sounds. They are synthesised, so there is nothing to download. */

import { preference } from "./preferences.js";

/** @typedef {[voice: "tone" | "rustle", hertz: number, at: number, seconds: number, volume: number]} Note */

/** @type {(pitches: number[], gap: number, seconds: number, volume: number) => Note[]} */
const melody = (pitches, gap, seconds, volume) =>
  pitches.map((hertz, beat) => ["tone", hertz, beat * gap, seconds, volume]);

/** @satisfies {Record<string, Note[]>} */
const SOUNDS = {
  card: [
    ["rustle", 1800, 0, 0.07, 0.22],
    ["tone", 150, 0.01, 0.06, 0.06],
  ],
  slide: [["rustle", 3400, 0, 0.15, 0.08]],
  deal: [0, 1, 2, 3, 4].map((beat) => ["rustle", 2600, beat * 0.07, 0.06, 0.1]),
  chips: [0, 1, 2].map((beat) => ["tone", 2700 + beat * 310, beat * 0.045, 0.04, 0.03]),
  knock: [0, 1].map((beat) => ["tone", 170, beat * 0.11, 0.07, 0.12]),
  refusal: [["tone", 196, 0, 0.16, 0.07]],
  turn: [["tone", 784, 0.18, 0.3, 0.035]],
  win: [523, 659, 784].map((hertz, beat) => ["tone", hertz, 0.3 + beat * 0.11, 0.5, 0.06]),
  loss: [392, 330].map((hertz, beat) => ["tone", hertz, 0.3 + beat * 0.16, 0.45, 0.04]),
  last: melody([880, 1175], 0.09, 0.3, 0.09),
  caught: melody([311, 233, 175], 0.1, 0.24, 0.13),
  jump: [["rustle", 1200, 0, 0.12, 0.2], ...melody([523, 784, 1047], 0.045, 0.12, 0.07)],
  stack: [["tone", 98, 0, 0.25, 0.2], ...melody([262, 330, 415], 0.06, 0.16, 0.08)],
  suit: melody([659, 831, 988, 1319], 0.05, 0.3, 0.035),
  allIn: [["rustle", 400, 0, 0.5, 0.2], ...melody([110, 110, 165], 0.14, 0.4, 0.2)],
  pot: [0, 1, 2, 3, 4, 5, 6].map((beat) => ["tone", 2500 + (beat % 3) * 380, 0.35 + beat * 0.05, 0.04, 0.03]),
  tick: [["tone", 1320, 0, 0.035, 0.035]],
  chime: melody([659, 988], 0.16, 0.7, 0.18),
};

/** @typedef {keyof typeof SOUNDS} Sound */

/** @type {AudioContext | undefined} */
let audio;
/** A sound that could not start within this time is dropped, or they would all play at once later. */
const MOST_DELAY_MS = 500;

/** @returns {Promise<AudioContext>} It may stay pending until the page is next touched. */
async function wake() {
  audio ??= new AudioContext();
  if (audio.state !== "running") await audio.resume();
  return audio;
}

// Safari starts audio only during a tap or a key press, and stops it again when the phone is locked.
for (const gesture of ["pointerup", "touchend", "click", "keydown"]) {
  addEventListener(gesture, () => preference("sound") && wake().catch(() => {}), { capture: true });
}

/** @param {Sound} name */
export function sound(name) {
  if (!preference("sound") || navigator.userActivation?.hasBeenActive === false) return;
  const askedAt = performance.now();
  wake().then(
    (awake) => performance.now() - askedAt < MOST_DELAY_MS && play(awake, SOUNDS[name]),
    () => {}, // The device has no audio.
  );
}

let hearsCues = false;

/** For a page with a sound switch. A replay draws the same boards, and stays silent. */
export function hearCues() {
  hearsCues = true;
}

/** @param {Sound} name The sound of something that a board or a count is showing. */
export function cue(name) {
  if (hearsCues) sound(name);
}

/**
 * @param {AudioContext} audio
 * @param {Note[]} notes
 */
function play(audio, notes) {
  for (const [voice, hertz, at, seconds, volume] of notes) {
    const start = audio.currentTime + at;
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
    const source = voice === "tone" ? new OscillatorNode(audio, { frequency: hertz }) : noise(audio, seconds);
    const band = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz });
    source.connect(band).connect(fade).connect(audio.destination);
    source.start(start);
    source.stop(start + seconds);
  }
}

/**
 * @param {AudioContext} context
 * @param {number} seconds
 */
function noise(context, seconds) {
  const buffer = context.createBuffer(1, Math.ceil(seconds * context.sampleRate), context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  return new AudioBufferSourceNode(context, { buffer });
}
