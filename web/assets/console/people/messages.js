import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-people.js").default} */
export const people = await loadWords("console-people");
