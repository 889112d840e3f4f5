// The API's answers, as far as the front end reads them. States and codes are
// plain strings because the server may add new ones.

interface User {
  id: string;
  email: string;
  role: string;
  email_verified: boolean;
  two_step: boolean;
}

interface Session {
  id: string;
  agent: string;
  created_at: string;
  current: boolean;
}

interface Enrolment {
  secret: string;
  uri: string;
  qr: string;
}

interface RecoveryCodes {
  recovery_codes: string[];
}

interface Item {
  variant_id: string;
  name: string;
  sku: string | null;
  price: number;
  list_price: number;
  stock: number;
  allotted: number;
  waiting: number;
}

interface Sale {
  id: string;
  state: string;
  mode: string;
  gates: string[];
  waitlist: boolean;
  require_verified_email: boolean;
  accounts_before: string | null;
  drawn_at: string | null;
  closed_at: string | null;
  starts_at: string;
  ends_at: string;
  currency: string;
  max_quantity: number;
  hold_seconds: number;
  shipping_fee: number;
  ship_countries: string[];
  product: { title: string; pictures: string[] };
  items: Item[];
}

interface Choice {
  variant_id: string;
  quantity: number;
}

interface Order extends Choice {
  id: string;
  test: boolean;
  live?: boolean;
  sale_id: string;
  status: string;
  unit_price: number;
  subtotal: number;
  shipping?: number;
  total: number;
  returned?: number;
  confirming?: boolean;
  currency: string;
  created_at: string;
  expires_at: string;
  title?: string;
  variant_name?: string;
  picture?: string;
  address?: Address | null;
  shipment?: { carrier: string; tracking_number: string; shipped_at: string } | null;
  payments?: Payment[];
  refunds?: Refund[];
}

type Address = Record<"email" | "name" | "phone" | "line1" | "line2" | "city" | "region" | "postcode" | "country", string>;

interface PaymentMethod {
  method: string;
  label: string;
  manual: boolean;
  hold_seconds: number;
}

interface Payment {
  test: boolean;
  id: string;
  method: string;
  status: string;
  amount: number;
  currency: string;
  reference: string;
  url?: string;
  instructions?: string;
  dispute?: string;
  paid_at: string | null;
}

interface Refund {
  payment_id: string;
  amount: number;
  status: string;
  reason: string;
  returned: number;
  created_at: string;
}

/** What checkout offers: an address to start from, ways to pay, and countries (none for anywhere). */
interface Choices {
  address: Partial<Address>;
  methods: PaymentMethod[];
  countries: string[];
}

interface Captcha {
  id: string;
  image?: string;
  audio?: string;
}

interface Pass {
  pass: string;
  expires_at: string;
  opens_at: string | null;
  gates: string[];
}

/** A place in a waiting room, with a pass once its turn has come. */
interface Standing extends Partial<Pass> {
  place: number | null;
  ahead: number | null;
  joined: number;
  wait_seconds: number | null;
  stock: string;
}

interface Entry {
  entry: string;
  variant_id: string;
}

interface Draw {
  commitment: string;
  beacon: string;
  beacon_value: string;
  entries: number;
  entries_hash: string;
  drawn_at: string | null;
}

interface WaitlistPlace {
  variant_id: string;
  ahead: number;
}

interface List<T> {
  data: T[];
  next: string | null;
}

type Reason = string;

interface Problem {
  reason?: Reason;
  params?: Record<string, unknown>;
  request_id?: string;
  code?: string;
  detail?: string;
  field?: string;
  order_id?: string;
}
