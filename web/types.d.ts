// The types that JSDoc comments name without an import. Those of the API are short
// names for api.d.ts, which "npm run generate" writes from api/openapi.yaml.

type Schemas = import("./api").components["schemas"];

/** T, for an answer that is known to have some of its optional fields. */
type With<T, Fields extends keyof T> = T & Required<Pick<T, Fields>>;

/** One page of any of the API's lists. */
type List<T> = { data: T[]; next: Schemas["Cursor"] };

// Refusals

type Reason = Schemas["Reason"];
/** The server's codes, and "offline" for a request that got no answer. */
type ErrorCode = Schemas["Problem"]["code"] | "offline";
/** A refusal. One that the page makes itself has only some of the fields. */
type Problem = Partial<Omit<Schemas["Problem"], "code">> & { code?: ErrorCode };

// Accounts

type Enrolment = Schemas["Enrolment"];
type Invitation = Schemas["Invitation"];
type LinkPreview = Schemas["LinkPreview"];
type LoggedAction = Schemas["Action"];
type RecoveryCodes = Schemas["RecoveryCodes"];
type Role = Schemas["Role"];
type Session = Schemas["ListedSession"];
type Token = With<User, "maker">;
type User = Schemas["User"];

// The shop and its catalog

type ImportNote = Schemas["Notes"][number];
type ImportReport = Schemas["Import"];
type Product = Schemas["Product"];
type ShopSettings = Schemas["Shop"];
type Variant = Schemas["Variant"];

// Sales

type AccessCode = Schemas["AccessCode"];
type Captcha = Schemas["Captcha"];
type Draw = Schemas["Draw"];
type Entry = Schemas["Ticket"];
type FrontPage = Schemas["FrontPage"];
type FrontProduct = Schemas["FrontProduct"];
type FrontSale = Schemas["FrontSale"];
type FrontSection = Schemas["FrontSection"];
type FrontTab = Schemas["FrontTab"];
type Item = Schemas["Item"];
type Live = Schemas["Live"];
type LivePoint = Live["points"][number];
type LocalTime = Schemas["ReadingList"]["data"][number];
type OwnEntry = Schemas["OwnEntry"];
type Outcomes = Schemas["Outcomes"];
type Pass = Schemas["Pass"];
type Sale = Schemas["Sale"];
type SaleReport = Schemas["Report"];
type Today = Schemas["Today"];
type Standing = Schemas["Standing"];
type WaitlistPlace = Schemas["WaitlistPlace"];

// Orders and money

type Address = Schemas["Address"];
type AddressFormat = Schemas["AddressFormat"];
/** The variant and the quantity that a shopper has picked. */
type Choice = Pick<Order, "variant_id" | "quantity">;
type Dispute = Schemas["PaymentDispute"];
/** An order as every route gives it, but for the one that places it. */
type FullOrder = With<Order, "live" | "sku" | "shipping" | "returned" | "payments" | "refunds" | "disputes">;
type Order = Schemas["Order"];
type OrderEvent = Schemas["Event"];
type Payment = Schemas["Payment"];
type PaymentMethod = Schemas["PaymentMethod"];
type Refund = Schemas["Refund"];
type ShipmentResult = Schemas["ShipmentResult"];

// Attention and webhooks

/** Each kind has only some of these fields, and its columns read no others. */
type Concern = With<Schemas["Concern"], "id" | "order_id" | "method" | "currency" | "reason">;
type SetupCheck = Schemas["SetupCheck"];
type Concerns = Omit<Schemas["Concerns"], "items"> & { items: Concern[] };
type Delivery = Schemas["Delivery"];
type Webhook = Schemas["Webhook"];

// The pages' own

/** What checkout offers: an address to start from, ways to pay, and countries (none for anywhere). */
interface CheckoutOptions {
  address: Partial<Address>;
  /** The paid order whose parcel goes to that address. */
  joins?: string;
  methods: PaymentMethod[];
  countries: string[];
  /** The merchant's pages that apply to an order. */
  terms: ShopSettings["pages"];
  /** The shop's email, or empty. */
  contact: string;
}

/** Makes a button for a change to an order. Its task resolves to whether the change was made. */
type OrderControl = (label: string, task: () => Promise<unknown>, done: string, look?: string) => HTMLElement | false;

/** One line, or one colour of bars, in a chart. */
interface Series {
  name: string;
  tone: string;
  values: (number | null)[];
  /** The number that the legend shows beside the name. */
  figure: number;
}

/** Turns series into SVG shapes, and says which value the top of the chart stands for. */
type Drawing = (series: Series[], steps: number) => { ceiling: number; shapes: Element[] };

/** Each language's name by its tag. The server puts it into the modules, from the folders in assets/words. */
declare const LANGUAGES: Record<string, string>;

/** Swagger UI, which only the page in reference/ loads. */
declare function SwaggerUIBundle(options: object): unknown;
