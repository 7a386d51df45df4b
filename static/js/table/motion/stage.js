// What every motion is made of. The page always holds the true state, and a motion only holds parts
// of it back for a moment. So any motion can be cut short, and a tap or a key does that.

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const stage = Object.assign(document.createElement("div"), { id: "stage", ariaHidden: "true" });
document.body.append(stage);

/** For each motion that is under way, a function that ends it at once. */
const endings = new Set();

export const isStill = () => stillness.matches || document.hidden;

export function skip() {
  for (const end of endings) end();
}

/** Animate an element. It shows the first keyframe until it starts, and its own style once it ends. */
export function animate(element, keyframes, options, whenDone = () => {}) {
  if (!element) return;
  const animation = element.animate(keyframes, { easing: "ease-out", fill: "backwards", ...options });
  const end = () => {
    endings.delete(end);
    animation.cancel();
    whenDone();
  };
  endings.add(end);
  animation.onfinish = end;
}

/** Do something after `delay`. If the motion is skipped first, do `ifSkipped` instead. */
export function later(delay, action, ifSkipped = () => {}) {
  const timer = setTimeout(() => endings.delete(end) && action(), delay);
  const end = () => {
    endings.delete(end);
    clearTimeout(timer);
    ifSkipped();
  };
  endings.add(end);
}

/** Keep an element unseen for `duration`. */
export function hide(element, duration) {
  if (duration > 0) animate(element, { opacity: [0, 0] }, { duration });
}

/** Where an element is on the screen, or null if it is not shown. `x` and `y` are its centre. */
export function placeOf(element) {
  const { x, y, width, height } = element?.getBoundingClientRect() ?? {};
  return width ? { x: x + width / 2, y: y + height / 2, width, height } : null;
}

/** The transform that puts a prop's centre at a place. */
export const at = ({ x, y }, { turn = 0, scale = 1 } = {}) =>
  `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${turn}deg) scale(${scale})`;

/** A prop is an element that exists only for one motion, such as a tile in the air. */
export function prop(className, textContent = "") {
  return Object.assign(document.createElement("span"), { className, textContent });
}

/** Put a prop on the stage, and take it away after its keyframes. It is unseen until they start. */
export function perform(element, keyframes, options) {
  stage.append(element);
  animate(element, { opacity: [1, 1], ...keyframes }, { fill: "none", ...options }, () => element.remove());
}

/** Show one of the page's shouts, such as "Blocked!", at a place. It grows or shrinks from the scale `from`. */
export function shout(name, place, { delay = 0, from = 0.3, duration = 1000 } = {}) {
  const word = prop(`shout shout-${name}`, document.getElementById("shouts").dataset[name]);
  stage.append(word);
  const half = word.offsetWidth / 2 + 8;
  const x = Math.max(half, Math.min(place.x, innerWidth - half));
  const scales = [from, 1.1, 1, 1, 1];
  const transform = scales.map((scale) => at({ x, y: place.y }, { turn: -5, scale }));
  perform(word, { transform, opacity: [0, 1, 1, 1, 0], offset: [0, 0.15, 0.25, 0.8, 1] }, { delay, duration, easing: "linear" });
}

/** Throw `count` small props outward from a place. */
export function burst(className, place, { count, reach, fall = 0, delay = 0, duration }) {
  for (let number = 0; number < count; number++) {
    const [angle, far] = [(2 * Math.PI * number) / count, reach * (0.6 + 0.4 * Math.random())];
    const out = (share, drop) => ({ x: place.x + Math.cos(angle) * far * share, y: place.y + Math.sin(angle) * far * share + drop });
    const turn = 720 * (Math.random() - 0.5);
    const transform = [at(place, { scale: 0.3 }), at(out(0.85, 0), { turn: turn / 2 }), at(out(1, fall), { turn })];
    perform(prop(className), { transform, opacity: [1, 1, 0] }, { delay, duration });
  }
}

addEventListener("pointerdown", skip, { capture: true });
addEventListener("keydown", skip, { capture: true });
addEventListener("resize", skip);
document.addEventListener("visibilitychange", skip);
