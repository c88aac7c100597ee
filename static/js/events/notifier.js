/** A service worker that only opens the table when a phone's notification is tapped. */

addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(/** @type {any} */ (self).clients.openWindow(event.notification.data));
});
