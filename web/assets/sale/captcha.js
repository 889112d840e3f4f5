// The captcha gate: shows a challenge and trades its answer for a pass.

import { ApiError, hasCode, request, withRetries } from "../lib/api.js";
import { now } from "../lib/clock.js";
import { el, fill, setText, whileBusy } from "../lib/dom.js";
import { stage } from "../lib/stage.js";
import { text } from "../messages.js";

/** The server's cached sale can lag about this far behind the page, and still say not started or sold out. */
const earlyRetryMs = 500;
/** A challenge is replaced this long before it expires, so that an answer has time to arrive. */
const marginMs = 2000;

export class CaptchaGate {
  #salePath;
  #onError;
  #passes;
  /** @type {"image" | "audio"} */
  #kind = "image";
  /** Whether a challenge has been asked for since the last was spent or expired. */
  #asked = false;
  /** When the challenge on show expires, by the server's clock. */
  #expiresAt = Infinity;

  #id = el("input", { type: "hidden", name: "captcha_id" });
  #challenge = el("div", { class: "challenge" });
  #label = el("label", { for: "captcha" }, text.captcha.label);
  #answer = el("input", { id: "captcha", form: "buy", inputmode: "numeric", autocomplete: "off", required: true });
  #refresh = linkButton(text.captcha.refresh, () => this.#load(this.#kind));
  #switch = linkButton(text.captcha.useAudio, () => this.#load(this.#kind === "image" ? "audio" : "image"));

  node = el(
    "fieldset",
    { class: "field" },
    this.#label,
    el("div", { class: "captcha" }, this.#id, this.#challenge, this.#answer),
    el("div", { class: "links" }, this.#refresh, this.#switch),
  );

  /**
   * @param {string} saleId
   * @param {import("./passes.js").Passes} passes
   * @param {(error: unknown) => void} onError called if a challenge cannot be loaded
   */
  constructor(saleId, passes, onError) {
    this.#salePath = `/sales/${saleId}`;
    this.#passes = passes;
    this.#onError = onError;
  }

  /**
   * @param {boolean} gated whether the sale asks for a captcha
   * @param {boolean} wanted whether the button needs a pass now
   */
  draw(gated, wanted) {
    if (now() > this.#expiresAt - marginMs) this.#expire();
    // A brief sell-out or pause takes neither the typed digits nor the keyboard away.
    const inUse = this.#answer.value !== "" || stage.root.activeElement === this.#answer;
    const shown = gated && (wanted || (inUse && this.#asked)) && !this.#passes.meets("captcha");
    // Disabled as well, or the form would demand an answer that it does not show.
    this.node.hidden = this.node.disabled = !shown;
    if (shown && !this.#asked && !document.hidden) this.#load(this.#kind);
    // A challenge that failed to load is asked for again when the gate next appears.
    if (!shown && this.#expiresAt === Infinity) this.#asked = false;
  }

  #expire() {
    if (this.#answer.value && !this.node.hidden) this.#onError(new ApiError(0, { code: "captcha_failed", reason: "captcha_expired" }));
    this.#discard();
  }

  #discard() {
    this.#asked = false;
    this.#expiresAt = Infinity;
    this.#answer.value = "";
  }

  /** Adds the captcha to the pass with the typed answer, if one is being asked for. */
  async solve() {
    if (this.node.hidden) return;
    // Chinese and Japanese keyboards type full-width digits.
    const typed = this.#answer.value.normalize("NFKC").replace(/\s/g, "");
    try {
      await this.#passes.exchange({ captcha_id: this.#id.value, captcha_answer: typed });
      this.#discard();
    } catch (error) {
      // A challenge has one try. Any failure but a rate limit may have used it, so load a new one.
      if (!(error instanceof ApiError && error.status === 429)) this.#discard();
      this.#answer.focus();
      throw error;
    }
  }

  /** @param {"image" | "audio"} kind */
  #load(kind) {
    this.#discard();
    this.#asked = true;
    const body = { kind, language: text.captcha.voice, pass: this.#passes.current?.pass };
    whileBusy(this.#challenge, () =>
      withRetries(() => request("POST", `${this.#salePath}/captchas`, body)).then(
        (captcha) => this.#show(kind, captcha),
        (error) => {
          if (hasCode(error, "not_started", "sold_out")) setTimeout(() => (this.#asked = false), earlyRetryMs);
          else this.#onError(error);
        },
      ),
    );
  }

  /**
   * @param {"image" | "audio"} kind
   * @param {Captcha} captcha
   */
  #show(kind, captcha) {
    const isImage = kind === "image";
    // It may have come while the gate was hidden, and must not be replaced as the gate returns.
    this.#asked = true;
    this.#kind = kind;
    this.#id.value = captcha.id;
    this.#expiresAt = Date.parse(captcha.expires_at);
    setText(this.#label, isImage ? text.captcha.label : text.captcha.audioLabel);
    setText(this.#switch, isImage ? text.captcha.useAudio : text.captcha.useImage);
    const challenge = isImage
      ? el("img", { src: captcha.image, alt: text.captcha.image })
      : el("audio", { src: captcha.audio, controls: true, "aria-label": text.captcha.audioLabel });
    fill(this.#challenge, challenge);
    if (!isImage) challenge.focus();
  }
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
function linkButton(label, onclick) {
  return el("button", { type: "button", class: "link", onclick }, label);
}
