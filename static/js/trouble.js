// Says that a request failed, wherever the page has no better place for it.

const SHOWN_MS = 6000;

const box = document.getElementById("trouble");
let timer = null;

/** Show the error message for a failed `response`. With no response, say that the server is unreachable. */
export function showTrouble(response) {
  const minutes = Math.ceil(response?.headers.get("Retry-After") / 60);
  const { unreachable, failed, tooOften, busy } = box.dataset;
  const byStatus = { 429: tooOften.replace("N", minutes || 1), 503: busy };
  box.textContent = response ? (byStatus[response.status] ?? failed) : unreachable;
  // Close and reopen the popover, so that it lies above any panel that was opened after it.
  box.togglePopover(false);
  box.togglePopover(true);
  clearTimeout(timer);
  timer = setTimeout(clearTrouble, SHOWN_MS);
}

export function clearTrouble() {
  box.togglePopover(false);
}

document.addEventListener("htmx:sendError", () => showTrouble());
document.addEventListener("htmx:responseError", () => showTrouble(new Response()));
