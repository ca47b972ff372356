import { openDialog } from "../shared/dialog.js";
import { h, region } from "../shared/dom.js";
import { checkbox, select } from "../shared/fields.js";
import { t, unbroken } from "../shared/i18n.js";
import { button } from "../shared/keys.js";

const PATIENCE_MS = 25000; // with no phone after this long, the help unfolds by itself

const HELP = [
  t(
    "Le téléphone doit être sur le même Wi-Fi que l'ordinateur, et non sur un réseau « invités ».",
    "The phone must be on the same Wi-Fi as the laptop, and not on a guest network.",
  ),
  t(
    "Si le pare-feu le demande, autorisez Python sur les réseaux privés. Sous Windows, le Wi-Fi doit être marqué « privé ».",
    "If the firewall asks, allow Python on private networks. On Windows, the Wi-Fi must be marked as private.",
  ),
  t("Coupez le VPN, sur l'ordinateur comme sur le téléphone.", "Switch off any VPN, on the laptop and on the phone."),
  t("Sans téléphone, chaque joueur a sa touche sur le clavier.", "Without a phone, each player has a key."),
];

const AUTO_LOCK = t(
  "Coupez le verrouillage automatique : un téléphone en veille perd la course.",
  "Switch auto-lock off: a phone that sleeps loses the race.",
);

let panels = 0;
let awaitedRound = null;

/** Once for a resumed game: shows the code until the phones that it was played with are back. */
export function awaitPhones(table) {
  const { round, playing, phones } = table.state;
  if (!playing || round === awaitedRound || !phones.awaited.length) return;
  awaitedRound = round;
  const missing = h("p", { role: "status" });
  const showMissing = region(missing, (names) => [unbroken(t("Scannez le code : ", "Scan the code: ")), h("strong", null, names.join(", "))]);
  const carryOn = button({ label: t("Jouer sans attendre", "Play without waiting"), onclick: () => dialog.close() });
  const dialog = openDialog(t("On attend les téléphones", "Waiting for the phones"), missing, phonesPanel(table), carryOn);
  table.watch(missing, ({ state: { phones: { awaited } } }) => (awaited.length ? showMissing(awaited) : dialog.close()));
}

/** A phone cannot leave its seat during a game, or it could look at every hand: the laptop has to agree. */
export function disownedSeats(table) {
  const list = h("div", { role: "alert" });
  const request = (name) =>
    h(
      "p",
      { class: "alert loading" },
      t(`Un téléphone a choisi « ${name} » par erreur.`, `A phone picked “${name}” by mistake.`),
      button({ label: t("Libérer la place", "Free the seat"), class: "small", onclick: () => table.send("free_seat", { name }) }),
      button({ label: t("Ne rien changer", "Leave it"), class: "small", onclick: () => table.send("keep_seat", { name }) }),
    );
  const show = region(list, (names) => names.map(request));
  return table.watch(list, ({ state }) => show(state.phones.seats.filter((seat) => seat.disowned).map((seat) => seat.name)));
}

export function phonesPanel(table) {
  const id = `phones-${++panels}`;
  const [toggle, code, addresses, seats] = [h("div"), h("div", { class: "qr" }), h("div"), h("ul", { class: "seats" })];
  const help = h(
    "details",
    null,
    h("summary", null, t("Le téléphone n'y arrive pas ?", "The phone cannot get through?")),
    addresses,
    h(
      "ul",
      { class: "help" },
      HELP.map((line) => h("li", null, line)),
    ),
  );
  let chosen = 0;
  let waitingSince = null;

  const showToggle = region(toggle, (open) =>
    checkbox(t("Jouer avec les téléphones", "Play with phones"), open, (on) => table.send("phones", { open: on }), {
      id: `${id}-switch`,
      role: "switch",
    }),
  );
  const showCode = region(code, (open, link) => {
    if (!open)
      return h(
        "p",
        { class: "hint" },
        t("Rien à installer : un code à scanner.", "Nothing to install: just a code to scan."),
      );
    if (!link)
      return h("p", { class: "caution" }, t("Cet ordinateur n'est sur aucun réseau.", "This laptop is on no network."));
    return [
      h("img", { src: `/qr.svg?link=${encodeURIComponent(link)}`, alt: t("Code QR à scanner", "QR code to scan") }),
      h("a", { class: "join-link", href: link, target: "_blank" }, link),
      h("p", { class: "hint" }, unbroken(AUTO_LOCK)),
    ];
  });
  const showAddresses = region(addresses, (links) => {
    const options = links.map((link, index) => [index, new URL(link).hostname]);
    const pick = (index) => update((chosen = index));
    return links.length > 1 && select(t("Essayer une autre adresse", "Try another address"), options, chosen, pick);
  });
  const showSeats = region(seats, (list) => list.filter((seat) => seat.taken).map((seat) => seatRow(table, seat)));

  function update() {
    const { open, links, reached, seats: list } = table.state.phones;
    showToggle(open);
    showCode(open, links[chosen] ?? links[0]);
    showAddresses(links);
    showSeats(list);
    help.hidden = !open;
    waitingSince = open && !reached ? (waitingSince ?? performance.now()) : null;
    if (waitingSince !== null && performance.now() - waitingSince > PATIENCE_MS) {
      help.open = true;
      waitingSince = Infinity;
    }
  }
  table.send("addresses");
  return table.watch(h("div", { class: "phones stack" }, toggle, code, seats, help), update);
}

function seatRow(table, { name, online }) {
  return h(
    "li",
    null,
    h("bdi", null, name),
    h(
      "span",
      { class: ["lamp", online ? "on" : "off"] },
      online ? t("connecté", "connected") : t("en veille", "asleep"),
    ),
    button({
      label: t(`Libérer la place de ${name}`, `Free ${name}'s seat`),
      icon: "close",
      bare: true,
      onclick: () => table.send("free_seat", { name }),
    }),
  );
}
