// Runs the page's modules if the browser is recent enough (docs/playing.md lists the versions). An
// older browser gets the plain forms, so this file uses only syntax that every browser reads.

(function () {
  var isSupported = "popover" in HTMLElement.prototype && window.AbortSignal && "timeout" in AbortSignal;
  var earlyTap = null;

  // The hand is on screen before its module has run. Only the last tap is kept, because someone
  // who sees no answer taps again, and a second tap would put the tile back.
  function keepTap(event) {
    if (!event.target.closest(".held")) return;
    event.stopImmediatePropagation();
    earlyTap = event;
  }

  function repeatTap() {
    removeEventListener("click", keepTap, true);
    var tile = earlyTap && document.getElementById(earlyTap.target.closest(".held").id);
    if (tile) tile.dispatchEvent(new MouseEvent("click", earlyTap));
  }

  function runModules() {
    var script;
    document.querySelectorAll("link[data-run]").forEach(function (link) {
      script = document.createElement("script");
      script.type = "module";
      script.src = link.href;
      script.async = false;
      document.head.appendChild(script);
    });
    // The scripts run in order, so the last one's event comes after all have run.
    script.onload = script.onerror = repeatTap;
  }

  if (isSupported) {
    document.documentElement.className = "scripted";
    addEventListener("click", keepTap, true);
  }

  document.addEventListener("DOMContentLoaded", function () {
    var refresh = document.querySelector("meta[name=plain-refresh]");
    if (isSupported) {
      runModules();
    } else if (refresh) {
      setTimeout(function () {
        location.replace(location.href);
      }, 1000 * refresh.content);
    }
  });
})();
