import { h, region, setVars } from "../shared/dom.js";
import { select } from "../shared/fields.js";
import { t } from "../shared/i18n.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { ordersSwitch } from "./orders.js";
import { volumeSlider } from "./voice.js";

const NARROWBAND = t(
  "Ce micro a un son de téléphone (casque Bluetooth ?) : l'arbitre entendra mal. Prenez celui de l'ordinateur.",
  "This microphone sounds like a telephone (a Bluetooth headset?): the referee will hear badly. Use the laptop's own.",
);

export function levelMeter(table) {
  const meter = h("span", { class: "level", role: "meter", "aria-label": t("Niveau du micro", "Microphone level") });
  return table.watch(meter, ({ status }) => {
    setVars(meter, { level: status.level });
    meter.setAttribute("aria-valuenow", Math.round(status.level * 100));
  });
}

let panels = 0;

export function soundPanel(table) {
  const id = `sound-${++panels}`;
  const picker = (kind, label, names, chosen) => {
    const known = chosen && !names.includes(chosen) ? [...names, chosen] : names;
    const options = [[null, t("Celui du système", "The system's own")], ...known.map((name) => [name, name])];
    return select(label, options, chosen, (device) => table.send(kind, { device }), { id: `${id}-${kind}` });
  };
  const pickers = h("div", { class: "stack" });
  const show = region(pickers, (devices, narrowband) => [
    devices.file
      ? h(
          "p",
          null,
          t("L'arbitre écoute un fichier : ", "The referee listens to a file: "),
          h("strong", null, devices.file),
        )
      : picker("microphone", t("Micro", "Microphone"), devices.microphones, devices.microphone),
    narrowband && h("p", { class: "caution", role: "alert" }, icon("warning"), NARROWBAND),
    picker("speaker", t("Haut-parleur", "Speaker"), devices.speakers, devices.speaker),
  ]);
  table.send("devices");
  const panel = h(
    "div",
    { class: "sound stack" },
    h("div", { class: "level-row" }, icon("microphone"), levelMeter(table)),
    pickers,
    button({ label: t("Essayer la sonnette", "Test the bell"), icon: "bell", onclick: () => table.send("test_ring") }),
    volumeSlider(table),
    ordersSwitch(table),
  );
  return table.watch(panel, ({ state, status }) => show(state.devices, status.narrowband));
}
