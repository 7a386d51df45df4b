// A frame is HTML from the server that refills some of the page's regions.

const shown = new Map();

/** The regions of a frame, by id. */
export function parseFrame(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const regions = template.content.querySelectorAll("[hx-swap-oob]");
  return new Map([...regions].map((region) => [region.id, region]));
}

/** Have htmx swap in the regions that differ from what is shown. Returns their ids. */
export function swapRegions(regions) {
  const changed = [...regions.values()].filter(
    ({ id, innerHTML }) => document.getElementById(id) && (id === "notice" || shown.get(id) !== innerHTML),
  );
  for (const { id, innerHTML } of changed) shown.set(id, innerHTML);
  const focused = document.activeElement;
  const html = changed.map((region) => region.outerHTML).join("");
  const chosen = [...document.querySelectorAll("#keep-name, #own-name")].map(({ id, value }) => [id, value]);
  const open = [...document.querySelectorAll(".pop-up:popover-open")].map(({ id }) => id);
  if (html) htmx.swap(document.body, html, { swapStyle: "none", settleDelay: 0 });
  for (const [id, value] of chosen) Object.assign(document.getElementById(id) ?? {}, { value });
  for (const id of open) document.getElementById(id)?.togglePopover(true);
  if (focused?.id && !focused.isConnected) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
  return new Set(changed.map((region) => region.id));
}

/** Make the next frame refill this region, even if its HTML has not changed. */
export function forgetRegion(id) {
  shown.delete(id);
}

const PATIENCE_MS = 8000;

/** Fetch a frame, by POST if there is a `body`. A thrown error has the `response`, if one came. */
export async function fetchFrame(url, body, patienceMs = PATIENCE_MS) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "HX-Request": "true" },
    signal: AbortSignal.timeout(patienceMs),
  });
  if (!response.ok) throw Object.assign(new Error(`The server answered ${response.status}.`), { response });
  return response.text();
}

/** What submitting this form with this button would post. */
export function formBody(form, submitter) {
  return new URLSearchParams(new FormData(form, submitter));
}
