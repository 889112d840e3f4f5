// Who is at work, and in which shop. Both are known before any page is drawn.

import { read } from "../../lib/api.js";
import { currentUser } from "../../lib/session.js";

const roles = ["shopper", "read_only", "manager", "owner"];

/** @type {User} */
export let staff;
/** @type {ShopSettings} */
export let shop;

export async function loadContext() {
  staff = /** @type {User} */ (await currentUser());
  shop = await read("/shop");
}

/** @param {Role} least */
export const can = (least) => roles.indexOf(staff.role) >= roles.indexOf(least);

/** Goes to the shop's sign-in page, which leads back to this one. */
export function signIn() {
  location.replace(`/sign-in?${new URLSearchParams({ next: location.pathname + location.search })}`);
}
