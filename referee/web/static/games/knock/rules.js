import { stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { bell, icon } from "../../shared/icons.js";
import { quoted, speech } from "../../shared/speech.js";
import { face } from "./cards.js";

await stylesheet(import.meta.url, "css/cards.css");

const CALLS = speech.calls.map(quoted).join(", ");
const REFEREE = {
  cards: t(
    `Annoncez chaque coup : ${CALLS}. Il suit la partie, sonne si une carte ne va pas et compte les points.`,
    `Say each move, in ${speech.name}: ${CALLS}. It follows the game, rings at a wrong card and keeps the score.`,
  ),
  phones: t(
    "Il distribue. Chacun voit sa main sur son téléphone, et y touche la carte à jouer.",
    "It deals. Each player sees their hand on their phone, and taps the card to play.",
  ),
  sheet: t(
    "Il tient la marque. Après chaque manche, dites-lui qui a fini et les cartes qui restent.",
    "It keeps the score. After each round, tell it who went out and which cards are left.",
  ),
};

export function rules({ view, setup }) {
  const { mode = "cards", wild_jack: wildJack } = view ?? setup;
  const anywhere = wildJack ? t(" Il se pose sur toute carte.", " It goes on any card.") : "";
  return {
    aim: t(
      "Videz votre main de 7 cartes. Après la dernière manche, le plus petit total gagne.",
      "Empty your hand of 7 cards. After the last round, the lowest total wins.",
    ),
    points: [
      [
        icon("card"),
        t("À votre tour", "On your turn"),
        t("Posez une carte de même couleur (pique, cœur…) ou de même valeur. Sinon, piochez-en une, et posez-la si elle va.", "Play a card of the same suit or rank. If you cannot, draw one, and play it if it fits."),
      ],
      [
        icon("check"),
        t("Toc toc !", "Knock!"),
        t("Plus qu'une carte ? Toquez avant que le suivant joue. Sinon, vous piocherez au lieu de finir.", "One card left? Knock before the next player moves, or you will draw instead of going out."),
      ],
      [
        face({ rank: "2", suit: "clubs" }),
        t("Le deux fait piocher", "A two makes them draw"),
        t(
          "Le suivant pioche 2 cartes, ou pose un deux : 4, 6… Qui a pioché peut en poser une, de la couleur du dernier deux.",
          "The next player draws 2 cards, or plays a two: 4, 6… Whoever drew may play one of them, in the suit of the last two.",
        ),
      ],
      [face({ rank: "8", suit: "diamonds" }), t("Le huit fait sauter", "An eight skips"), t("Le suivant passe son tour.", "The next player misses a turn.")],
      [
        face({ rank: "J", suit: "spades" }),
        t("Le valet demande", "A jack names a suit"),
        t("Le suivant doit jouer la couleur demandée, ou un autre valet.", "The next player must play that suit, or another jack.") + anywhere,
      ],
      [face({ rank: "K", suit: "hearts" }), t("Le roi change le sens", "A king turns play round"), t("Jusqu'au prochain roi.", "Until the next king.")],
      [
        icon("flag"),
        t("Les points", "The points"),
        t(
          "Qui finit marque 0. Les autres comptent leur main : roi, valet, huit et deux 20 ; dame 10 ; as 1 ; le reste, sa valeur.",
          "Whoever goes out scores 0. The others count their hands: king, jack, eight and two 20; queen 10; ace 1; the rest at face value.",
        ),
      ],
      [bell(), t("L'arbitre", "The referee"), REFEREE[mode]],
    ],
  };
}
