// Saving an edit without undoing a colleague's. Only the changed fields are sent, each with the value that the page had
// read, and the server refuses if that is no longer the stored one.

import { ApiError, read } from "../../lib/api.js";
import { ask } from "./dialog.js";
import { radios } from "./fields.js";
import { WentBack } from "./form.js";
import { common } from "./messages.js";
import { sendSurely } from "./once.js";

/** @typedef {Record<string, any>} Fields */

/**
 * @template T
 * @typedef {object} Editable
 * @property {string} path takes the PATCH
 * @property {() => Promise<T>} [reread] reads the stored thing; by default from the path
 * @property {(thing: T) => Fields} fieldsOf
 * @property {(fields: Fields) => object} [bodyOf] where the API has another shape than the fields
 * @property {Record<string, [label: string, show?: (value: any) => string]>} labels
 */

/** @param {unknown} error */
export const isConflict = (error) => error instanceof ApiError && error.problem.reason === "edit_conflict";

/**
 * A text area gives every line's end as a bare line feed, whatever was stored.
 * @param {unknown} value
 */
const comparable = (value) => JSON.stringify(typeof value === "string" ? value.replace(/\r\n?/g, "\n") : value);

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const same = (a, b) => comparable(a) === comparable(b);

/**
 * @param {Fields} fields
 * @param {string[]} names
 */
const pick = (fields, names) => Object.fromEntries(names.map((name) => [name, fields[name]]));

/**
 * Returns a function that saves a form's fields, and asks what to do about those that somebody else has changed.
 * @template T
 * @param {T} shown the thing as the form was drawn from it
 * @param {Editable<T>} editable
 * @returns {(typed: Fields) => Promise<void>}
 */
export function editor(shown, { path, reread = () => read(path), fieldsOf, bodyOf = (fields) => fields, labels }) {
  let before = fieldsOf(shown);
  return async (typed) => {
    let names = Object.keys(typed).filter((name) => !same(typed[name], before[name]));
    let expected = before;
    while (names.length) {
      try {
        await sendSurely("PATCH", path, { ...bodyOf(pick(typed, names)), expected: bodyOf(pick(expected, names)) });
        break;
      } catch (error) {
        if (!isConflict(error)) throw error;
        const stored = fieldsOf(await reread());
        const changed = names.filter((name) => !same(stored[name], expected[name]));
        if (!changed.length) throw error;
        const kept = await askWhichToKeep(changed.filter((name) => !same(stored[name], typed[name])), stored, typed, labels);
        names = names.filter((name) => !kept.includes(name));
        expected = stored;
      }
    }
    before = { ...before, ...typed };
  };
}

/** @param {unknown} value */
const plain = (value) => (typeof value === "boolean" ? (value ? common.yes : common.no) : String(value ?? ""));

/**
 * @param {string[]} names of the fields in conflict
 * @param {Fields} stored
 * @param {Fields} typed
 * @param {Editable<unknown>["labels"]} labels
 * @returns {Promise<string[]>} those whose stored values stay
 */
async function askWhichToKeep(names, stored, typed, labels) {
  let kept = names;
  if (!names.length) return kept;
  const fields = names.map((name) => {
    const [label, show = plain] = labels[name];
    const [theirs, mine] = [stored, typed].map((values) => show(values[name]) || common.none);
    return radios(label, name, [["theirs", common.conflict.theirs, theirs], ["mine", common.conflict.mine, mine]], "theirs");
  });
  const answered = await ask({
    title: common.conflict.title,
    message: common.conflict.message,
    fields,
    action: common.save,
    submit: async ({ text }) => (kept = names.filter((name) => text(name) === "theirs")),
  });
  if (!answered) throw new WentBack();
  return kept;
}
