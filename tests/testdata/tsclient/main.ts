// This program uses a shop through the types that openapi-typescript generates into shop.d.ts.
// Its arguments are the shop's address, a manager's token, a step and a sale's id.

import createClient from "openapi-fetch";
import type { paths } from "./shop.js";

declare const process: { argv: string[] };

const [baseUrl, token, step, id] = process.argv.slice(2);
const clientOf = (token: string) => createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const manager = clientOf(token);
const params = { path: { id } };

/** Ends the program unless the request succeeded. */
function must<T>({ data, error }: { data?: T; error?: unknown }): T {
  if (data === undefined) throw new Error(`refused: ${JSON.stringify(error)}`);
  return data;
}

switch (step) {
  case "schedule": {
    const product = must(await manager.POST("/api/v1/admin/products", { body: { title: "Kettle", variants: [{ price: 5000, stock: 100 }] } }));
    const inAnHour = new Date(Date.now() + 3_600_000).toISOString();
    const sale = await manager.POST("/api/v1/admin/sales", {
      body: {
        product_id: product.id,
        starts_at: new Date().toISOString(),
        ends_at: inAnHour,
        accounts_before: inAnHour,
        captcha: false,
        waitlist: true,
        max_quantity: 2,
        hold_seconds: 600,
        time_zone: "Europe/Berlin",
        shipping_fee: 450,
        ship_countries: ["DE"],
        items: [{ variant_id: product.variants[0].id, price: 1999, stock: 10 }],
      },
    });
    console.log(must(sale).id);
    break;
  }
  case "edit":
    must(await manager.PATCH("/api/v1/admin/sales/{id}", { params, body: { max_quantity: 3 } }));
    break;
  case "lift":
    must(await manager.PATCH("/api/v1/admin/sales/{id}", { params, body: { accounts_before: null } }));
    break;
  case "buy": {
    const guest = createClient<paths>({ baseUrl });
    const session = must(await guest.POST("/api/v1/accounts", { body: { email: "ada@example.com", password: "a long walk to the shop" } }));
    if (!("token" in session)) throw new Error("the shop asks for a mailed code");
    const order = await clientOf(session.token).POST("/api/v1/sales/{id}/orders", {
      params: { ...params, header: { "Idempotency-Key": "first try" } },
      body: { quantity: 3 },
    });
    console.log(must(order).id);
    break;
  }
  default:
    throw new Error(`there is no step ${step}`);
}
