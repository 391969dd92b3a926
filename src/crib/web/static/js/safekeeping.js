/** Whether the player's games are backed up, and backing them up in one tap. It draws nothing. */

import { file, get, post } from "./api.js";
import { device } from "./device.js";
import { download } from "./download.js";

const MANY_GAMES = 10;
/** A backup that has waited longer than this for its second tap is made afresh. */
const FRESH_MS = 120_000;
const DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });
const TAP_AGAIN = "The backup is ready. Tap the button again to choose where it goes.";
const NOT_SENT = "The backup was not sent anywhere.";

/** @param {string | null} last */
function whenLast(last) {
  if (!last) return "You have not made a backup yet";
  return `Your last backup was on ${DAY.format(new Date(last))}`;
}

/** @param {import("#answers").Backups} backups */
function inWords({ last, games_since }) {
  const games = games_since === 1 ? "1 game has" : `${games_since.toLocaleString("en")} games have`;
  const first = whenLast(last);
  if (!games_since) return `${first}.`;
  return `${first}, and ${games} been played here ${last ? "since" : "so far"}.`;
}

/** Return a sentence on when the last backup was, and how much has been played since. */
export async function lastBackup() {
  return inWords(await get("/api/backups"));
}

/** Return a sentence on when the last backup was. It counts no games, which may be other people's. */
export async function lastBackupDay() {
  return `${whenLast((await get("/api/backups")).last)}.`;
}

/** Return the reason to back up now, or "" unless many games are at risk. It waits for Crib to start. */
export async function reasonToBackUp() {
  if (await device.keepsData()) return "";
  const backups = await get("/api/backups");
  if (backups.games_since < MANY_GAMES) return "";
  return `This browser has not promised to keep your games. ${inWords(backups)}`;
}

/** A computer's share sheet has nowhere to save a file. */
const hasShareSheet = () => "canShare" in navigator && matchMedia("(pointer: coarse)").matches;

/**
 * Return the backup under a name that this browser will share, if there is one.
 *
 * Chromium, known by `userAgentData`, shares only text, PDF and media, whatever `canShare` says.
 * Crib knows a backup by its contents.
 * @param {File} backup
 */
function shareable(backup) {
  const asText = new File([backup], `${backup.name}.txt`, { type: "text/plain" });
  const choices = "userAgentData" in navigator ? [asText] : [backup, asText];
  return choices.find((choice) => navigator.canShare({ files: [choice] }));
}

/** @param {File} backup @returns {Promise<string>} "" if it was sent, or else the error's name. */
async function share(backup) {
  const shared = shareable(backup);
  if (!shared) return "NotSupportedError";
  return navigator.share({ files: [shared] }).then(
    () => "",
    (error) => error.name,
  );
}

/** A backup that took so long to make that its tap no longer counted. @type {{backup: File, until: number} | undefined} */
let waiting;

/**
 * Hand a backup to the share sheet, or else download it. Call this straight from a tap.
 * @returns {Promise<string>} A sentence on what happened. A refusal is thrown.
 */
export async function backUp() {
  if (!hasShareSheet()) return download(await file("/api/backup"));
  const ready = waiting && Date.now() < waiting.until ? waiting.backup : undefined;
  waiting = undefined;
  const backup = ready ?? (await file("/api/backup?note=false"));
  const fault = await share(backup);
  if (fault === "AbortError") return NOT_SENT;
  if (fault === "NotAllowedError" && !ready) {
    waiting = { backup, until: Date.now() + FRESH_MS };
    return TAP_AGAIN;
  }
  const news = fault ? download(backup) : "The backup has gone to the place that you chose.";
  await post("/api/backups/note").catch(() => {}); // The backup is good even if storage is full.
  return news;
}
