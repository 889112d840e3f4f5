interface StaffOrder extends Order {
  user_id: string;
  live: boolean;
  email?: string;
  sku: string;
  shipping: number;
  returned: number;
  payments: (Payment & { applied: boolean })[];
  refunds: (Refund & { id: string })[];
  disputes: Dispute[];
}

interface Dispute {
  payment_id: string;
  reference: string;
  amount: number;
  status: string;
  changed_at: string;
}

interface OrderEvent {
  type: string;
  at: string;
  detail?: {
    via?: string;
    method?: string;
    amount?: number;
    currency?: string;
    reason?: string;
    dispute?: string;
    quantity?: number;
    expires_at?: string;
    carrier?: string;
    tracking_number?: string;
  };
}

interface ShipmentResult {
  order_id: string;
  shipped: boolean;
  detail?: string;
}

/** Makes a button for a change to an order. Its task resolves to whether the change was made. */
type OrderControl = (label: string, task: () => Promise<unknown>, done: string, look?: string) => HTMLElement | false;
