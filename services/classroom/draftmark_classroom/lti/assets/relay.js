// Sends the page's form on. A platform takes a chosen task only in the frame that asked for it,
// so a window that was opened from that frame hands the form back to it.
const form = document.getElementById("relay");
const frame = "returns" in form.dataset && askingFrame();
if (frame) {
  frame.body.appendChild(frame.importNode(form, true)).submit();
  window.close();
} else {
  form.submit();
}

function askingFrame() {
  try {
    return window.opener.document.getElementById("new-window") && window.opener.document;
  } catch {
    return null; // There is no opener, or it is another site's.
  }
}
