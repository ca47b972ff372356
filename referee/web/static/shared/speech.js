// The language that is played in, which may not be the page's. The server writes it into the page: see speeches.py.
import { language, t } from "./i18n.js";

const { chosen, all } = JSON.parse(document.documentElement.dataset.speeches);

export const speeches = all;

/** {code, name, screens, faults: [[fault, word]], examples, calls, slang, hums, orders: {name, language, ways}} */
export const speechOf = (code) => all.find((each) => each.code === code);

export const speech = speechOf(chosen);

export const [yes, no, ...otherBanned] = speech.faults.map(([, word]) => word);

export const anyBanned = (or) => [yes, no, ...otherBanned].join(", ").replace(/, ([^,]*)$/, ` ${or} $1`);

export const quoted = (word) => t(`« ${word} »`, `“${word}”`);

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** Whether the page was made for these two languages. If not, it has to be loaded again. */
export const isCurrent = (state) => state.language === language && state.speech === speech.code;
