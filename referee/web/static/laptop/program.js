// What would otherwise take a terminal: an icon that starts the referee, and a button that stops it.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { bell } from "../shared/icons.js";
import { button } from "../shared/keys.js";

const complain = (error) => toast(error.message);

/** Shown for as long as there is no icon. */
export function iconOffer(look) {
  function made() {
    offer.hidden = true;
    toast(t("L'icône « referee » est sur le Bureau : elle lancera l'arbitre.", "The “referee” icon is on the desktop: it will start the referee."));
  }
  const offer = button({
    label: t("Mettre une icône sur le Bureau", "Put an icon on the desktop"),
    icon: "bell",
    class: look,
    hidden: true,
    onclick: () => api("/program/icon", {}).then(made, complain),
  });
  api("/program/icon").then((icon) => (offer.hidden = icon.made), () => {});
  return offer;
}

export function stopButton(table) {
  const label = t("Arrêter l'arbitre", "Stop the referee");
  const element = button({ id: "stop", label, icon: "power", bare: true, class: "ghost", onclick: () => confirmStopping(table) });
  return table.watch(element, ({ linked }) => (element.disabled = !linked));
}

function confirmStopping(table) {
  function stopped() {
    dialog.close();
    showStopped(table);
  }
  const { playing, game_id: recorded } = table.state;
  const fate = recorded
    ? t("La partie est enregistrée : vous la retrouverez au prochain lancement.", "The game is recorded: you will find it at the next start.")
    : t("Cette partie n'est pas enregistrée : elle sera perdue.", "This game is not recorded: it will be lost.");
  const dialog = openDialog(
    t("Arrêter l'arbitre ?", "Stop the referee?"),
    playing && h("p", null, fate),
    h(
      "div",
      { class: "row" },
      button({ label: t("Arrêter", "Stop"), icon: "power", class: "primary", onclick: () => api("/program/stop", {}).then(stopped, complain) }),
      button({ label: t("Continuer", "Carry on"), onclick: () => dialog.close() }),
    ),
    iconOffer("quiet"),
  );
}

/** Covers the page until the referee has gone and come back. */
function showStopped(table) {
  const title = t("L'arbitre est arrêté", "The referee has stopped");
  const cover = h(
    "dialog",
    { class: "stopped", "aria-label": title, onclose: () => cover.remove() },
    bell(),
    h("h1", null, title),
    h("p", null, t("Il n'écoute plus. Vous pouvez fermer cet onglet.", "It is no longer listening. You can close this tab.")),
  );
  document.body.append(cover);
  cover.showModal();
  let gone = false;
  table.watch(cover, ({ linked }) => (linked ? gone && cover.close() : (gone = true)));
}
