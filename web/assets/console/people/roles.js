import { radios } from "../kit/fields.js";

/** @param {Role} chosen */
export function roleChoice(chosen) {
  return radios(
    "Role",
    "role",
    [
      ["read_only", "Read only", "Sees sales, products, orders and shoppers."],
      ["manager", "Manager", "Also changes them, refunds orders and sets up webhooks."],
      ["owner", "Owner", "Also manages staff, API tokens and settings."],
    ],
    chosen,
  );
}
