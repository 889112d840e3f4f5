// Sending a file. Unlike fetch, XMLHttpRequest reports an upload's progress.

import { refusal } from "../../lib/api.js";
import { common } from "./messages.js";

export const pictureTypes = "image/jpeg,image/png,image/webp,image/gif";

/**
 * @template T
 * @param {string} method
 * @param {string} path below /api/v1
 * @param {Blob} file
 * @param {(share: number) => void} [onProgress] from 0 to 1
 * @returns {Promise<T>}
 */
export function upload(method, path, file, onProgress) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open(method, `/api/v1${path}`);
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    sending.onloadend = () => {
      const { status, response } = sending;
      if (status >= 200 && status < 300) return resolve(response);
      const retryAfterMs = Number(sending.getResponseHeader("Retry-After")) * 1000 || 0;
      const bare = status === 413 ? { code: "too_large", detail: common.form.fileTooLarge } : { code: status ? "unavailable" : "offline" };
      reject(refusal(status, response ?? bare, retryAfterMs));
    };
    sending.send(file);
  });
}
