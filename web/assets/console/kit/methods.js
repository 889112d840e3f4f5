// The shop's payment methods, as the API lists them.

import { read } from "../../lib/api.js";
import { inWords } from "./page.js";

/** @type {PaymentMethod[]} */
let methods = [];

/** A page awaits this before it uses the functions below. */
export async function loadMethods() {
  ({ data: methods } = await read("/admin/payment-methods"));
}

/** @param {string | undefined} name */
const named = (name) => methods.find(({ method }) => method === name);

/** @param {string} name a method that is no longer set up gets a label made from this */
export const methodLabel = (name) => named(name)?.label ?? inWords(name);

/**
 * Whether staff move and record its money themselves.
 * @param {string | undefined} name
 */
export const isManual = (name) => Boolean(named(name)?.manual);
