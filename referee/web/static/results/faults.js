// Each fault, with its sound.
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";
import { dateOf, routeOf } from "../review/game-list.js";
import { play, stop } from "../review/player.js";
import { quoted } from "../review/words.js";
import { selection } from "./address.js";

function listenButton(game, { start, end }) {
  function onclick({ currentTarget: pressed }) {
    if (pressed.ariaPressed === "true") return stop();
    const clip = `${routeOf(game.id)}/clip?start=${start}&end=${end}`;
    play({ clip, start, end, speed: 1 }, (time) => (pressed.ariaPressed = time !== null));
  }
  return game.audio_deleted
    ? button({ label: t("Son effacé", "Audio deleted"), class: "small", disabled: true })
    : button({ label: t("Écouter", "Listen"), icon: "speaker", class: "small", "aria-pressed": false, onclick });
}

export function faultList(games, kinds) {
  const item = (game, name, call) =>
    h(
      "li",
      null,
      listenButton(game, call),
      h("strong", null, selection.player ? dateOf(game) : name),
      h("span", { class: "kind" }, unbroken(kinds[call.kind])),
      h("p", null, h("span", { class: "hint" }, unbroken(call.question)), " ", call.heard && quoted(call.heard)),
      h("a", { href: `/review?game=${encodeURIComponent(game.id)}&call=${call.moment}` }, t("Revoir", "Review")),
    );
  const items = [...games].reverse().flatMap((game) => game.players.flatMap(({ name, calls }) => calls.map((call) => item(game, name, call))));
  return items.length > 0 && h("section", { class: "panel stack faults" }, h("h2", null, t("Réécouter les fautes", "Hear the faults again")), h("ul", null, items));
}
