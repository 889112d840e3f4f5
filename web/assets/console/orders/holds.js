// Giving shoppers more time to pay.

import { request } from "../../lib/api.js";
import { ask } from "../kit/dialog.js";
import { wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";

/**
 * @param {string} path of an order, or of a sale for all its holds
 * @param {string} title
 * @param {string} message
 * @returns {Promise<{extended: number} | undefined>} the answer, which for a sale counts the holds
 */
export async function askToExtend(path, title, message) {
  let answer;
  await ask({
    title,
    message,
    fields: [wholeInput("Minutes", "seconds", { value: 30 })],
    action: "Give more time",
    async submit(values) {
      const minutes = values.whole("seconds");
      if (minutes < 1) throw fieldError("seconds", "Enter one minute or more.");
      answer = await request("POST", `${path}/hold-extensions`, { seconds: minutes * 60 });
    },
  });
  return answer;
}
