// Form controls that read and write one property of an object, then call `changed`.
// `data-field` is the name by which the server blames a control: see showProblem.
import { h } from "./dom.js";
import { unbroken } from "./i18n.js";
import { icon } from "./icons.js";

let groups = 0;

/** Large radio buttons. `options` are [value, label, hint]. */
export function choice(legend, options, target, key, changed) {
  const name = `choice-${++groups}`;
  const option = ([value, label, hint]) => {
    const pick = () => changed((target[key] = value));
    const input = h("input", { type: "radio", name, checked: target[key] === value, onchange: pick });
    return h("label", null, input, h("span", null, h("strong", null, label), hint && h("small", null, hint)));
  };
  return h("fieldset", { class: "choice", "data-field": key }, h("legend", null, legend), h("div", null, options.map(option)));
}

export function checkbox(label, checked, changed, attributes) {
  const onchange = (event) => changed(event.target.checked);
  return h("label", { class: "tick" }, h("input", { type: "checkbox", checked, onchange, ...attributes }), label);
}

export function number(label, target, key, changed, limits) {
  const oninput = ({ target: input }) => changed((target[key] = input.valueAsNumber));
  return field(label, h("input", { type: "number", "data-field": key, value: target[key], oninput, ...limits }));
}

/** A drop-down list. `options` are [value, label]. */
export function select(label, options, value, changed, attributes) {
  const onchange = (event) => changed(options[event.target.selectedIndex][0]);
  const items = options.map(([each, text]) => h("option", { selected: each === value }, text));
  return field(label, h("select", { onchange, ...attributes }, items));
}

export const field = (label, control) => h("label", { class: "field" }, h("span", null, label), control);

/** Writes a refusal under the control at fault, or else under `fallback`, until something in `form` is edited. */
export function showProblem(form, { text, field: name }, fallback) {
  clearProblem(form);
  const blamed = [...form.querySelectorAll("[data-field]")].find((each) => each.dataset.field === name);
  const problem = h("p", { id: "problem", class: "problem", role: "alert" }, icon("warning"), unbroken(text));
  const row = blamed?.closest("li");
  if (row) row.append(problem);
  else (blamed?.closest(".field") ?? blamed ?? fallback).after(problem);
  problem.closest("details")?.setAttribute("open", "");
  blamed?.setAttribute("aria-invalid", true);
  blamed?.setAttribute("aria-describedby", problem.id);
  (blamed?.querySelector("input") ?? blamed)?.focus({ preventScroll: true });
  problem.scrollIntoView({ block: "nearest" });
  form.addEventListener("input", () => clearProblem(form), { once: true });
}

export function clearProblem(form) {
  form.querySelector(".problem")?.remove();
  const blamed = form.querySelector("[aria-invalid]");
  for (const name of ["aria-invalid", "aria-describedby"]) blamed?.removeAttribute(name);
}
