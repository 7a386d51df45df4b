// Every page loads this.

import { followBook } from "./books.js";
import { attendToCalls, told } from "./calls.js";
import { copy } from "./copy.js";
import { parseFrame, swapRegions } from "./frames.js";
import "./guard.js";
import { Line } from "./line.js";
import { guideChoices } from "./new-table.js";
import "./salt.js";
import "./trouble.js";
import "./zone.js";

const withBooks = document.getElementById("books")?.closest("form");
if (withBooks) followBook(withBooks);
const newTable = document.getElementById("new-table");
if (newTable) guideChoices(newTable);

// Keep the one-line summary of a duel's options current, for when they are collapsed again.
for (const options of document.querySelectorAll(".duel")) {
  options.addEventListener("change", () => {
    const chosen = [...options.querySelectorAll("input:checked + b, option:checked")]
      .filter((choice) => choice.closest(".field").offsetParent)
      .map((choice) => choice.textContent);
    options.querySelector("summary span").textContent = `${chosen.join(" · ")} ·`;
  });
}

// A table's or an event's page needs no socket here, because its own socket updates the header too.
const isLobby = document.getElementById("lobby");
if (isLobby || (document.getElementById("counts") && !document.querySelector("[data-sit], [data-socket]"))) {
  new Line(isLobby ? "/ws/lobby/" : "/ws/inbox/", {
    query: told,
    onFrame(html) {
      const regions = parseFrame(html);
      if (regions.has("counts")) document.getElementById("inbox")?.dispatchEvent(new Event("told"));
      swapRegions(regions);
      attendToCalls();
    },
  });
}

// Previous and Next are under a list, so take the reader to the top of the new page of it.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (!detail.requestConfig?.elt.matches(".pages a")) return;
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copies]");
  if (!button) return;
  const input = document.getElementById(button.dataset.copies);
  // If copying fails, the text is left selected.
  input.select();
  copy(button, input.value);
});
