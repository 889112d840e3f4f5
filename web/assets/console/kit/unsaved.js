// Keeps typed work from being lost: the browser asks before it leaves a page that has some.

/**
 * Each form's values when it was last saved or, before that, when it was drawn.
 * @type {WeakMap<HTMLFormElement, string>}
 */
const saved = new WeakMap();

/** @param {HTMLFormElement} form */
const snapshot = (form) => JSON.stringify([...new FormData(form)].map(([name, value]) => [name, value instanceof File ? value.name : value]));

/** @param {HTMLFormElement} form */
export const markSaved = (form) => saved.set(form, snapshot(form));

/** The forms with input that is not saved, though it may be on its way. */
export const changedForms = () => [...document.forms].filter((form) => saved.has(form) && saved.get(form) !== snapshot(form));

/** Whether a form has input that is neither saved nor being sent. */
export const hasUnsaved = () => changedForms().some((form) => !("sending" in form.dataset));

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
