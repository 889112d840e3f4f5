import { loadWords } from "../lib/language.js";

/** @type {typeof import("../words/en/checkout.js").default} */
export const words = await loadWords("checkout");
