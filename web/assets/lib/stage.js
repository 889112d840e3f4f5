// Where the modules run. These values are for a page of the shop. On another site's page, each <seckill-sale> loads its
// own copy of the modules, and embed/main.js puts its values here first.

export const stage = {
  embedded: false,
  /** What comes before a path of the shop's. */
  origin: "",
  /** The address that shows this view again. */
  page: location.pathname,
  /** @type {Document | ShadowRoot} */
  root: document,
  body: document.body,
  /** @type {EventTarget} where the view's events are first heard */
  top: window,
  /** The shop's settings, which a page carries. */
  data: document.documentElement.dataset,
  /** @type {string | undefined} the language of the page around the element */
  language: undefined,
  /** Aborts when the view has gone for good. */
  signal: new AbortController().signal,
  /** @type {(path: string, options: RequestInit) => Promise<Response>} */
  fetch: (path, options) => fetch(path, options),
  /** @type {(path: string) => EventTarget & {close(): void}} */
  events: (path) => new EventSource(path),
  reload: () => location.reload(),
  /** @type {((order: Order) => Promise<void>) | undefined} takes the place of the link to a held order's page */
  checkOut: undefined,
  /** Whether a guest can sign in from here. If not, the link leads to the sale's own page. */
  signsIn: true,
};

/** @param {string} address a path of the shop's, or a whole address, which stays as it is */
export const atShop = (address) => (address.startsWith("/") ? stage.origin + address : address);

/** Whether news may take the focus or scroll. On another site's page, the shopper may be busy elsewhere. */
export const hasAttention = () => !stage.embedded || stage.root.activeElement !== null;
