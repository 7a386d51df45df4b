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

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text.trim(), className });
}

/** Show a message for a few seconds. Returns its element. */
export function toast(text, kind = "") {
  const message = element("p", "", `toast is-local ${kind}`);
  message.append(element("span", text));
  notice.replaceChildren(message);
  expireToast();
  return message;
}

export function expireToast(after = TOAST_MS) {
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), after);
}

export function announce(text) {
  announcer.append(element("p", text));
  if (announcer.children.length > SPOKEN_LINES) announcer.firstElementChild.remove();
}

export function forgetAnnouncements() {
  announcer.replaceChildren();
}
