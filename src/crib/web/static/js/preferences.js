/** Choices that belong to this device. The server keeps those that belong to the player. */

/** Each one's choices, the default first. */
export const PREFERENCES = {
  theme: { label: "Light or dark", choices: ["system", "light", "dark"] },
  deck: { label: "Cards", choices: ["standard", "large-index"] },
  colours: { label: "Suit colours", choices: ["two", "four"] },
  sound: { label: "Sound", choices: ["off", "on"] },
  farSide: { label: "The far side, when you keep score", choices: ["turned", "upright"] },
};

/** @typedef {keyof typeof PREFERENCES} Name */

const dark = matchMedia("(prefers-color-scheme: dark)");

/** For a browser that refuses to store anything. @type {Map<Name, string>} */
const unsaved = new Map();

/** @param {Name} name */
function stored(name) {
  try {
    return unsaved.get(name) ?? localStorage.getItem(`crib.${name}`);
  } catch {
    return null;
  }
}

/** @param {Name} name @returns {string} */
export function get(name) {
  const { choices } = PREFERENCES[name];
  return choices.find((choice) => choice === stored(name)) ?? String(choices[0]);
}

/** Remember a choice, and show it at once. @param {Name} name @param {string} value */
export function set(name, value) {
  try {
    localStorage.setItem(`crib.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
  apply();
}

function apply() {
  const system = dark.matches ? "dark" : "light";
  const theme = get("theme") === "system" ? system : get("theme");
  Object.assign(document.documentElement.dataset, {
    theme,
    deck: get("deck"),
    colours: get("colours"),
  });
}

dark.addEventListener("change", apply);
addEventListener("storage", apply);
apply();
