import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-pages.js").default} */
export const words = await loadWords("console-pages");
