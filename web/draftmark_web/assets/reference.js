// The API reference, drawn from the OpenAPI document.
import { el } from "./views/dom.js";

const api = await (await fetch("openapi.json")).json();

function typeOf(schema) {
  const name = schema.$ref?.split("/").at(-1);
  if (name) return el("a", { href: `#${name}` }, name);
  const choices = schema.anyOf?.map(typeOf) ?? schema.enum?.map((value) => JSON.stringify(value));
  if (choices) return el("span", {}, choices.flatMap((choice, index) => (index ? [" | ", choice] : [choice])));
  const item = schema.items ?? schema.prefixItems?.[0];
  return item ? el("span", {}, "list of ", typeOf(item)) : schema.type ?? "any";
}

const bodyOf = (label, holder) => Object.entries(holder?.content ?? {}).map(([kind, { schema }]) =>
  el("p", {}, `${label}: `, typeOf(schema), " as ", el("code", {}, kind)));

function route(path, method, operation) {
  const refusals = Object.keys(operation.responses).filter((status) => status !== "200");
  return el("section", { class: "card" },
    el("h3", {}, el("code", {}, `${method.toUpperCase()} ${path}`)),
    el("p", {}, operation.description),
    bodyOf("Send", operation.requestBody),
    bodyOf("Receive", operation.responses[200]),
    refusals.length && el("p", { class: "quiet" }, `Refusals: ${refusals.join(", ")}`));
}

function model([name, schema]) {
  const field = ([key, own]) => el("tr", {},
    el("th", { scope: "row" }, el("code", {}, key)),
    el("td", {}, typeOf(own)),
    el("td", {}, schema.required?.includes(key) && "Required. ", own.description,
      "default" in own && ` Default: ${JSON.stringify(own.default)}`));
  return el("section", { class: "card", id: name },
    el("h3", {}, name),
    schema.description && el("p", {}, schema.description),
    el("table", { class: "wrapping" }, el("tbody", {}, Object.entries(schema.properties ?? {}).map(field))),
    schema.examples && el("details", {}, el("summary", {}, "Example"), el("pre", {}, JSON.stringify(schema.examples[0], null, 2))));
}

document.getElementById("reference").append(el("div", { class: "stack" },
  el("h2", {}, "Routes"),
  Object.entries(api.paths).flatMap(([path, all]) => Object.entries(all).map((one) => route(path, ...one))),
  el("h2", {}, "Types"),
  Object.entries(api.components.schemas).map(model)));
