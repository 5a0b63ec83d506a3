// Asking the server, and telling the learner why there is no answer.
import { _ } from "./i18n.js";
import { button } from "./views/dom.js";
import { notice, refusalNotice } from "./views/notices.js";

const SLOW_MS = 8000;
const LONGEST_WAIT_MS = 60_000;

// Resolves to the JSON reply. Rejects with the server's problem, or with one of the same shape.
export async function request(url, options = {}) {
  const timeout = AbortSignal.timeout(LONGEST_WAIT_MS);
  const signal = options.signal ? AbortSignal.any([options.signal, timeout]) : timeout;
  let response, body;
  try {
    response = await fetch(url, { ...options, signal });
    body = await response.json();
  } catch {
    if (timeout.aborted) throw { code: "timeout" };
    if (!response) throw { code: navigator.onLine ? "unreachable" : "offline" };
    // A proxy has answered with a page, or the reply was cut.
    const code = { 413: "body_too_large", 429: "rate_limited", 504: "timeout" }[response.status];
    throw { code: code ?? "unreachable", status: response.status };
  }
  if (!response.ok) throw { ...body, status: response.status };
  return body;
}

// Runs one request at a time for a button, with a way to cancel it.
export class Waiting {
  #trigger;
  #notices;
  #cancel;
  #controller = null;

  constructor(trigger, notices) {
    this.#trigger = trigger;
    this.#notices = notices;
    this.#cancel = button("", () => this.cancel(), { class: "plain cancel", hidden: true });
    trigger.after(this.#cancel);
    // A quick server may answer between the two clicks of a double click.
    trigger.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  }

  // `work` is given an AbortSignal. Resolves to the problem, if there was one.
  async run(work) {
    if (this.#controller) return null;
    const { signal } = this.#show(new AbortController());
    const slow = () => this.#notices.replaceChildren(notice(_("The server is slow. You can go on writing while you wait, or cancel.")));
    const timer = setTimeout(() => signal.aborted || slow(), SLOW_MS);
    let problem = null;
    try {
      await work(signal);
    } catch (thrown) {
      problem = thrown;
    }
    clearTimeout(timer);
    if (signal.aborted) return null;
    this.#show(null);
    if (problem) this.#notices.append(refusalNotice(problem));
    if (problem instanceof Error) reportError(problem);
    return problem;
  }

  cancel() {
    this.#controller?.abort();
    this.#show(null);
  }

  #show(controller) {
    if (!controller && document.activeElement === this.#cancel) this.#trigger.focus();
    this.#notices.replaceChildren();
    this.#cancel.textContent = _("Cancel");
    this.#cancel.hidden = !controller;
    // `disabled` would drop the keyboard's focus.
    this.#trigger.setAttribute("aria-disabled", Boolean(controller));
    this.#trigger.classList.toggle("busy", Boolean(controller));
    return (this.#controller = controller);
  }
}
