import { h, svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bell: "M3 19h18M5 16a7 7 0 0 1 14 0zM12 9V6M10 5h4",
  card: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 9h6M9 13h6",
  chart: "M5 20v-7M12 20V4M19 20V9",
  check: "M5 13l5 5 9-12",
  close: "M6 6l12 12M18 6L6 18",
  copy: "M9 8h11v13H9zM5 16H4V3h11v1",
  cut: "M6 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6M6 15a3 3 0 1 0 0 6 3 3 0 0 0 0-6M8.5 8L21 18M8.5 16L21 6",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 10a2 2 0 1 0 0 4 2 2 0 0 0 0-4",
  flag: "M6 21V4h13l-3 4.5 3 4.5H6",
  forward: "M9 5l7 7-7 7",
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M9 9.5a3 3 0 1 1 4.5 2.5q-1.5.8-1.5 2M12 17.5v.2",
  hidden: "M2 12q10-13 20 0-10 13-20 0zM4 20L20 4",
  home: "M3 12l9-8 9 8M6 10v10h12V10",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5.5 11a6.5 6.5 0 0 0 13 0M12 18v3",
  nod: "M10 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14M8 10v1M12 10v1M8 14.5q2 1.5 4 0M21 7v10M19.5 8.5L21 7l1.5 1.5M19.5 15.5L21 17l1.5-1.5",
  pause: "M8 5v14M16 5v14",
  pawn: "M12 3a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7M10 10q0 6-4 11h12q-4-5-4-11",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  play: "M7 4l13 8-13 8z",
  plus: "M12 5v14M5 12h14",
  power: "M12 3v9M7 6.5a8 8 0 1 0 10 0",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  skip: "M5 5l9 7-9 7zM19 5v14",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  speaker: "M4 9v6h4l5 4V5L8 9zM17 8q3 4 0 8",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-4",
  up: "M5 15l7-7 7 7",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5v.5",
};

export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));

export const bell = () => h("img", { class: "bell", src: "/static/icon.svg", alt: "", draggable: "false" });
