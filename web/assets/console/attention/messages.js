import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-attention.js").default} */
export const words = await loadWords("console-attention");
