// The bar that follows a player who is waiting for quick pair, or has a seat at another table.

import { fetchFrame, formBody, parseFrame, swapRegions } from "./frames.js";
import { Line } from "./line.js";
import { play } from "./sound.js";
import { setCall } from "./title.js";
import { showTrouble } from "./trouble.js";

export function followSeek(bar) {
  const code = document.querySelector("[data-code]")?.dataset.code;
  const line = new Line(code ? `/ws/seek/${code}/` : "/ws/seek/", { onFrame: show });

  function show(html) {
    swapRegions(parseFrame(html));
    const link = bar.querySelector("#paired");
    if (!bar.firstElementChild) {
      bar.hidden = true;
      setCall("seek", "");
      line.close();
      return;
    }
    if (setCall("seek", bar.querySelector("[data-call]")?.dataset.call)) play("call");
    // Someone who is only waiting goes straight there. Someone who is busy chooses when.
    if (link && !document.hidden && document.getElementById("lobby")) {
      line.close();
      location.assign(link.href);
    }
  }

  bar.addEventListener("submit", async (event) => {
    event.preventDefault();
    await fetchFrame(bar.action, formBody(bar)).then(show, ({ response }) => showTrouble(response));
  });
}
