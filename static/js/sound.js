// Quiet sounds, made on the spot with Web Audio.

import { recall, remember } from "./remember.js";

// Each note is [hertz, starts after seconds, lasts seconds, loudness].
const clack = (after, loudness = 0.1) => [[1900, after, 0.015, loudness / 2], [820, after, 0.04, loudness], [240, after, 0.07, 1.4 * loudness]];
const tune = (hertz, step, last, loudness = 0.07) =>
  hertz.map((note, number) => [note, number * step, number === hertz.length - 1 ? last : 2 * step, loudness]);

const SOUNDS = {
  tile: clack(0),
  matador: [...clack(0, 0.14), ...tune([659, 698, 659, 988], 0.07, 0.4)],
  draw: [[330, 0, 0.08, 0.05], [392, 0.05, 0.1, 0.04]],
  pass: [0.06, 0.24].flatMap((after) => [[150, after, 0.09, 0.25], [420, after, 0.025, 0.1]]),
  deal: [0, 0.08, 0.15, 0.24, 0.31, 0.4, 0.47].flatMap((after) => clack(after, 0.03)),
  out: tune([523, 784, 1047], 0.08, 0.35),
  blocked: [[147, 0.12, 0.45, 0.2], [156, 0.12, 0.45, 0.14], [620, 0.12, 0.04, 0.1]],
  count: [[1250, 0, 0.03, 0.03]],
  points: tune([988, 1319], 0.07, 0.35, 0.05),
  won: [...tune([523, 659, 784, 1047, 784, 1047], 0.12, 0.8), [659, 0.6, 0.8, 0.04]],
  lost: tune([392, 349, 311, 262], 0.24, 0.8, 0.06),
  turn: [[660, 0.45, 0.22, 0.04]],
  call: [[523, 0, 0.25, 0.08], [659, 0.15, 0.25, 0.08], [784, 0.3, 0.45, 0.08]],
};

let context = null;
let isMuted = recall("muted") === true;

// Sound may start only once the visitor has done something, and on iOS only inside that tap.
for (const type of ["click", "touchend", "keydown"]) {
  addEventListener(type, ({ isTrusted }) => isTrusted && wake(), { capture: true });
}

function wake() {
  if (!navigator.userActivation.hasBeenActive) return;
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
}

export function play(name) {
  if (isMuted) return;
  wake();
  if (!context) return;
  for (const [hertz, delay, length, loudness] of SOUNDS[name] ?? []) {
    const start = context.currentTime + delay;
    const tone = new OscillatorNode(context, { type: "triangle", frequency: hertz });
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(loudness, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

const button = document.getElementById("mute");
button?.setAttribute("aria-pressed", isMuted);
button?.addEventListener("click", () => {
  isMuted = !isMuted;
  remember("muted", isMuted);
  button.setAttribute("aria-pressed", isMuted);
});
