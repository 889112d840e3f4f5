import { loadWords } from "../lib/language.js";

/** @type {typeof import("../words/en/drop.js").default} */
export const words = await loadWords("drop");
