// The log's requests, in the words of the console.

import { roleName } from "../kit/messages.js";
import { people } from "./messages.js";

const words = people.log;

/** @type {Record<string, string>} the console's page for an area of the API */
const pages = {
  shop: "settings",
  variants: "products",
  pictures: "products",
  imports: "products",
  shipments: "orders",
  refunds: "orders",
  "parked-mails": "attention",
  "test-mails": "setup",
  invitations: "staff",
  account: "staff",
};

/** The steps of a path after which comes an id that may have no digit. */
const namedByWords = ["pages", "codes"];

/**
 * What an entry did, and where to see it.
 * @param {LoggedAction} action
 */
export function describe({ method, path, subject, body }) {
  const steps = path.replace(/^\/api\/v1(\/admin)?\//, "").split("/");
  const [area, id] = steps;
  const route = `${method} ${steps.map((step, i) => (/\d/.test(step) || namedByWords.includes(steps[i - 1]) ? "*" : step)).join("/")}`;
  const sent = fieldsOf(body);
  const phrase = finerPhrase(route, sent) ?? people.changes[route] ?? `${method} /${steps.join("/")}`;
  const role = sent.role && sent.role !== "shopper" ? roleName(sent.role) : undefined;
  return { text: words.entry(phrase, subject || nameOf(route, steps, sent), role), href: pageOf(route, area, id) };
}

/**
 * Names what was changed, where the log does not.
 * @param {string} route
 * @param {string[]} steps
 * @param {Sent} sent
 */
function nameOf(route, [area, id, slug], sent) {
  if (area === "orders") return id;
  if (id === "pages") return slug ?? sent.slug;
  return route === "POST products" ? sent.title : undefined;
}

/**
 * @param {string} route
 * @param {Sent} sent
 */
function finerPhrase(route, sent) {
  if (route === "PATCH staff/*" && sent.role === "shopper") return words.removedStaff;
  if (route !== "PATCH webhooks/*") return undefined;
  if (sent.rotate_secret) return words.newSecret;
  if (sent.enabled === undefined) return undefined;
  return sent.enabled ? words.webhookOn : words.webhookOff;
}

/**
 * @param {string} route
 * @param {string} area
 * @param {string} [id]
 */
function pageOf(route, area, id) {
  if (id === "pages") return "/admin/pages";
  if (area === "shoppers") return `/admin/orders?user_id=${id}`;
  const hasOwnPage = id && ["sales", "orders", "products", "webhooks"].includes(area) && route !== "DELETE webhooks/*";
  return hasOwnPage ? `/admin/${area}/${id}` : `/admin/${pages[area] ?? area}`;
}

/** @typedef {{role?: string, title?: string, slug?: string, enabled?: boolean, rotate_secret?: boolean}} Sent */

/**
 * @param {string} body JSON, which may be empty or cut short
 * @returns {Sent}
 */
function fieldsOf(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}
