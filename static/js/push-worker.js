// A service worker that shows push notifications and opens their links. It intercepts no requests.

addEventListener("push", (event) => {
  const { title, text, link } = event.data.json();
  const options = { body: text, tag: link, renotify: true, data: link, icon: "/static/img/icon-192.png" };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});

// A browser may end a subscription and ask for a new one, with no page open.
addEventListener("pushsubscriptionchange", (event) => event.waitUntil(renew(event.newSubscription)));

async function renew(given) {
  const { key, token } = await (await fetch("/inbox/push/renewal/")).json();
  if (!key) return;
  const subscription = given ?? (await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key }));
  const { endpoint, keys } = subscription.toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, csrfmiddlewaretoken: token });
  await fetch("/inbox/push/", { method: "POST", body, redirect: "manual" });
}
