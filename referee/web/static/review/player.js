// Plays a stretch of a game, one at a time, and never while the referee listens.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { t } from "../shared/i18n.js";

export const SLOW = 0.6;
export const LONGEST_PLAY_S = 60; // slowed down, it still fits in the longest deafness

const audio = document.body.appendChild(new Audio());
let playing = null;
let deafened = false; // since the last stop
let sent = Promise.resolve();

/** In order, or a late stop could make the referee listen again in the middle of the next clip. */
function tell(path, body) {
  const answer = sent.then(() => api(path, body));
  sent = answer.catch(() => {});
  return answer;
}

export async function fetchFile(path) {
  const response = await fetch(path).catch(() => null);
  if (response?.ok) return response.blob();
  const answer = await response?.json().catch(() => null);
  throw new Error(answer?.error ?? t("L'arbitre ne répond pas.", "The referee is not answering."));
}

export const isPlaying = () => playing !== null;

export function stop() {
  const ended = playing;
  if (deafened) tell("/replay/stop", {}).catch(() => {});
  [playing, deafened] = [null, false];
  audio.pause();
  ended?.follow(null);
}

/**
 * `clip` is the path of the sound from `start` to `end`. `speaker`, if given, is the route that has the table play it.
 * follow(time) is called as it plays, and follow(null) when it ends.
 */
export async function play({ clip, speaker, start, end, speed }, follow) {
  stop();
  const mine = (playing = { follow });
  deafened = true;
  try {
    const byTable = speaker && (await tell(speaker, { speed })).played;
    const began = performance.now();
    if (!byTable) await playHere(mine, clip, (end - start) / speed, speed);
    const tick = () => {
      if (playing !== mine) return;
      const time = start + (byTable ? ((performance.now() - began) / 1000) * speed : audio.currentTime);
      if (time >= end || (!byTable && audio.ended)) {
        playing = null;
        return follow(null);
      }
      follow(time);
      requestAnimationFrame(tick);
    };
    tick();
  } catch (error) {
    if (playing !== mine) return;
    stop();
    toast(error instanceof DOMException ? t("Le navigateur ne peut pas jouer ce son.", "The browser cannot play this sound.") : error.message);
  }
}

async function playHere(mine, clip, seconds, speed) {
  const sound = await fetchFile(clip);
  if (playing === mine) await tell("/replay/deafen", { seconds: seconds + 0.5 }); // the browser takes a moment to start
  if (playing !== mine) return;
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(sound);
  audio.playbackRate = speed;
  await audio.play();
}
