// Sends this browser's time zone to the server in a cookie, so that dates are shown in that zone.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const isKept = () => document.cookie.split("; ").includes(`zone=${zone}`);

if (zone && !isKept()) {
  document.cookie = `zone=${zone}; path=/; max-age=31536000; samesite=lax`;
  // This page was rendered without the cookie, so reload it if its dates or times may be wrong.
  const isOtherDay = document.querySelector(`[data-today]:not([data-today="${new Date().toLocaleDateString("sv")}"])`);
  const isOff = (document.querySelector("time, [type=datetime-local]") || isOtherDay) && document.body.dataset.zone !== zone;
  // If a link to today's page redirected to the wrong day's, follow that link again.
  const again = performance.getEntriesByType("navigation")[0]?.redirectCount && isOtherDay?.href;
  if (isOff && isKept()) location.replace(again || location.href.split("#")[0]);
}
