import { winnerScreen } from "../../../laptop/winner.js";
import { announce } from "../../../shared/announce.js";
import { h } from "../../../shared/dom.js";
import { language, t } from "../../../shared/i18n.js";
import { pawn } from "../../../shared/pawns.js";

const MOST_NAMED = 8;

/** The board beside it has the scores, so this names only the winners. */
export function classEnding(table, { players, classroom: { pawns, winners, in_teams: inTeams }, rematch }) {
  const best = pawns.filter(({ seat }) => winners.includes(seat));
  const listed = (each) => new Intl.ListFormat(language).format(each.map(({ name }) => name));
  const title = best.length > 1 ? t("Ex æquo !", "It's a tie!") : t(`${best[0].name} a gagné !`, `${best[0].name} wins!`);
  const named = best.length > 1 ? best : inTeams ? players.filter(({ colour, absent }) => colour === best[0].colour && !absent) : [];
  const details = named.length > MOST_NAMED ? t(`Bravo aux ${named.length} gagnants.`, `Well done to all ${named.length}.`) : listed(named);
  announce(title);
  return winnerScreen(table, { picture: best.length === 1 && pawn(best[0].colour), title, details: details && h("p", null, details), rematch });
}
