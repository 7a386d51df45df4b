// Counts the timer down, and pages through lists that are longer than the screen.

const PAGE_MS = 8000;

let page = 0;

function tick() {
  const timer = document.getElementById("timer");
  if (!timer) return;
  timer.dataset.endsAt ??= Date.now() + 1000 * timer.dataset.seconds;
  const seconds = Math.max(0, Math.ceil((timer.dataset.endsAt - Date.now()) / 1000));
  timer.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  timer.classList.toggle("is-up", !seconds);
}

function turn() {
  for (const list of document.querySelectorAll(".rolls")) {
    const step = 0.85 * list.clientHeight;
    const pages = 1 + Math.ceil((list.scrollHeight - list.clientHeight) / step);
    list.scrollTop = (page % pages) * step;
  }
}

tick();
setInterval(tick, 250);
setInterval(() => turn(++page), PAGE_MS);
document.addEventListener("htmx:afterSwap", () => {
  tick();
  turn();
});
