import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-import.js").default} */
export const words = await loadWords("console-import");
