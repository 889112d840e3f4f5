import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-home.js").default} */
export const words = await loadWords("console-home");
