import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-setup.js").default} */
export const words = await loadWords("console-setup");
