/** How many attempts to buy ended in each way. */
type Outcomes = Record<string, number>;

interface LivePoint {
  at: string;
  stock: number | null;
  outcomes: Outcomes;
}

interface Live {
  sale: AdminSale;
  step_seconds: number;
  points: LivePoint[];
  totals: Outcomes;
  joined: number;
  admitted: number;
}

interface ReportTotals {
  units: Record<"held" | "sold", number>;
  orders: Record<string, number>;
  paid: number;
  refunded: number;
  refund_due: number;
  charged_back: number;
}

interface SaleReport extends ReportTotals {
  units: Record<"allotted" | "left" | "held" | "sold" | "given_back", number>;
  test: ReportTotals;
  sold_out_after_ms: number | null;
}

interface Series {
  name: string;
  tone: string;
  values: (number | null)[];
  /** What the legend shows beside the name. */
  figure: number;
}

type Drawing = (series: Series[], steps: number) => { ceiling: number; shapes: Element[] };
