/** @type {typeof import("../en/console-server.js").default} */
export default { reasons: {}, fields: {}, terms: {} };
