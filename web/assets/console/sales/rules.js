// How a sale chooses its buyers, and what it asks of them.

import { el } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { checkbox, controlOf, fieldRow, input, radios, select, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { modeNames } from "../kit/sale-tabs.js";
import { TimeField } from "./time-field.js";

/** @typedef {import("../kit/form.js").Values} Values */

/** @type {[string, string, string][]} */
const modes = [
  ["first_come", modeNames.first_come, "Orders are taken as they arrive."],
  ["queue", modeNames.queue, "People rank what they wish for, and those who come before the start are shuffled. At each turn the shop holds the first wish that is left, so speed buys nothing."],
  ["draw", modeNames.draw, "People enter while it is open. Winners are drawn at the end, and anyone can check the draw on its page."],
];

/** @type {[string, string, string][]} */
const beacons = [
  ["drand", "drand", "A public source of random values. The shop fetches one by itself a minute or so after entries close, so its server must reach the internet."],
  ["named", "A value that I enter", "The draw waits until you type it in."],
  ["none", "None", "The draw is made as soon as entries close. Shoppers must trust you not to have tried out entries of your own beforehand."],
];

const maxHoldSeconds = 30 * 86_400;

/** @type {[seconds: string, name: string][]} */
const holdUnits = [["3600", "hours"], ["60", "minutes"], ["1", "seconds"]];

/**
 * @param {Sale | undefined} model the sale that is edited or copied
 * @param {boolean} editing
 * @param {() => string} zone
 */
export function rules(model, editing, zone) {
  let mode = model?.mode ?? "first_come";
  const choice = radios("Mode", "mode", modes, mode);
  choice.disabled = editing;
  const pace = wholeInput("People let in each second", "admit_per_second", { value: model?.admit_per_second || 50 });
  const source = radios("Public random value (beacon)", "beacon_kind", beacons, "drand");
  const beacon = input("Beacon", "beacon", { hint: "Name a public random value that nobody can know until entries close, such as a lottery result." });
  const waitlist = checkbox("Keep a waitlist", "waitlist", { checked: model?.waitlist, hint: "Units that come back go to those in line. Turning it off stops people joining, and those who already wait keep their turn." });
  const captcha = checkbox("Ask for a captcha", "captcha", { checked: model?.captcha ?? true });
  const most = wholeInput("Most units in one order", "max_quantity", { value: model?.max_quantity ?? 1 });
  const hold = holdFields(model?.hold_seconds ?? 900);
  const accounts = new TimeField("Only accounts made before", "accounts_before", zone, { at: model?.accounts_before ?? null, hint: "Optional. Keeps out accounts made for this sale." });

  function fitMode() {
    pace.hidden = mode !== "queue";
    source.hidden = mode !== "draw" || editing;
    beacon.hidden = source.hidden || !source.querySelector("[value=named]:checked");
    waitlist.hidden = most.hidden = mode === "draw";
  }

  choice.addEventListener("change", ({ target }) => {
    const wasDraw = mode === "draw";
    mode = /** @type {Sale["mode"]} */ (/** @type {HTMLInputElement} */ (target).value);
    fitMode();
    if (wasDraw === (mode === "draw")) return;
    // A draw needs no captcha, as speed does not help, and a day to pay, as its winners are not at the page.
    controlOf(captcha).checked = wasDraw;
    hold.set(wasDraw ? 900 : 86_400);
  });
  source.addEventListener("change", fitMode);
  fitMode();

  /** @param {Values} values */
  async function read(values) {
    return {
      ...(!editing && { mode, beacon: mode === "draw" ? beaconOf(values) : "" }),
      admit_per_second: mode === "queue" ? values.whole("admit_per_second") : 0,
      waitlist: mode !== "draw" && values.checked("waitlist"),
      max_quantity: values.whole("max_quantity"),
      hold_seconds: hold.read(values),
      captcha: values.checked("captcha"),
      code_required: values.checked("code_required"),
      require_verified_email: values.checked("require_verified_email"),
      one_per_address: values.checked("one_per_address"),
      // Null lifts the rule, where leaving it out would keep it.
      accounts_before: (await accounts.instant()) ?? null,
    };
  }

  const nodes = [
    section("How it sells", choice, pace, source, beacon, waitlist, fieldRow(most, ...hold.nodes)),
    section(
      "Who may buy",
      captcha,
      checkbox("Ask for an access code", "code_required", { checked: model?.code_required, hint: "Make the codes on the sale’s Codes tab." }),
      checkbox("Ask for a confirmed email address", "require_verified_email", { checked: model?.require_verified_email, hint: "At the large mail providers, plus tags and the like count as one mailbox." }),
      checkbox("One shopper for each address", "one_per_address", { checked: model?.one_per_address, hint: "A second shopper cannot check out to the same household, unless you let their order through." }),
      el("div", { class: "fields roomy" }, accounts.node),
    ),
  ];
  return { nodes, read, holdSeconds: hold.typed };
}

/** @param {Values} values */
function beaconOf(values) {
  const kind = values.text("beacon_kind");
  if (kind !== "named") return kind === "drand" ? kind : "";
  if (!values.text("beacon")) throw fieldError("beacon", "Name the value that you will enter.");
  return values.text("beacon");
}

/** @param {number} initialSeconds */
function holdFields(initialSeconds) {
  const length = wholeInput("Time to pay", "hold_seconds", { hint: "Then unpaid units go back on sale. A hold for a wish lasts at least 30 minutes." });
  const unit = select("Counted in", "hold_unit", holdUnits);

  /** @param {number} seconds */
  function set(seconds) {
    const [size] = holdUnits.filter(([each]) => seconds % Number(each) === 0)[0];
    controlOf(unit).value = size;
    controlOf(length).value = String(seconds / Number(size));
  }

  /** @param {Values} values */
  function read(values) {
    const seconds = values.whole("hold_seconds") * values.whole("hold_unit");
    if (seconds < 1 || seconds > maxHoldSeconds) throw fieldError("hold_seconds", "Enter a time from 1 second to 30 days.");
    return seconds;
  }

  const typed = () => Number(controlOf(length).value) * Number(controlOf(unit).value) || 0;

  set(initialSeconds);
  return { nodes: [length, unit], set, read, typed };
}
