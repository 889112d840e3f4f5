import js from "@eslint/js";
import globals from "globals";

const markupSinks = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"];
/** A word with a capital that begins a text, or one of the small words of a sentence. Names of classes have neither. */
const english = "/^ ?(?!Escape$|Enter$)[A-Z][a-z]+([ .…:]|$)|(^| )(an?|and|are|by|for|in|is|no|not|of|or|the|to) | (and|of|to)$/";

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["web/**/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-console": "error",
      "no-restricted-properties": [
        "error",
        ...markupSinks.map((property) => ({ property, message: "Use lib/dom.js, so that text stays text." })),
        { object: "Date", property: "now", message: "The device's clock may be wrong; use lib/clock.js." },
      ],
    },
  },
  {
    files: ["web/assets/console/**/*.js"],
    rules: {
      "no-restricted-syntax": [
        "error",
        ...[`Literal[value=${english}]`, `TemplateElement[value.cooked=${english}]`].map((selector) => ({
          selector,
          message: "Words belong in web/assets/words, in every language.",
        })),
      ],
    },
  },
];
