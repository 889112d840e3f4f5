import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-orders.js").default} */
export const words = await loadWords("console-orders");
