// Shows a push, and opens its page when it is pressed. It handles no request of any page.

addEventListener("push", (event) => {
  const { title, text, link } = event.data.json();
  const options = { body: text, tag: link, renotify: true, data: link, icon: "/static/img/icon-192.png" };
  event.waitUntil(registration.showNotification(title, options));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(clients.openWindow(event.notification.data));
});
