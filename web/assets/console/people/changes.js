// The log's requests, in the words of the console.

/** @type {Record<string, string>} by method and path, with * for an id. The name of what was changed follows. */
const phrases = {
  "PATCH shop": "Changed the settings",
  "PUT shop/logo": "Changed the logo",
  "DELETE shop/logo": "Removed the logo",
  "PUT shop/picture": "Changed the front page’s picture",
  "DELETE shop/picture": "Removed the front page’s picture",
  "POST products": "Added a product",
  "PATCH products/*": "Edited the product",
  "DELETE products/*": "Archived the product",
  "POST products/*/variants": "Added a variant to",
  "POST products/*/pictures": "Added a picture to",
  "DELETE products/*/pictures/*": "Took a picture off",
  "DELETE pictures/*": "Deleted a picture",
  "PATCH variants/*": "Edited the variant",
  "POST variants/*/stock-adjustments": "Adjusted the stock of",
  "POST imports": "Imported products",
  "POST sales": "Scheduled a sale",
  "PATCH sales/*": "Edited the sale of",
  "DELETE sales/*": "Archived the sale of",
  "POST sales/*/pause": "Paused the sale of",
  "POST sales/*/resume": "Resumed the sale of",
  "POST sales/*/end": "Ended the sale of",
  "POST sales/*/items": "Added a variant to the sale of",
  "POST sales/*/stock-adjustments": "Adjusted the units in the sale of",
  "POST sales/*/hold-extensions": "Extended the holds in the sale of",
  "POST sales/*/draw/beacon": "Entered the beacon for the draw of",
  "POST sales/*/codes": "Made access codes for",
  "DELETE sales/*/codes/*": "Withdrew an access code for",
  "PUT orders/*/address": "Changed the address of order",
  "POST orders/*/hold-extensions": "Extended the hold of order",
  "POST orders/*/cancel": "Cancelled order",
  "POST orders/*/mark-paid": "Recorded the payment of order",
  "POST orders/*/confirm": "Confirmed the checkout of order",
  "POST orders/*/payment-checks": "Checked the payments of order",
  "POST orders/*/ship": "Shipped order",
  "POST orders/*/refunds": "Refunded order",
  "POST orders/*/swap": "Swapped the variant of order",
  "POST orders/*/notes": "Added a note to order",
  "POST orders/*/block": "Blocked the shopper of order",
  "POST orders/*/mails": "Sent a mail again about order",
  "POST shipments": "Shipped several orders",
  "POST refunds/*/confirm": "Confirmed a refund",
  "POST refunds/*/retry": "Tried a refund again",
  "POST parked-mails/retry": "Tried the parked mails again",
  "DELETE parked-mails": "Discarded the parked mails",
  "POST parked-mails/*/retry": "Tried a parked mail again",
  "DELETE parked-mails/*": "Discarded a parked mail",
  "POST webhooks": "Added a webhook",
  "PATCH webhooks/*": "Edited the webhook",
  "DELETE webhooks/*": "Deleted the webhook",
  "POST webhooks/*/deliveries/*/replay": "Sent an event again to",
  "POST shoppers/*/block": "Blocked",
  "POST shoppers/*/unblock": "Unblocked",
  "PATCH staff/*": "Changed the role of",
  "POST invitations": "Invited",
  "DELETE invitations/*": "Withdrew the invitation",
  "POST invitations/accept": "Joined the staff",
  "POST account/deletion": "Deleted their account, and left the staff",
  "POST tokens": "Made the API token",
  "DELETE tokens/*": "Revoked the API token",
};

/** @type {Record<string, string>} the console's page for an area of the API */
const pages = {
  shop: "settings",
  variants: "products",
  pictures: "products",
  imports: "products",
  shipments: "orders",
  refunds: "orders",
  "parked-mails": "attention",
  invitations: "staff",
  account: "staff",
};

/**
 * What an entry did, and where to see it.
 * @param {LoggedAction} action
 */
export function describe({ method, path, subject, body }) {
  const steps = path.replace(/^\/api\/v1(\/admin)?\//, "").split("/");
  const [area, id] = steps;
  const route = `${method} ${steps.map((step) => (/\d/.test(step) ? "*" : step)).join("/")}`;
  const sent = fieldsOf(body);
  const phrase = finerPhrase(route, sent) ?? phrases[route] ?? `${method} /${steps.join("/")}`;
  const name = area === "orders" ? id : subject || (route === "POST products" && sent.title);
  const role = sent.role && sent.role !== "shopper" && `(${sent.role.replace("_", " ")})`;
  return { words: [phrase, name, role].filter(Boolean).join(" "), href: pageOf(route, area, id) };
}

/**
 * @param {string} route
 * @param {Sent} sent
 */
function finerPhrase(route, sent) {
  if (route === "PATCH staff/*" && sent.role === "shopper") return "Removed from the staff:";
  if (route !== "PATCH webhooks/*") return undefined;
  if (sent.rotate_secret) return "Made a new secret for the webhook";
  return sent.enabled === undefined ? undefined : `Turned ${sent.enabled ? "on" : "off"} the webhook`;
}

/**
 * @param {string} route
 * @param {string} area
 * @param {string} [id]
 */
function pageOf(route, area, id) {
  if (area === "shoppers") return `/admin/orders?user_id=${id}`;
  const hasOwnPage = id && ["sales", "orders", "products", "webhooks"].includes(area) && route !== "DELETE webhooks/*";
  return hasOwnPage ? `/admin/${area}/${id}` : `/admin/${pages[area] ?? area}`;
}

/** @typedef {{role?: string, title?: string, enabled?: boolean, rotate_secret?: boolean}} Sent */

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
