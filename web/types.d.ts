// The API's answers, as far as the front end reads them. States and codes are
// plain strings because the server may add new ones.

interface User {
  id: string;
  email: string;
}

interface Item {
  variant_id: string;
  name: string;
  sku: string | null;
  price: number;
  list_price: number;
  stock: number;
  allotted: number;
}

interface Sale {
  id: string;
  state: string;
  gates: string[];
  starts_at: string;
  ends_at: string;
  currency: string;
  max_quantity: number;
  hold_seconds: number;
  product: { title: string; pictures: string[] };
  items: Item[];
}

interface Choice {
  variant_id: string;
  quantity: number;
}

interface Order extends Choice {
  id: string;
  sale_id: string;
  status: string;
  unit_price: number;
  total: number;
  currency: string;
  created_at: string;
  expires_at: string;
  title?: string;
  variant_name?: string;
  picture?: string;
}

interface Captcha {
  id: string;
  image?: string;
  audio?: string;
}

interface Pass {
  pass: string;
  expires_at: string;
}

interface List<T> {
  data: T[];
  next: string | null;
}

interface Problem {
  code?: string;
  detail?: string;
  field?: string;
  order_id?: string;
}
