// The shop that has served this script.

export const { origin } = new URL(import.meta.url);

/**
 * Cookies are never sent, so nothing depends on a browser allowing them.
 * @param {string} path
 * @param {RequestInit} [options]
 */
export const fetchShop = (path, options) => fetch(origin + path, { ...options, credentials: "omit" });

/** Whether the shop keeps its API from this page. A browser hides the cause of a failure, but /embed.js is open to every site. */
export async function refusesThisSite() {
  /** @param {string} path */
  const answers = (path) => fetchShop(path, { cache: "no-store" }).then(() => true, () => false);
  return (await answers("/embed.js")) && !(await answers("/api/v1/account"));
}
