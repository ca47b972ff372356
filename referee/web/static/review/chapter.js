// One card or round: its waveform with a cursor, and its transcript under it.
import { api } from "../shared/api.js";
import { h } from "../shared/dom.js";
import { t, unbroken } from "../shared/i18n.js";
import { waveform } from "./waveform.js";
import { clock, lines, look, overlaps, VOICES } from "./words.js";

const STEPS_S = { ArrowLeft: -0.2, ArrowDown: -1, ArrowRight: 0.2, ArrowUp: 1, Home: -Infinity, End: Infinity };

/** seek(time) is called when the cursor is moved by hand. Returns {element, show(chapter, game), point(time)}. */
export function chapterPanel(route, seek) {
  const [title, time] = [h("h2"), h("span", { id: "time", class: "hint" })];
  const transcript = h("div", { class: "transcript", tabindex: 0, role: "group", "aria-label": t("Transcription", "Transcript") });
  let [span, cursor, peaks, moments, spoken, current] = [null, 0, [], [], [], null];

  const move = (to) => seek(Math.min(span.end, Math.max(span.start, to)));
  const wave = waveform({
    role: "slider",
    tabindex: 0,
    "aria-label": t("Position dans le son", "Position in the audio"),
    onmousedown: (event) => event.preventDefault(), // with no focus here, the arrows go on jumping between calls
    onclick({ clientX }) {
      const { left, width } = wave.element.getBoundingClientRect();
      move(span.start + ((clientX - left) / width) * (span.end - span.start));
    },
    onkeydown(event) {
      if (!(event.key in STEPS_S)) return;
      event.preventDefault();
      move(cursor + STEPS_S[event.key]);
    },
  });

  function line(words) {
    const word = (each) => {
      const moment = moments.find((one) => overlaps(one, each));
      const hint = `${clock(each.start)} · ${Math.round(each.confidence * 100)} %`;
      const element = h(moment ? "mark" : "span", { class: moment && look(moment).name, title: hint, onclick: () => move(each.start) }, each.text);
      spoken.push({ ...each, element });
      return [element, " "];
    };
    const [{ start, voice, name }] = words;
    return h("p", { class: voice }, h("small", null, clock(start), " ", h("bdi", null, name || VOICES[voice] || "")), h("span", null, words.map(word)));
  }

  function show(chapter, game) {
    if (span?.start !== chapter.start || span.end !== chapter.end) {
      [span, peaks] = [chapter, []];
      const drawn = (found) => span.start === chapter.start && wave.draw(span, (peaks = found), moments);
      api(`${route}/peaks?start=${span.start}&end=${span.end}`).then(drawn, () => {}); // a flat line says enough
    }
    [moments, spoken] = [game.moments.filter((moment) => overlaps(moment, span)), []];
    title.textContent = unbroken(chapter.title);
    wave.element.setAttribute("aria-valuemin", span.start);
    wave.element.setAttribute("aria-valuemax", span.end);
    wave.draw(span, peaks, moments);
    const said = lines(game.words.filter((word) => overlaps(word, span))).map(line);
    transcript.replaceChildren(...(said.length ? said : [h("div", { class: "hint" }, t("Aucun mot n'a été entendu.", "No word was heard."))]));
  }

  function point(at) {
    cursor = at;
    wave.point(at);
    time.textContent = `${clock(at)} (${clock(span.start)} – ${clock(span.end)})`;
    const word = spoken.findLast(({ start }) => start <= at + 0.001) ?? spoken[0];
    const onIt = Boolean(word) && at >= word.start - 0.001 && at <= word.end;
    wave.element.setAttribute("aria-valuenow", at.toFixed(1));
    wave.element.setAttribute("aria-valuetext", `${clock(at)} ${onIt ? word.text : ""}`.trim());
    if (word !== current) {
      current?.element.classList.remove("now");
      if (word) transcript.scrollTop = word.element.offsetTop - transcript.clientHeight / 2;
    }
    current = word;
    word?.element.classList.toggle("now", onIt);
  }

  const element = h("section", { class: "panel chapter" }, h("header", null, title, time), wave.element, transcript);
  return { element, show, point };
}
