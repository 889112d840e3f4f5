import { loadWords } from "../../lib/language.js";

/** @type {typeof import("../../words/en/console-webhooks.js").default} */
export const words = await loadWords("console-webhooks");
