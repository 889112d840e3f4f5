import { radios } from "../kit/fields.js";

/** @type {[value: string, label: string, hint: string][]} */
const staffRoles = [
  ["read_only", "Read only", "Sees sales, products, orders and shoppers."],
  ["manager", "Manager", "Also changes them, refunds orders and sets up webhooks."],
  ["owner", "Owner", "Also manages staff, API tokens and settings."],
];

/** @param {Role} chosen */
export const roleChoice = (chosen) => radios("Role", "role", staffRoles, chosen);

export function tokenRoleChoice() {
  const hint = "For your own checkout. It can only read an order by its number, confirm, cancel or extend it, and record a refund.";
  return radios("Role", "role", [...staffRoles, ["checkout", "Checkout", hint]], "read_only");
}
