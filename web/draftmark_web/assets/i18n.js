// The pages' strings are English, and Babel extracts whatever is passed to `_` for translation.
let translations = {};
let direction = "ltr";
export let language = "en";
// The name of each language that the server has, by its code.
export let languages = { en: "English" };

export const isRightToLeft = () => direction === "rtl";

export function _(english, args = {}) {
  return (translations[english] || english).replace(/\{(\w+)\}/g, (whole, name) => args[name] ?? whole);
}

export function useCatalogue(catalogue) {
  ({ language, direction, languages, translations } = catalogue);
}

// `wanted` is one or more tags, between commas. The first that the server has is used.
// If the server cannot be reached, the page stays in the language that it has.
export async function loadLanguage(wanted) {
  const response = await fetch(new URL(`strings/${wanted}.json`, import.meta.url)).catch(() => null);
  if (response?.ok) useCatalogue(await response.json());
}
