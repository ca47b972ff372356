// The referee's own voice: its volume, and the offer of the natural one.
import { h, region } from "../shared/dom.js";
import { field } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { credit } from "./upgrade.js";

export function volumeSlider(table) {
  const onchange = ({ target }) => table.send("volume", { volume: target.valueAsNumber });
  const slider = h("input", { type: "range", name: "volume", min: 0, max: 100, step: 5, onchange });
  let shown;
  return table.watch(field(t("Volume de sa voix", "Volume of its voice"), slider), ({ state }) => {
    if (state.voice.volume !== shown) slider.value = shown = state.voice.volume;
  });
}

const offer = (table, voice, trouble) => [
  h(
    "div",
    { class: "stack tight" },
    h("h2", null, t("Donnez une belle voix à l'arbitre", "Give the referee a natural voice")),
    h("p", { class: "hint" }, unbroken(`${voice.gain} ${voice.cost}.`)),
    credit(voice),
    trouble && h("p", { class: "caution", role: "alert" }, icon("warning"), unbroken(trouble)),
  ),
  button({
    id: "fetch-voice",
    label: t(`Télécharger (${voice.size})`, `Download (${voice.size})`),
    icon: "download",
    onclick: () => table.send("fetch_voice", { name: voice.name }),
  }),
];

export function voiceOffer(table) {
  const panel = h("section", { id: "voice-offer", class: "panel upgrade" });
  const show = region(panel, ({ text, fraction, news, offers, trouble }) => {
    if (news) return h("p", { class: "row", role: "status" }, icon("check"), unbroken(news));
    if (text) return h("label", { class: "stack tight" }, h("strong", null, unbroken(text)), h("progress", { value: fraction }));
    return offers.length ? offer(table, offers[0], trouble) : null;
  });
  return table.watch(panel, ({ state }) => show(state.voice.upgrade));
}
