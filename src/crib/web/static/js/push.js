/** This browser's side of being told of a turn with the page closed: the worker, and its subscription. */

import { get, post } from "./api.js";
import { go } from "./navigation.js";

/**
 * How notices stand on this device. "install" is an iPhone or iPad that needs Crib on its home screen.
 * @typedef {{is: "on" | "off" | "install" | "blocked" | "impossible", key?: string, why?: string}} Standing
 */

const NOT_SECURE = "Notices need a host whose address begins with https. This one’s does not.";
const NOT_HERE =
  "This browser cannot show notices. If you opened Crib inside a messaging app, open your private link in Chrome or Safari instead.";
const TOO_OLD = "Notices need iOS 16.4 or later. You can update this device in its Settings.";
const NOT_ALLOWED = "Notices are still off. Try again, and choose Allow when your browser asks.";
const NO_SERVICE =
  "This browser could not turn notices on. Check that you are online, and not in a private window.";

/** Only a page that came by HTTPS has one, and not in every private window. */
const container = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
/** @type {Promise<ServiceWorkerRegistration | undefined> | undefined} */
let registering;

/** An iPad says that it is a Mac. */
const isApplePhone =
  /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 0;
export const isOnHomeScreen = () => matchMedia("(display-mode: standalone)").matches;

/** Start the host's service worker, once. Never call this on the site, which has its own. */
export function worker() {
  registering ??= container?.register("sw.js").catch(() => (registering = undefined));
  return registering;
}

/** @returns {Promise<Standing>} */
export async function standing() {
  const { why_not, key, endpoint } = await get("/api/push");
  if (!key) return { is: "impossible", why: why_not ?? "" };
  if (!isSecureContext) return { is: "impossible", why: NOT_SECURE };
  if (isApplePhone && !isOnHomeScreen()) return { is: "install" };
  const pushManager = (await worker())?.pushManager;
  if (!pushManager || !("Notification" in window))
    return { is: "impossible", why: isApplePhone ? TOO_OLD : NOT_HERE };
  if (Notification.permission === "denied") return { is: "blocked" };
  const own = await pushManager.getSubscription().catch(() => null);
  return { is: own && own.endpoint === endpoint ? "on" : "off", key };
}

/** Call this straight from a tap, or Safari does not ask. @param {string} key The host's. */
export async function turnOn(key) {
  const permission = await Notification.requestPermission();
  if (permission === "denied") return;
  if (permission !== "granted") throw new Error(NOT_ALLOWED);
  const { endpoint, keys } = await subscribe(key).catch(() => Promise.reject(Error(NO_SERVICE)));
  await post("/api/push/subscribe", { endpoint, ...keys });
}

/** Subscribe afresh: an old subscription may be dead, or for another key. @param {string} key */
async function subscribe(key) {
  const registration = await worker();
  if (!registration) throw new Error();
  await container?.ready;
  const { pushManager } = registration;
  await (await pushManager.getSubscription())?.unsubscribe();
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  return made.toJSON();
}

export async function turnOff() {
  await post("/api/push/unsubscribe");
  const own = await (await worker())?.pushManager.getSubscription();
  await own?.unsubscribe().catch(() => {});
}

/** Put the number of waiting games on the app's icon, and take down notices of any other. @param {Set<number>} games */
export async function markIcon(games) {
  await navigator.setAppBadge?.(games.size).catch(() => {});
  const shown = await (await worker())?.getNotifications?.().catch(() => []);
  for (const notice of shown ?? []) if (!games.has(notice.data?.game)) notice.close();
}

// A notice was tapped while this page was open.
container?.addEventListener("message", ({ data }) => data?.to && go(data.to));
