import { request } from "../../lib/api.js";

/**
 * Has the server make its set-up checks, and compare its clock with this device's.
 * @returns {Promise<SetupCheck[]>}
 */
export const runChecks = async () => (await request("GET", `/admin/setup?clock=${Date.now()}`)).checks; // eslint-disable-line no-restricted-properties -- This clock is the one being checked.
