// What the server put in the page, and asking it for more.
import { request } from "../request.js";

const JSON_ONLY = { Accept: "application/json" };

export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

export const get = (url) => request(url, { headers: JSON_ONLY });

// `form` is any form of the page: it has the token against forgery.
export function post(form, url, fields = {}, options = {}) {
  const { form_token, owner } = form.elements;
  const body = fields.file ? new FormData() : new URLSearchParams();
  for (const entry of Object.entries({ form_token: form_token.value, owner: owner.value, ...fields })) body.set(...entry);
  return request(url, { method: "POST", body, headers: JSON_ONLY, ...options });
}
