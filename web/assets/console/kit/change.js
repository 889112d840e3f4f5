import { button } from "./page.js";
import { toast } from "./toast.js";

/**
 * A button for a change to a list, which is then read again.
 * @param {{node: HTMLElement, load(): Promise<void>}} list
 * @param {string} label
 * @param {() => Promise<unknown>} task resolves to whether the change was made
 * @param {string} done
 * @param {string} [look]
 */
export function changeButton(list, label, task, done, look = "small") {
  async function run() {
    if (!(await task())) return;
    toast(done);
    await list.load();
    if (!node.isConnected) Object.assign(list.node, { tabIndex: -1 }).focus({ preventScroll: true });
  }
  const node = button(label, run, look);
  return node;
}
