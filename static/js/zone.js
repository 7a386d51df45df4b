// Tells the server this browser's time zone, in which it then writes every date.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isKept = () => document.cookie.split("; ").includes(`zone=${zone}`);

if (zone && !isKept()) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  // Only this browser's first page in a zone was written without it.
  const isOtherDay = document.querySelector(`[data-today]:not([data-today="${new Date().toLocaleDateString("sv")}"])`);
  const isOff = (document.querySelector("time, [type=datetime-local]") || isOtherDay) && document.body.dataset.zone !== zone;
  // An address that leads to today's page has led to another day's, so it is asked again.
  const again = performance.getEntriesByType("navigation")[0]?.redirectCount && isOtherDay?.href;
  if (isOff && isKept()) location.replace(again || location.href.split("#")[0]);
}
