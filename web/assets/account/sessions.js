// Where the shopper is signed in.

import { hasCode, read, request } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { dateTime } from "../lib/format.js";
import { badge } from "../ui/parts.js";
import { Card } from "./card.js";
import { words } from "./messages.js";

// In each table the first match counts, since a user agent also names other browsers: Edge's says Chrome and Safari.
const browsers = { Edge: /Edg/, Opera: /OPR\//, Firefox: /Firefox|FxiOS/, Chrome: /Chrome|CriOS/, Safari: /Safari/ };
const systems = { iPhone: /iPhone/, iPad: /iPad/, Android: /Android/, Windows: /Windows/, macOS: /Macintosh/, Linux: /Linux/ };

export function sessionsCard() {
  /** @type {Session[]} */
  let sessions = [];
  /** @type {Card} */
  const card = new Card(words.sessions.title, () => [el("ul", { class: "sessions" }, ...sessions.map(row))]);

  async function load() {
    try {
      sessions = /** @type {List<Session>} */ (await read("/account/sessions")).data;
      card.draw();
    } catch (error) {
      card.notice.fail(error);
    }
  }

  /** @param {Session} session */
  async function revoke(session) {
    try {
      await request("DELETE", `/account/sessions/${session.id}`);
    } catch (error) {
      if (!hasCode(error, "not_found")) throw error;
    }
    sessions = sessions.filter(({ id }) => id !== session.id);
    card.close(words.sessions.revoked(deviceName(session.agent)));
  }

  /** @param {Session} session */
  function row(session) {
    const device = deviceName(session.agent);
    const since = dateTime(session.created_at);
    const button = card.button(words.sessions.revoke, () => revoke(session));
    button.ariaLabel = words.sessions.revokeNamed(device, since);
    return el(
      "li",
      { class: "spread" },
      el("div", {}, el("p", {}, device), el("p", { class: "hint" }, words.sessions.since(since))),
      session.current ? badge("on", words.sessions.current) : button,
    );
  }

  return { node: card.node, load };
}

/** @param {string} agent */
function deviceName(agent) {
  const [browser, system] = [browsers, systems].map((table) => Object.entries(table).find(([, mark]) => mark.test(agent))?.[0]);
  return browser && system ? words.sessions.device(browser, system) : agent || words.sessions.unknown;
}
