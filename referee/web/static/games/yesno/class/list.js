// The set-up's list of a class: pasted, or taken from those that are remembered.
import { toast } from "../../../shared/announce.js";
import { api } from "../../../shared/api.js";
import { h, region } from "../../../shared/dom.js";
import { field, select } from "../../../shared/fields.js";
import { t, unbroken } from "../../../shared/i18n.js";
import { button } from "../../../shared/keys.js";

/** `classroom.name` is edited in place. named(names) is called each time the list has been read. */
export function classList(classroom, names, { longest_name: longest }, named, changed) {
  let lists = [];
  let reading = Promise.resolve();
  const trouble = h("p", { class: "caution", role: "alert", hidden: true });
  const box = h(
    "textarea",
    { id: "class-names", "data-field": "players", rows: 4, spellcheck: "false", placeholder: t("Collez ici les noms, un par ligne.", "Paste the names here, one a line."), oninput: read },
    names.join("\n"),
  );
  const title = h("input", {
    type: "text",
    id: "class-name",
    "data-field": "class",
    value: classroom.name,
    maxlength: longest,
    placeholder: "5e B",
    oninput: () => show(changed((classroom.name = title.value))),
  });

  function read() {
    const text = box.value;
    reading = reading.then(async () => {
      if (text !== box.value) return;
      trouble.textContent = await api("/classes/read", { text }).then(
        (found) => void (names = found),
        (error) => ((names = []), unbroken(error.message)),
      );
      trouble.hidden = !trouble.textContent;
      show(named(names));
    });
  }

  function take(list) {
    classroom.name = title.value = list?.name ?? "";
    box.value = list?.players.join("\n") ?? "";
    named([]); // another class has other teams, and nobody absent yet
    read();
    if (!list) box.focus();
  }

  const ask = (path, body) => api(path, body).then((all) => show((lists = all)), (error) => toast(error.message));
  const remember = () => classroom.name.trim() && names.length > 0 && ask("/classes/remember", { name: classroom.name, players: names });
  const kept = () => lists.find(({ name }) => name.toLowerCase() === classroom.name.trim().toLowerCase());
  // Starting a game keeps a few changes, but another class pasted under the last one's name must not wipe it out.
  const isSameClass = () => !kept() || 2 * kept().players.filter((name) => names.includes(name)).length > kept().players.length;

  const [picker, keeper] = [h("div", { class: "contents" }), h("div", { class: "contents" })];
  const showPicker = region(picker, (all) =>
    all.length > 0 &&
    select(t("Vos listes", "Your lists"), [[undefined, t("Nouvelle liste", "New list")], ...lists.map((list) => [list, list.name])], kept(), take, { id: "class-lists" }),
  );
  const showKeeper = region(keeper, (isKept, canKeep, replaces) =>
    isKept
      ? button({ id: "keep-list", label: t("Oublier la liste", "Forget the list"), icon: "close", onclick: () => ask("/classes/forget", { name: classroom.name }) })
      : button({ id: "keep-list", label: replaces ? t("Remplacer la liste", "Replace the list") : t("Garder la liste", "Keep the list"), icon: "check", disabled: !canKeep, onclick: remember }),
  );
  function show() {
    showPicker(lists, kept()?.name);
    showKeeper(JSON.stringify(kept()?.players) === JSON.stringify(names), Boolean(classroom.name.trim() && names.length), Boolean(kept()));
  }

  show();
  ask("/classes");
  return {
    element: [field(t("Les noms", "The names"), box), trouble, h("div", { class: "class-row" }, picker, field(t("Nom de la liste", "Name of the list"), title), keeper)],
    settled: () => reading,
    remember: () => isSameClass() && remember(),
  };
}
