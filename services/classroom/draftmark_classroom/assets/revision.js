import { el } from "../views/dom.js";
import { showFeedback } from "./shown.js";

const review = document.getElementById("review");

// Sent in the background, so that a comment that is half written stays where it is.
function dismissal(finding) {
  const button = el("button", { type: "button", class: "plain", onclick: toggle });
  const draw = () => {
    button.textContent = finding.dismissed ? "Dismissed. Show it to the learner again" : "Dismiss as wrong";
    button.classList.toggle("dismissed", finding.dismissed);
  };
  async function toggle() {
    const { form_token, owner } = review.elements;
    const body = new URLSearchParams({ form_token: form_token.value, owner: owner.value, dismissed: !finding.dismissed });
    const url = `${location.pathname}/mistakes/${finding.mistake}`;
    const response = await fetch(url, { method: "POST", body, redirect: "manual" }).catch(() => null);
    if (response?.type !== "opaqueredirect") {
      button.textContent = "Not saved. Try again, or reload the page";
      return;
    }
    finding.dismissed = !finding.dismissed;
    draw();
  }
  draw();
  return button;
}

showFeedback({ extra: review ? dismissal : undefined });
