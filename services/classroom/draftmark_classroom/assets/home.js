import { loadLanguage } from "../i18n.js";
import { categoryName } from "../views/names.js";

await loadLanguage(document.documentElement.lang);
for (const name of document.querySelectorAll("[data-category]")) name.textContent = categoryName(name.dataset.category);
