// Forms, from the fields that the solvers describe.

import { box, element } from "./dom.js";

export class Form {
  /** @type {HTMLButtonElement | null} */
  #submit = null;
  #label = "";
  #style = "";

  /** @param {Field[]} fields @param {() => void} submit What Enter does. */
  constructor(fields, submit) {
    this.fields = box("fields", ...fields.map(labeled));
    this.element = element("form", {}, this.fields);
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      submit();
    });
  }

  /** @returns {Settings} */
  get settings() {
    return Object.fromEntries([...new FormData(this.element)].map(([k, v]) => [k, String(v)]));
  }

  /** What the first field that is out of its range must be, or "". */
  get fault() {
    const input = [...this.element.querySelectorAll("input")].find((each) => !each.validity.valid);
    if (!input) return "";
    const wanted = input.max ? `a whole number from ${input.min} to ${input.max}` : "0 or more";
    return `“${input.labels?.[0]?.textContent}” must be ${wanted}, so it was not changed`;
  }

  /** A setting that is missing is empty. @param {Settings} settings */
  set settings(settings) {
    for (const control of this.element.querySelectorAll("select")) {
      const value = settings[control.name] ?? "";
      control.querySelector(".clicked")?.remove();
      if (![...control.options].some((option) => option.value === value)) {
        const [row, column] = value.split(",").map((index) => Number(index) + 1);
        control.append(
          element("option", { value, class: "clicked" }, `row ${row}, column ${column}`),
        );
      }
      control.value = value;
    }
    for (const control of this.element.querySelectorAll("input"))
      control.value = settings[control.name] ?? "";
  }

  /** @param {string} name @param {boolean} isShown */
  show(name, isShown) {
    this.element.querySelector(`.field:has([name="${name}"])`)?.toggleAttribute("hidden", !isShown);
  }

  /** Adds a button that submits. @param {string} label @param {string} [style] */
  addSubmit(label, style = "") {
    const made = element("button", { class: style }, label);
    this.#label = label;
    this.#style = style;
    return (this.#submit = this.element.appendChild(made));
  }

  /** While the form's work runs, its button cancels. @param {boolean} isRunning */
  setRunning(isRunning) {
    this.element.noValidate = isRunning;
    this.#submit?.replaceChildren(isRunning ? "Cancel" : this.#label);
    this.#submit?.setAttribute("class", isRunning ? "danger" : this.#style);
  }
}

/** @param {string} name @param {string} label @param {string} [value] @returns {Field} */
export function numberField(name, label, value = "") {
  return { name, label, value, choices: [], range: null };
}

/** @param {Field} field */
function labeled(field) {
  const control = field.choices.length > 0 ? select(field) : numberInput(field);
  const isWide = field.choices.some(({ label }) => label.length > 18);
  const id = `field-${labeled.count++}`;
  control.id = id;
  return box(isWide ? "field wide" : "field", element("label", { for: id }, field.label), control);
}
labeled.count = 0;

/** @param {Field} field */
function select({ name, value, choices }) {
  const options = choices.map((choice) => element("option", { value: choice.value }, choice.label));
  const made = element("select", { name }, ...options);
  for (const option of options) option.defaultSelected = option.value === value;
  return made;
}

/** @param {Field} field */
function numberInput({ name, value, range }) {
  const made = element("input", { type: "number", name, value, placeholder: "auto", min: "0" });
  if (range) [made.min, made.max] = [String(range[0]), String(range[1])];
  else made.step = "any";
  return made;
}
