// A service worker, since Chrome on Android shows notifications only through one. It sees no request.

addEventListener("install", () => skipWaiting());

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(
    clients.matchAll({ type: "window", includeUncontrolled: true }).then((tabs) => {
      const tab = tabs.find(({ url }) => url === event.notification.data) ?? tabs[0];
      return tab ? tab.focus() : clients.openWindow(event.notification.data);
    }),
  );
});
