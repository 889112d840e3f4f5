// The admin API's answers, as far as the console reads them.

type Role = "shopper" | "read_only" | "manager" | "owner";

interface ShopSettings {
  name: string;
  currency: string;
  currency_digits: number;
  logo: string;
  colour: string;
  time_zone: string;
}

interface Variant {
  id: string;
  sku: string | null;
  name: string;
  price: number;
  stock: number;
  archived: boolean;
}

interface Product {
  id: string;
  title: string;
  description: string;
  pictures: string[];
  archived: boolean;
  variants: Variant[];
}

interface AdminSale extends Sale {
  product_id: string;
  product: { title: string; description: string; pictures: string[] };
  items: (Item & { given_back: number })[];
  draft: boolean;
  paused: boolean;
  archived: boolean;
  captcha: boolean;
  code_required: boolean;
  admit_per_second: number;
  payment_methods: string[];
  chosen_payment_methods: string[];
  time_zone: string;
}

/** One instant at which the clocks of a zone show a given time. */
interface LocalTime {
  at: string;
  offset: string;
  abbreviation: string;
}

interface AccessCode {
  code: string;
  single_use: boolean;
  opens_at: string | null;
  used_by?: string;
}

interface ImportNote {
  rows: number[];
  more_rows?: number;
  column: string;
  message: string;
}

interface ImportReport {
  format: string;
  products: number;
  variants: number;
  stock: number;
  new_products: number;
  new_variants: number;
  changed_products: number;
  changed_variants: number;
  skipped: ImportNote[];
  notices: ImportNote[];
  differences: ImportNote[];
  sample: { title: string; variants: number; stock: number; price: number; picture: string; new: boolean }[];
}

interface Problem {
  errors?: ImportNote[];
}
