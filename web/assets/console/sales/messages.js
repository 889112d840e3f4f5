import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-sales.js").default} */
export const words = await loadWords("console-sales");
