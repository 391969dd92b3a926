/** Runs before the page's own script, and puts a worker in the server's place. */

import { device } from "../device.js";
import { Carrier } from "./carrier.js";
import { install, isInstalled } from "./installing.js";
import * as keeping from "./keeping.js";
import { Progress } from "./progress.js";

const [carrier, progress] = [new Carrier(), new Progress()];

Object.assign(device, {
  /** @type {typeof device.carry} */
  async carry(path, request) {
    const response = await carrier.carry(path, request);
    if (request.method === "POST" && response.ok) void keeping.askToKeep();
    return response;
  },
  hasTerminal: false,
  // It waits, so that whatever is asked next does not hold up the welcome.
  keepsData: () => running.then(keeping.isPromised),
  whereItIs: keeping.whereItIs,
});
carrier.onFailure = (why) => progress.failed(why);

/** On a slow line, the rest must not get in the way of the welcome. */
const welcomed = new Promise((resolve) => {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("main h1")) return;
    watcher.disconnect();
    resolve(null);
  });
  watcher.observe(document.body, { childList: true, subtree: true });
  carrier.onHeldUp = () => {
    progress.heldUp();
    resolve(null);
  };
});

async function start() {
  const installing = welcomed.then(() =>
    install(progress, keeping.announceUpdate, keeping.changeOver),
  );
  if (!isInstalled()) await installing;
  progress.starting();
  keeping.started(await carrier.start());
  progress.done();
}

const running = start();
