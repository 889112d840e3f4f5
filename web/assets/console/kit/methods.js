// The shop's payment methods, as the API lists them.

import { read } from "../../lib/api.js";
import { common } from "./messages.js";

/** @type {PaymentMethod[]} */
let methods = [];

/** A page awaits this before it uses the functions below. */
export async function loadMethods() {
  ({ data: methods } = await read("/admin/payment-methods"));
}

/** @param {string | undefined} name */
const named = (name) => methods.find(({ method }) => method === name);

/** @param {string} name */
export const methodLabel = (name) => common.methods[name] ?? named(name)?.label ?? name;

/**
 * Whether staff move and record its money themselves.
 * @param {string | undefined} name
 */
export const isManual = (name) => Boolean(named(name)?.manual);

/**
 * Whether it is the merchant's own checkout, which moves the money and then tells the shop.
 * @param {string | undefined} name
 */
export const isExternal = (name) => name === "external";

/**
 * Whether the shop can ask its provider about a payment, and send refunds through it.
 * @param {string | undefined} name
 */
export const runsByItself = (name) => !isManual(name) && !isExternal(name);

/** Whether the shop hands orders to the merchant's own checkout. */
export const hasExternal = () => methods.some(({ method }) => isExternal(method));
