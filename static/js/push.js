// Asks this browser for a push subscription, and posts it.

const form = document.getElementById("push");

async function subscribe() {
  // Ask for permission first, because Safari allows that only in direct response to a press.
  if ((await Notification.requestPermission()) !== "granted") throw new Error("Not allowed");
  const registration = await navigator.serviceWorker.register(form.dataset.worker);
  const worker = registration.active ?? registration.installing ?? registration.waiting;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  // Drop any earlier subscription: it may use another key, or its push service may have ended it.
  await (await registration.pushManager.getSubscription())?.unsubscribe();
  return registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
}

form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  try {
    const { endpoint, keys } = (await subscribe()).toJSON();
    for (const [name, value] of Object.entries({ endpoint, ...keys })) form.elements[name].value = value;
    form.submit();
  } catch {
    form.querySelector("[role=alert]").hidden = false;
  }
});
