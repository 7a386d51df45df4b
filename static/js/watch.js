// Keeps an event's page or its projector up to date over a socket. While that is down, it asks now and then.

import { fetchFrame, parseFrame, swapRegions } from "./frames.js";
import { Line } from "./line.js";

const ASK_EVERY_MS = 15000;
// A busy server or a page that is being left also silences the socket for a moment.
const WARN_AFTER_MS = 4000;

/**
 * @param {object} hooks `show(regions)` swaps a frame's regions in, and `more()` returns the end of the socket's query.
 */
export function watchEvent({ show = swapRegions, more = () => "" }) {
  const { path, socket, key = "", stamp } = document.querySelector("[data-socket]").dataset;
  const offline = document.getElementById("offline");
  // The stamp is true only until the page changes. After that, a new socket must send everything.
  let seen = stamp;
  let warning;
  const query = () => new URLSearchParams({ key, seen });

  function onFrame(html) {
    const regions = parseFrame(html);
    if (regions.size) seen = "";
    show(regions);
    if (regions.has("main")) {
      clearInterval(asking);
      line.close();
    }
  }

  function onState(isUp) {
    clearTimeout(warning);
    if (isUp) offline.hidden = true;
    else warning = setTimeout(() => (offline.hidden = false), WARN_AFTER_MS);
  }

  async function ask() {
    try {
      onFrame(await fetchFrame(`${path}?${query()}`));
      offline.hidden = true;
    } catch ({ response }) {
      offline.hidden = false;
      if ([403, 404].includes(response?.status)) location.assign(path + location.search);
    }
  }

  const line = new Line(socket, { query: () => `${query()}&${more()}`, onFrame, onState });
  const asking = setInterval(() => line.isUp || ask(), ASK_EVERY_MS);
}
