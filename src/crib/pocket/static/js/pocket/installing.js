/** Keeping Crib on the device: the first download, and updates. */

/** @import { Progress } from "./progress.js" */

const SITE = new URL("../..", import.meta.url).href;
const SCRIPT = `${SITE}sw.js`;
const RETRY_MS = 1500;
/** How often the first download may bring nothing new from a host that answers. */
const FRUITLESS_TRIES = 4;
/** A copy that takes longer than this to be found whole is not called so. */
const REFILL_MS = 15_000;

/** Only a page that came by HTTPS has one, and not in every private window. */
const container = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
/** @type {ServiceWorkerRegistration | undefined} */
let registration;

/** Whether this page came from the copy on the device. Another site's worker does not count. */
export const isInstalled = () => container?.controller?.scriptURL === SCRIPT;
const hasUpdate = () => Boolean(registration?.waiting && registration.active);
export const takeUpdate = () => registration?.waiting?.postMessage("now");

/** @param {ServiceWorker} worker @param {string[]} states @returns {Promise<void>} */
function reaching(worker, states) {
  return new Promise((resolve) => {
    const look = () => [...states, "redundant"].includes(worker.state) && resolve();
    worker.addEventListener("statechange", look);
    look();
  });
}

/** Fetch whatever the copy on the device has lost. @returns {Promise<boolean>} Whether it is whole now. */
export async function worksOffline() {
  const active = (await container?.getRegistration(SITE).catch(() => undefined))?.active;
  if (active?.scriptURL !== SCRIPT) return false;
  const { port1, port2 } = new MessageChannel();
  active.postMessage("refill", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, REFILL_MS, false);
  });
}

/** Try once to put the site on the device. @returns {Promise<boolean>} Whether that is settled, for good or ill. */
async function tryToInstall() {
  try {
    registration = await container?.register(SCRIPT);
  } catch (error) {
    return !(error instanceof TypeError); // Anything else is the browser's refusal.
  }
  const first = registration?.active ? null : (registration?.installing ?? registration?.waiting);
  if (first) await reaching(first, ["activated"]);
  return !registration || Boolean(registration.active);
}

const hostAnswers = () => fetch(SCRIPT, { cache: "no-store" }).then(Boolean, () => false);

/** Keep trying for as long as only the connection is at fault. @param {Progress} progress */
async function download(progress) {
  let [percent, fruitless, hopeless] = [0, 0, false];
  const channel = new BroadcastChannel(`crib ${SITE}`);
  channel.onmessage = ({ data }) => {
    if (data === "hopeless") hopeless = true;
    else if (data > percent) {
      [percent, fruitless] = [data, 0];
      progress.fetched(percent);
    }
  };
  while (!hopeless && fruitless < FRUITLESS_TRIES && !(await tryToInstall())) {
    if (await hostAnswers()) fruitless++;
    else progress.cutOff();
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  channel.close();
}

/**
 * Put the site on the device, and keep it whole and up to date. Ends when it is there, or cannot be.
 * @param {Progress} progress
 * @param {() => void} updated Called when a new version is waiting.
 * @param {() => void} replaced Called when it has taken over, which any tab may ask for.
 */
export async function install(progress, updated, replaced) {
  await download(progress);
  if (!container || !registration) return;
  // The old version's scripts are gone now, from every tab.
  if (isInstalled()) container.oncontrollerchange = replaced;
  const watch = async () => {
    if (registration?.installing) await reaching(registration.installing, ["installed"]);
    if (hasUpdate()) updated();
  };
  registration.onupdatefound = watch;
  void watch();
  // On a home screen, the page may stay open for weeks.
  const look = () => {
    if (document.hidden) return;
    registration?.update().catch(() => {});
    void worksOffline();
  };
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
}
