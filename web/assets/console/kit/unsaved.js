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

/** Whether a form has input that is neither saved nor being sent. */
export const hasUnsaved = () => [...document.forms].some((form) => saved.has(form) && !("sending" in form.dataset) && saved.get(form) !== snapshot(form));

addEventListener("beforeunload", (event) => {
  if (hasUnsaved()) event.preventDefault();
});
