import { loadWords } from "../lib/language.js";

/** @type {typeof import("../words/en/front.js").default} */
export const words = await loadWords("front");
