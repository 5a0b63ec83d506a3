// A second click would find the link used, and hide the page that says it worked.
addEventListener("submit", ({ submitter }) => (submitter.disabled = true));
