interface Webhook {
  id: string;
  url: string;
  events: string[];
  enabled: boolean;
  disabled_reason?: string;
  secret?: string;
}

interface Delivery {
  id: string;
  sale_id: string;
  number: number;
  type: string;
  status: string;
  attempts: number;
  last_status: number;
  last_error: string;
  next_attempt_at: string | null;
  created_at: string;
}
