import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-live.js").default} */
export const words = await loadWords("console-live");
