// Quiet sounds, made on the spot with Web Audio.

import { recall, remember } from "./remember.js";

// Each note is [hertz, starts after seconds, lasts seconds, loudness].
const SOUNDS = {
  tile: [[820, 0, 0.04, 0.1], [240, 0, 0.07, 0.14]],
  draw: [[330, 0, 0.08, 0.05]],
  pass: [[200, 0, 0.12, 0.05]],
  deal: [[700, 0, 0.04, 0.05], [620, 0.07, 0.04, 0.05], [760, 0.14, 0.04, 0.05]],
  turn: [[660, 0.14, 0.22, 0.04]],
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
