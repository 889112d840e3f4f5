// How a sale chooses its buyers, and what it asks of them.

import { el } from "../../lib/dom.js";
import { section } from "../../ui/section.js";
import { checkbox, controlOf, fieldRow, input, radios, select, wholeInput } from "../kit/fields.js";
import { fieldError } from "../kit/form.js";
import { modeNames } from "../kit/sale-tabs.js";
import { words } from "./messages.js";
import { TimeField } from "./time-field.js";

/** @typedef {import("../kit/form.js").Values} Values */

/** @type {[string, string, string][]} */
const modes = [
  ["first_come", modeNames.first_come, words.rules.firstCome],
  ["queue", modeNames.queue, words.rules.queue],
  ["draw", modeNames.draw, words.rules.draw],
];

/** @type {[string, string, string][]} */
const beacons = [
  ["drand", "drand", words.rules.drand],
  ["named", words.rules.named, words.rules.namedHint],
  ["none", words.rules.noBeacon, words.rules.noBeaconHint],
];

const maxHoldSeconds = 30 * 86_400;

/** @type {[seconds: string, name: string][]} */
const holdUnits = [["3600", words.length.hours], ["60", words.length.minutes], ["1", words.length.seconds]];

/**
 * @param {Sale | undefined} model the sale that is edited or copied
 * @param {boolean} editing
 * @param {() => string} zone
 */
export function rules(model, editing, zone) {
  let mode = model?.mode ?? "first_come";
  const choice = radios(words.fields.mode, "mode", modes, mode);
  choice.disabled = editing;
  const pace = wholeInput(words.fields.rate, "admit_per_second", { value: model?.admit_per_second || 50 });
  const source = radios(words.rules.source, "beacon_kind", beacons, "drand");
  const beacon = input(words.fields.beacon, "beacon", { hint: words.rules.beaconHint });
  const waitlist = checkbox(words.fields.waitlist, "waitlist", { checked: model?.waitlist, hint: words.rules.waitlistHint });
  const captcha = checkbox(words.fields.captcha, "captcha", { checked: model?.captcha ?? true });
  const most = wholeInput(words.fields.maxQuantity, "max_quantity", { value: model?.max_quantity ?? 1 });
  const hold = holdFields(model?.hold_seconds ?? 900);
  const accounts = new TimeField(words.fields.accountsBefore, "accounts_before", zone, { at: model?.accounts_before ?? null, hint: words.rules.accountsHint });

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
    section(words.rules.how, choice, pace, source, beacon, waitlist, fieldRow(most, ...hold.nodes)),
    section(
      words.rules.who,
      captcha,
      checkbox(words.fields.code, "code_required", { checked: model?.code_required, hint: words.rules.codeHint }),
      checkbox(words.fields.email, "require_verified_email", { checked: model?.require_verified_email, hint: words.rules.emailHint }),
      checkbox(words.fields.onePerAddress, "one_per_address", { checked: model?.one_per_address, hint: words.rules.addressHint }),
      el("div", { class: "fields roomy" }, accounts.node),
    ),
  ];
  return { nodes, read, holdSeconds: hold.typed };
}

/** @param {Values} values */
function beaconOf(values) {
  const kind = values.text("beacon_kind");
  if (kind !== "named") return kind === "drand" ? kind : "";
  if (!values.text("beacon")) throw fieldError("beacon", words.rules.nameBeacon);
  return values.text("beacon");
}

/** @param {number} initialSeconds */
function holdFields(initialSeconds) {
  const length = wholeInput(words.fields.hold, "hold_seconds", { hint: words.rules.holdHint });
  const unit = select(words.length.unit, "hold_unit", holdUnits);

  /** @param {number} seconds */
  function set(seconds) {
    const [size] = holdUnits.filter(([each]) => seconds % Number(each) === 0)[0];
    controlOf(unit).value = size;
    controlOf(length).value = String(seconds / Number(size));
  }

  /** @param {Values} values */
  function read(values) {
    const seconds = values.whole("hold_seconds") * values.whole("hold_unit");
    if (seconds < 1 || seconds > maxHoldSeconds) throw fieldError("hold_seconds", words.rules.holdFault);
    return seconds;
  }

  const typed = () => Number(controlOf(length).value) * Number(controlOf(unit).value) || 0;

  set(initialSeconds);
  return { nodes: [length, unit], set, read, typed };
}
