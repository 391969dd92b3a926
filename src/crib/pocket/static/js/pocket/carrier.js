/** Takes the page's requests to the worker. Until that has started, the glimpse answers what it can. */

import { gameOnTable } from "../dom.js";
import { readGlimpse } from "./store.js";

const BUILD = document.querySelector("meta[name=crib-build]")?.getAttribute("content") ?? "";
const JSON_TYPE = { "Content-Type": "application/json" };

/** @returns {Promise<Record<string, string>>} */
async function firstAnswers() {
  const { empty, glimpse } = await readGlimpse();
  if (empty) return (await fetch("welcome.json")).json();
  return glimpse?.build === BUILD ? glimpse.answers : {};
}

export class Carrier {
  /** @type {Promise<Record<string, string>> | null} */
  #glimpse = firstAnswers().catch(() => ({}));
  /** @type {Map<number, (response: Response) => void>} */
  #waiting = new Map();
  #sent = 0;
  #worker;
  /** @type {(worker: Worker) => void} */
  #started = () => {};
  /** Called when a request has to wait for the start. */
  onHeldUp = () => {};
  /** @type {(why: string) => void} */
  onFailure = () => {};

  constructor() {
    /** @type {Promise<Worker>} */
    this.#worker = new Promise((resolve) => (this.#started = resolve));
  }

  /** @returns {Promise<boolean>} Whether the browser stores anything. */
  start() {
    const seed = new URLSearchParams(location.search).get("seed") ?? "";
    const touches = String(navigator.maxTouchPoints);
    const options = new URLSearchParams({ build: BUILD, seed, touches });
    const worker = new Worker(`worker/worker.js?${options}`, { type: "module" });
    worker.onerror = () => this.onFailure("broken");
    // A page that is kept for the Back button could hold a transaction open, against every tab.
    addEventListener("pagehide", () => worker.terminate());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    return new Promise((resolve) => {
      worker.onmessage = ({ data }) => {
        if (data.failed) this.onFailure(data.failed);
        else if (data.ready) {
          this.#glimpse = null;
          this.#started(worker);
          resolve(data.stores);
        } else {
          const headers = {
            "Content-Type": data.type,
            "Content-Disposition": `attachment; filename="${data.name}"`,
          };
          this.#waiting.get(data.number)?.(
            new Response(data.content, { status: data.status, headers }),
          );
          this.#waiting.delete(data.number);
        }
      };
    });
  }

  /** @param {string} path @param {RequestInit} request @returns {Promise<Response>} */
  async carry(path, { method = "GET", body, headers }) {
    const person = new Headers(headers).get("Crib-Person");
    const known = method === "GET" && (await this.#glimpse)?.[`${person} ${path}`];
    if (known) return new Response(known, { headers: JSON_TYPE });
    if (this.#glimpse) this.onHeldUp();
    const [worker, number] = [await this.#worker, ++this.#sent];
    const content = new Blob(body ? [/** @type {Blob | string} */ (body)] : []);
    worker.postMessage({ number, method, path, person, body: content, game: gameOnTable() });
    return new Promise((resolve) => this.#waiting.set(number, resolve));
  }
}
