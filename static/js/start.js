// Runs the page's modules if the browser is recent enough (docs/playing.md lists the versions). An
// older browser gets the plain forms, so this file uses only syntax that every browser reads.

(function () {
  var isSupported = "popover" in HTMLElement.prototype && window.AbortSignal && "timeout" in AbortSignal;
  if (isSupported) document.documentElement.className = "scripted";

  function run(link) {
    var script = document.createElement("script");
    script.type = "module";
    script.src = link.href;
    script.async = false;
    document.head.appendChild(script);
  }

  document.addEventListener("DOMContentLoaded", function () {
    var refresh = document.querySelector("meta[name=plain-refresh]");
    if (isSupported) {
      document.querySelectorAll("link[data-run]").forEach(run);
    } else if (refresh) {
      setTimeout(function () {
        location.replace(location.href);
      }, 1000 * refresh.content);
    }
  });
})();
