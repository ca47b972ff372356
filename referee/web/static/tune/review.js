// A game's most doubtful clips, one at a time. The referee's opinion is kept back, so that it sways nobody.
import { toast } from "../shared/announce.js";
import { api } from "../shared/api.js";
import { h, region } from "../shared/dom.js";
import { t } from "../shared/i18n.js";
import { anyBanned } from "../shared/speech.js";
import { icon } from "../shared/icons.js";
import { button } from "../shared/keys.js";
import { place, playButton, playClip, stopClip } from "./clips.js";
import { study } from "./job.js";

const ANSWERS = [
  ["fault", t("C'est une faute", "It is a fault"), "bell"],
  ["fine", t("Pas de faute", "No fault"), "check"],
  ["unsure", t("Impossible à dire", "Cannot tell"), "skip"],
];

const question = ({ kind }) =>
  kind === "repeat"
    ? t("Est-ce la même réponse pour la troisième fois ?", "Is it the same answer for the third time?")
    : t(`Le joueur qui répond dit-il ${anyBanned("ou")} ?`, `Does the answerer say ${anyBanned("or")}?`);

export async function reviewScreen(screen, page) {
  if (!(await study(screen, page.game))) return;
  const clips = await api("/tune/doubts");
  const panel = h("section", { class: "panel stack narrow centred" });
  const show = region(panel, (at) => (at < clips.length ? clipStep(at) : lastStep()));

  function go(at) {
    show(at);
    if (at < clips.length) playClip(clips[at].number);
    else stopClip();
  }

  async function answer(at, given) {
    try {
      await api("/tune/review", { number: clips[at].number, answer: given });
      clips[at].answer = given;
      go(at + 1);
    } catch (error) {
      toast(error.message);
    }
  }

  const back = (at) => at > 0 && button({ label: t("Précédent", "Back"), icon: "back", key: "ArrowLeft", class: "quiet small", onclick: () => go(at - 1) });

  function clipStep(at) {
    const clip = clips[at];
    const choice = ([given, label, picture], index) =>
      button({ id: given, label, icon: picture, key: String(index + 1), "aria-pressed": clip.answer === given, onclick: () => answer(at, given) });
    return [
      h("p", { id: "step", class: "hint" }, t(`Extrait ${at + 1} sur ${clips.length}`, `Clip ${at + 1} of ${clips.length}`)),
      h("progress", { value: at, max: clips.length, "aria-hidden": true }),
      h("h1", null, question(clip)),
      playButton(clip.number, { id: "listen", key: "Space", class: "primary large" }),
      h("p", { class: "hint" }, place(clip)),
      h("div", { class: "row" }, ANSWERS.map(choice)),
      back(at),
    ];
  }

  const lastStep = () => [
    h("h1", null, clips.length ? t("Merci !", "Thank you!") : t("Rien à réécouter", "Nothing to review")),
    h("p", null, t("Le réglage en tiendra compte. Le score de la partie ne change pas.", "Tuning takes this into account. The game's score stays as it is.")),
    h("a", { id: "tune", class: "button primary large", href: "#thresholds" }, icon("sliders"), t("Régler les seuils", "Tune the thresholds")),
    back(clips.length),
  ];

  screen.replaceChildren(panel);
  go(0);
}
