/**
 * A host's service worker. It shows the notices that the host pushes, and keeps no files, so the
 * page is never out of date. The site that runs without a host has another in its place.
 */

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @param {PushMessageData | null} data @returns {{game?: number, words?: string, waiting?: number}} */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** Every push must be shown, or Safari ends the subscription. @param {PushMessageData | null} data */
async function show(data) {
  const { game, words = "A game is waiting for you.", waiting = 1 } = read(data);
  const options = { body: words, icon: "icon.png", tag: `game-${game}`, renotify: true };
  await service.registration.showNotification("Crib", { ...options, data: { game } });
  await service.navigator.setAppBadge?.(waiting).catch(() => {});
}

/** Go to a game, in a window of this Crib's if one is open. @param {number} [game] */
async function open(game) {
  const [{ scope }, to] = [service.registration, game ? `#/game/${game}` : "#/"];
  const windows = await service.clients.matchAll({ type: "window", includeUncontrolled: true });
  const ours = windows.find(({ url }) => url.replace(/[?#].*/, "") === scope);
  if (!ours) return service.clients.openWindow(scope + to);
  ours.postMessage({ to });
  return ours.focus();
}

/** Give the host the subscription that has taken the place of one. @param {PushSubscription | null} old */
async function renew(old) {
  const { pushManager } = service.registration;
  const made = old ? await pushManager.subscribe(old.options) : await pushManager.getSubscription();
  if (!made) return;
  const { endpoint, keys } = made.toJSON();
  const body = JSON.stringify({ endpoint, ...keys });
  const headers = { "Content-Type": "application/json" };
  await fetch("api/push/subscribe", { method: "POST", headers, body });
}

service.addEventListener("install", (event) => event.waitUntil(service.skipWaiting()));
service.addEventListener("push", (event) => event.waitUntil(show(event.data)));
service.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data?.game));
});
service.addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(renew(event.oldSubscription));
});
