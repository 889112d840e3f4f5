import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-settings.js").default} */
export const words = await loadWords("console-settings");
