import { loadWords } from "../lib/language.js";

/** @type {typeof import("../words/en/account.js").default} */
export const words = await loadWords("account");
