import { stylesheet } from "../../shared/dom.js";
import { t } from "../../shared/i18n.js";
import { bell, icon } from "../../shared/icons.js";
import { pawn } from "../../shared/pawns.js";
import { no, otherBanned, quoted, speech, yes } from "../../shared/speech.js";
import { loneSquare } from "./parts/board.js";

await stylesheet(import.meta.url, "css/board.css");

const others = (or) => [...otherBanned, ...speech.slang.slice(0, 1)].map(quoted).join(or);
const undo = speech.orders && quoted(`${speech.orders.name}, ${speech.orders.ways.undo}`);
const FAULTS = t(
  `Dire ${yes} ou ${no}. Et, sauf règle maison : ${others(" ou ") && `dire ${others(" ou ")}, `}répondre de la tête, trop attendre, refuser, ou répondre trois fois pareil.`,
  `Saying “${yes}” or “${no}”. Also, house rules aside: ${others(" or ") && `${others(" or ")}, `}a nod, waiting too long, refusing, or the same answer three times.`,
);

const onBoard = () => ({
  aim: t(`Répondez à tout sans dire ${yes} ni ${no}. Le premier pion au centre gagne.`, `Answer everything without saying “${yes}” or “${no}”. The first pawn in the centre wins.`),
  answerer: t("Le premier joueur à sa droite qui n'est pas sur DRING répond.", "The first player to their right who is not on DING answers."),
  survived: t("Qui tient jusqu'au bout de la carte avance d'une case.", "Whoever gets to the end of the card moves on a square."),
  ringers: [
    loneSquare("D"),
    t("Sur DRING, on sonne", "On DING, you ring"),
    t(
      "À la faute, les joueurs sur une case DRING se ruent sur la sonnette : le plus rapide avance d'une case. Si personne n'y est, ou à deux joueurs, c'est le lecteur qui sonne et avance.",
      "At a fault, the players on a DING square race to the bell, and the fastest moves on a square. With nobody there, or with two players, the reader rings and moves on.",
    ),
  ],
  mistake: t("Sonner sans faute, ou sans en avoir le droit, fait reculer d'une case.", "Ring with no fault, or with no right to, and you go back a square."),
});

const travelling = () => ({
  aim: t(`Répondez à tout sans dire ${yes} ni ${no}. Le premier à 10 cartes gagne.`, `Answer everything without saying “${yes}” or “${no}”. The first to hold 10 cards wins.`),
  answerer: t("Le joueur à sa droite répond.", "The player to their right answers."),
  survived: t("Qui tient jusqu'au bout de la carte la gagne.", "Whoever gets to the end of the card wins it."),
  ringers: [
    pawn("blue"),
    t("Tous les autres sonnent", "Everyone else rings"),
    t("À la faute, le plus rapide à sonner gagne la carte.", "At a fault, the fastest to ring wins the card."),
  ],
  mistake: t("Sonner sans faute coûte une carte.", "Ring with no fault, and you give a card back."),
});

const REFEREE = {
  auto: t(
    "Il sonne dès qu'il entend la faute. Si plusieurs peuvent sonner, appuyez vite sur votre chiffre ou votre téléphone. Il ne voit pas les signes de tête : touche T.",
    "It rings as soon as it hears a fault. If several may ring, be quick to press your number or your phone. It cannot see a nod: press T.",
  ),
  race: t(
    "Il se tait : sonnez avec votre chiffre, votre téléphone ou une vraie sonnette, et il dit si c'était juste. Il ne voit pas les signes de tête : touche T.",
    "It keeps quiet: ring with your number, your phone or a real bell, and it says whether you were right. It cannot see a nod: press T.",
  ),
};

const alone = () => ({
  aim: t(`Réponds à tout sans dire ${yes} ni ${no}, le plus longtemps possible.`, `Answer everything without saying “${yes}” or “${no}”, for as long as you can.`),
  points: [
    [icon("speaker"), t("L'arbitre lit", "The referee reads"), t("Réponds à voix haute, sans rien toucher. À chaque carte, il va plus vite.", "Answer aloud, and touch nothing. It goes faster with each card.")],
    [icon("flag"), t("Les fautes", "The faults"), FAULTS],
    [bell(), t("Une faute, et c'est fini", "One fault ends it"), (undo ? t(`S'il a mal entendu, dis ${undo}. `, `If it misheard, say ${undo}. `) : "") + t("Tes meilleures séries sont gardées.", "Your best runs are kept.")],
  ],
});

const READ_ALOUD = {
  turns: t("L'arbitre lit les cartes, et chacun répond à son tour.", "The referee reads the cards, and everyone answers in turn."),
  ringers: () => [pawn("blue"), t("Tous les autres sonnent", "Everyone else rings"), t("À la faute, le plus rapide à sonner marque.", "At a fault, the fastest to ring scores.")],
};

function inClass(mode) {
  const race = t("Les autres équipes, ou les autres joueurs, sonnent : le plus rapide avance. Sonner à tort fait reculer.", "The other teams, or players, ring: the fastest moves on. A wrong ring goes back a square.");
  const auto = t("L'arbitre sonne, et personne n'avance. Il ne voit pas les signes de tête : touche T.", "The referee rings, and nobody moves. It cannot see a nod: press T.");
  return {
    aim: t(`Répondez à tout sans dire ${yes} ni ${no}. À la fin, le pion le plus avancé gagne.`, `Answer everything without saying “${yes}” or “${no}”. At the end, the pawn furthest on wins.`),
    points: [
      [icon("card"), t("Chacun son tour", "Everyone in turn"), t("Chacun répond à une carte. Les équipes alternent, et ont toutes autant de cartes.", "Each player answers a card. Teams take turns, and all get as many cards.")],
      [icon("flag"), t("Les fautes", "The faults"), FAULTS],
      [pawn("green"), t("Sans faute", "No fault"), t("Qui tient jusqu'au bout avance son pion, ou celui de son équipe.", "Whoever gets to the end moves their pawn on, or their team's.")],
      [bell(), t("À la faute", "At a fault"), mode === "race" ? race : auto],
      [icon("skip"), t("Passer, ou manquer", "Skipped, or away"), t("N passe le tour d'un joueur, X le note absent. « La classe » le fait revenir, ou finit la partie.", "N skips a player, X marks them absent. “The class” brings them back, or ends the game.")],
    ],
  };
}

export function rules({ view, setup }) {
  if ((view ?? setup).classroom) return inClass((view ?? setup.rules).mode);
  if (view ? view.solo : setup.players?.length === 1) return alone();
  const aloud = view ? view.reader === null && view.aloud : setup.read_aloud;
  const { travel, mode = "auto" } = view ?? setup.rules ?? {};
  const { aim, answerer, survived, ringers, mistake } = travel ? travelling() : onBoard();
  const reading = t("Chacun son tour lit une carte, mot pour mot. ", "Each in turn reads a card, word for word. ");
  const out = t(" On ne sonne plus sur cette carte, et la lecture reprend.", " You may not ring again on this card, and the reading goes on.");
  return {
    aim,
    points: [
      [icon("card"), t("L'un lit, l'autre répond", "One reads, one answers"), aloud ? READ_ALOUD.turns : reading + answerer],
      [icon("flag"), t("Les fautes", "The faults"), FAULTS],
      [pawn("green"), t("Sans faute", "No fault"), survived],
      aloud ? READ_ALOUD.ringers() : ringers,
      [icon("undo"), t("Fausse alerte", "A false alarm"), mistake + out],
      [bell(), t("L'arbitre", "The referee"), REFEREE[mode]],
    ],
  };
}
