/** One thing that needs a person. Each kind has some of these fields. */
interface Concern {
  id: string;
  name: string;
  subject: string;
  order_id: string;
  method: string;
  amount?: number;
  currency: string;
  reason: string;
  parked?: boolean;
  error?: string;
  since?: string;
  waiting?: number;
}

interface Concerns {
  kind: string;
  count: number;
  more: boolean;
  items: Concern[];
}
