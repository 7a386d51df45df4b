// Short messages: toasts on screen, and announcements for screen readers.

const TOAST_MS = 5000;
const SPOKEN_LINES = 6;

const notice = document.getElementById("notice");
const announcer = document.getElementById("announcer");
let timer = null;

// An open panel covers everything outside it, so move the notice inside while it is open.
document.getElementById("panel")?.addEventListener("toggle", ({ target, newState }) => {
  if (newState === "open") target.append(notice);
  else announcer.after(notice);
});

function paragraph(text, className = "") {
  return Object.assign(document.createElement("p"), { textContent: text.trim(), className });
}

export function toast(text, kind = "") {
  notice.replaceChildren(paragraph(text, `toast is-local ${kind}`));
  expireToast();
}

export function expireToast(after = TOAST_MS) {
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), after);
}

export function announce(text) {
  announcer.append(paragraph(text));
  if (announcer.children.length > SPOKEN_LINES) announcer.firstElementChild.remove();
}
