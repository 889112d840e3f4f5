import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-products.js").default} */
export const words = await loadWords("console-products");
