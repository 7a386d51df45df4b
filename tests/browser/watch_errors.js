// Keeps every script error of a tab's pages, for engines whose drivers do not report them.

(() => {
  const note = (error) => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${error}\n`);
  // In the capture phase this also hears of a script or a stylesheet that did not load.
  addEventListener("error", ({ message, filename, lineno, target }) =>
    note(message ? `${message} at ${filename}:${lineno}` : `Not loaded: ${target.src ?? target.href}`), true);
  addEventListener("unhandledrejection", ({ reason }) => note(`${reason} ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => note(`${event.violatedDirective} ${event.blockedURI}`));
  console.error = (...parts) => note(parts.join(" "));
  // A test throws an error this way, because Firefox hides from the page what a driver's script throws.
  addEventListener("throw", () => {
    throw new Error("On purpose");
  });
})();

