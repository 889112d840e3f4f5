import { radios } from "../kit/fields.js";
import { roleName } from "../kit/messages.js";
import { people } from "./messages.js";

/** @type {(keyof typeof people.roleHints)[]} */
const staffRoles = ["read_only", "manager", "owner"];

/**
 * @param {Role} chosen
 * @param {typeof staffRoles} [roles]
 */
export function roleChoice(chosen, roles = staffRoles) {
  return radios(people.role, "role", roles.map((role) => [role, roleName(role), people.roleHints[role]]), chosen);
}

export const tokenRoleChoice = () => roleChoice("read_only", [...staffRoles, "checkout"]);
