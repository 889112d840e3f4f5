// The signed-in member of staff and the shop's settings. Both are loaded before any page is drawn.

import { read } from "../../lib/api.js";

const roles = ["shopper", "read_only", "manager", "owner"];

/** @type {User} */
export let staff;
/** @type {ShopSettings} */
export let shop;

/** @param {User} user */
export async function loadContext(user) {
  staff = user;
  shop = await read("/shop");
}

/** @param {Role} least */
export const can = (least) => roles.indexOf(staff.role) >= roles.indexOf(least);
